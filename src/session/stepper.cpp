#include "session/stepper.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/errors.hpp"

namespace eddy {

void Stepper::adopt(Step step, const ScenePtr& next) {
  const Scene& scene = *(scene_ = next);
  step_ = std::move(step);
  names_.clear();
  for (Stage<>& stage : step_.stages) {
    names_.push_back(stage.name);
    if (skips(scene, stage.name)) stage.when = [] { return false; };
  }
  iteration_ = 0;
  isBegun_ = false;
  if (std::exchange(time_.dt, scene.value("dt")) != scene.value("dt")) time_.epoch = time_.now;
}

void Stepper::jumpTo(const Time& time) {
  time_ = time;
  nextStage_ = 0;
  iteration_ = 0;
  isBegun_ = false;
  failure_.clear();
}

// Runs the next stage as far as its solve, if it has one. Returns whether it had anything to do.
bool Stepper::beginStage() {
  if (!failure_.empty()) throw RunError(failure_);
  if (names_.empty()) throw RunError("No scene is loaded.");
  if (isBegun_) return true;
  Clock& now = time_.now;
  if (!isMidStep()) now.substeps = step_.substeps();
  for (int end = 0; nextStage_ == 0 && end < 2; ++end) {
    failure_ = scene_->lostItemAt(now.time + time_.dt * (now.substep + end) / now.substeps);
    if (!failure_.empty()) throw RunError(failure_);
  }
  step_.enter({now.step, now.time + time_.dt * now.substep / now.substeps, now.substep, now.substeps});
  const Stage<>& stage = step_.stages[nextStage_];
  if (stage.when && !stage.when()) return false;
  stage.run();
  return isBegun_ = true;
}

bool Stepper::advanceStage() {
  Clock& now = time_.now;
  time_.iterationsBefore = 0;
  if (beginStage()) {
    while (step_.iterate()) ++iteration_;
    time_.iterationsBefore = std::exchange(iteration_, 0);
    isBegun_ = false;
    const Stage<>& stage = step_.stages[nextStage_];
    if (stage.afterSolve) stage.afterSolve();
    if (!step_.leave(stage.changes)) {
      failure_ = std::format(
          "The flow stopped being finite in the {} stage of step {}. Check the scene's formulas, or "
          "try a smaller dt, and reset.",
          stage.name, now.step + 1);
      throw RunError(failure_);
    }
  }
  if (++nextStage_ < names_.size()) return false;
  nextStage_ = 0;
  if (++now.substep < now.substeps) return false;
  now.substep = 0;
  ++now.step;
  now.time = time_.epoch.time + static_cast<double>(now.step - time_.epoch.step) * time_.dt;
  return true;
}

bool Stepper::advanceSlice() {
  if (!beginStage() || !step_.iterate()) return advanceStage();
  ++iteration_;
  return false;
}

Moment Stepper::lastMomentOf(std::string_view stage) {
  if (!isMidStep()) time_.now.substeps = step_.substeps();
  const auto index = std::ranges::find(names_, stage) - names_.begin();
  return {time_.now.step, static_cast<int>((time_.now.substeps - 1) * std::ssize(names_) + index)};
}

}  // namespace eddy
