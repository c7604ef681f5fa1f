#pragma once

#include <string>
#include <vector>

#include "engines/step.hpp"

namespace eddy {

// The one driver of every method's step. It keeps the time, splits steps, skips stages and pauses in a solve.
class Stepper {
 public:
  struct Time {
    Clock now;
    // When dt last changed. Time is counted from here, so that rounding does not build up.
    Clock epoch;
    double dt = 0;
    // Of the last stage to end.
    int iterationsBefore = 0;
  };

  // Carries on with this step. A solve that was paused starts again.
  void adopt(Step step, const ScenePtr& next);
  // To the start of a step.
  void jumpTo(const Time& time);

  // Both return whether that completed a step, and throw a RunError, which names the stage, once the state is not
  // finite. A slice is the least that can be done: one iteration of a solve, or else what is left of a stage.
  bool advanceStage();
  bool advanceSlice();
  // Just before the last time that the present step runs this stage.
  Moment lastMomentOf(std::string_view stage);

  // Calls `read`, which between two iterations sees the state as if the solve had stopped there.
  void peek(const std::function<void()>& read) const { iteration_ > 0 ? step_.peek(read) : read(); }

  [[nodiscard]] const Time& time() const { return time_; }
  [[nodiscard]] const std::vector<std::string_view>& stageNames() const { return names_; }
  [[nodiscard]] std::size_t nextStage() const { return nextStage_; }
  [[nodiscard]] bool isMidStep() const { return moment() != Moment{time_.now.step}; }
  [[nodiscard]] Moment moment() const {
    return {time_.now.step, static_cast<int>(time_.now.substep * names_.size() + nextStage_), iteration_};
  }

 private:
  bool beginStage();

  ScenePtr scene_;
  Step step_;
  std::vector<std::string_view> names_;
  Time time_;
  std::size_t nextStage_ = 0;
  int iteration_ = 0;
  bool isBegun_ = false;
  std::string failure_;
};

}  // namespace eddy
