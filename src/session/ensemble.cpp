#include "session/ensemble.hpp"

#include <algorithm>
#include <utility>

#include "scene/scene_reader.hpp"
#include "session/side_by_side.hpp"
#include "settings/page.hpp"

namespace eddy {

Ensemble::Ensemble(ThreadPool& pool, Limits limits, EngineFactory factory) : pool_(&pool), limits_(limits) {
  runs_.push_back({Session(pool, limits, std::move(factory))});
}

Ensemble::Plan Ensemble::planFor(const ScenePtr& scene) {
  if (scene->panes.empty()) return {scene, {scene}, {scene}, {0}};
  Plan plan{scene, {scene}, {}, {}};
  const auto isPhysical = [&](const Override& change) {
    return scene->setting(change.key).parameter.effect != Effect::view;
  };
  for (std::size_t pane = 0; pane < scene->panes.size(); ++pane) {
    plan.panes.push_back(sceneOfPane(*scene, pane));
    const bool hasOwnRun = std::ranges::any_of(scene->panes[pane].overrides, isPhysical);
    plan.shown.push_back(hasOwnRun ? plan.runs.size() : 0);
    if (hasOwnRun) plan.runs.push_back(plan.panes.back());
  }
  return plan;
}

double Ensemble::check(const Plan& plan) const {
  double used = 0;
  for (const ScenePtr& scene : plan.runs) used = limits_.check(*scene, used);
  return used;
}

void Ensemble::adopt(Plan plan) {
  plan_ = std::move(plan);
  usedBytes_ = check(plan_);
  for (Run& run : runs_) run.label.clear();
  for (std::size_t pane = plan_.scene->panes.size(); pane-- > 0;)
    runs_[plan_.shown[pane]].label = plan_.scene->panes[pane].label;
}

void Ensemble::load(const ScenePtr& scene) {
  Plan plan = planFor(scene);
  const bool mustMakeRoom = check(plan) > spareBytes() && std::max(runs_.size(), plan.runs.size()) > 1;
  if (mustMakeRoom) unload();
  std::vector<Run> followers;
  for (const ScenePtr& own : std::span(plan.runs).subspan(1)) {
    followers.push_back({Session(*pool_, limits_)});
    followers.back().session.load(own);
  }
  leader().load(scene);
  runs_.erase(runs_.begin() + 1, runs_.end());
  std::ranges::move(followers, std::back_inserter(runs_));
  scales_.clear();
  adopt(std::move(plan));
}

void Ensemble::update(const ScenePtr& scene) {
  Plan plan = planFor(scene);
  usedBytes_ = check(plan);
  for (std::size_t k = 0; k < runs_.size(); ++k) runs_[k].session.update(plan.runs[k]);
  adopt(std::move(plan));
}

void Ensemble::unload() {
  runs_.erase(runs_.begin() + 1, runs_.end());
  leader().unload();
  usedBytes_ = 0;
}

bool Ensemble::needsRestartFor(const ScenePtr& scene) const {
  const auto carriesOn = [](const ScenePtr& next, const ScenePtr& now) { return !next->needsRestartAfter(*now); };
  return !leader().isLoaded() || !std::ranges::equal(planFor(scene).runs, plan_.runs, carriesOn);
}

bool Ensemble::runsAs(const ScenePtr& scene) const {
  return std::ranges::equal(planFor(scene).runs, plan_.runs,
                            [](const ScenePtr& a, const ScenePtr& b) { return a->runsAs(*b); });
}

// With the leader's dt a follower keeps to its very iteration. With another it keeps to its time, in whole steps.
bool Ensemble::isBehind(const Session& follower) const {
  const double lag = leader().clock().time - follower.clock().time;
  if (lag > follower.dt() / 2) return true;
  if (follower.dt() != leader().dt()) return follower.isMidStep();
  const auto within = [](Moment moment) { return std::pair(moment.stage, moment.iteration); };
  return lag > -follower.dt() / 2 && within(follower.moment()) < within(leader().moment());
}

bool Ensemble::isLevel() const {
  return std::ranges::none_of(runs_, [&](const Run& run) { return isBehind(run.session); });
}

void Ensemble::advanceSlice() {
  const auto behind = std::ranges::find_if(runs_, [&](const Run& run) { return isBehind(run.session); });
  (behind == runs_.end() ? leader() : behind->session).advanceSlice();
}

void Ensemble::record() {
  if (plan_.scene->plots.empty() && plan_.scene->value("dock") != valueOf(Dock::measure)) return;
  for (Run& run : runs_) run.history.record(run.session);
}

Ensemble::Checkpoint Ensemble::save() {
  Checkpoint checkpoint;
  for (Run& run : runs_) {
    std::optional<Session::Checkpoint> own = run.session.isMidStep() ? std::nullopt : run.session.save();
    if (!own) return {};
    checkpoint.push_back(std::move(*own));
  }
  return checkpoint;
}

void Ensemble::restore(Checkpoint& checkpoint) {
  for (std::size_t k = 0; k < runs_.size(); ++k) runs_[k].session.restore(checkpoint[k]);
  adopt(planFor(checkpoint.front().scene));
}

void Ensemble::draw(Frame& frame, bool withArrows) {
  const std::size_t count = plan_.panes.size();
  const bool hasDifference = count > 1 && plan_.scene->read(viewTable()).difference;
  frame.scene = plan_.scene;
  leader().fillFrame(frame);
  frame.panes.resize(count + (hasDifference ? 1 : 0));
  scales_.resize(frame.panes.size());
  for (std::size_t k = 0; k < frame.panes.size(); ++k) frame.panes[k].scale = scales_[k];
  for (std::size_t k = 0; k < count; ++k) {
    Pane& pane = frame.panes[k];
    pane.scene = plan_.panes[k];
    pane.label = count > 1 ? plan_.scene->panes[k].label : "";
    runs_[plan_.shown[k]].session.draw(pane, withArrows);
  }
  if (hasDifference) {
    const std::string field(viewedField(*plan_.panes.front()).name);
    const auto fieldOf = [&](std::size_t pane) {
      return runs_[plan_.shown[pane]].session.field(field == "smoke" && plan_.scene->hasLiquid() ? "liquid" : field);
    };
    drawDifference(fieldOf(0), fieldOf(count - 1), frame.panes.front(), frame.panes.back());
    frame.panes.back().label = count > 2 ? "Last minus first" : "Second minus first";
  }
  std::ranges::transform(frame.panes, scales_.begin(), &Pane::scale);
  shareScales(std::span(frame.panes).first(count));
}

}  // namespace eddy
