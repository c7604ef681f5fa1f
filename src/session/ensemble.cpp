#include "session/ensemble.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/errors.hpp"
#include "scene/scene_reader.hpp"
#include "session/side_by_side.hpp"

namespace eddy {

Ensemble::Ensemble(ThreadPool& pool, Limits limits, EngineFactory factory) : pool_(&pool), limits_(limits) {
  runs_.push_back({Session(pool, limits, std::move(factory))});
}

Ensemble Ensemble::headless(ThreadPool& pool, Limits limits) {
  Ensemble ensemble(pool, limits);
  ensemble.isHeadless_ = true;
  return ensemble;
}

Ensemble::Plan Ensemble::planFor(const ScenePtr& scene) const {
  if (scene->panes.empty() || (isHeadless_ && scene->value("pane") == 0)) return {scene, {scene}, {scene}, {0}};
  const auto hasOwnRun = [&](const PaneSpec& pane) {
    return std::ranges::any_of(pane.overrides, [&](const Override& change) {
      return scene->setting(change.key).parameter.effect != Effect::view;
    });
  };
  Plan plan{scene, {}, {}, {}};
  if (!std::ranges::all_of(scene->panes, hasOwnRun)) plan.runs.push_back(scene);
  for (std::size_t pane = 0; pane < scene->panes.size(); ++pane) {
    plan.panes.push_back(sceneOfPane(*scene, pane));
    plan.shown.push_back(hasOwnRun(scene->panes[pane]) ? plan.runs.size() : 0);
    if (hasOwnRun(scene->panes[pane])) plan.runs.push_back(plan.panes.back());
  }
  return plan;
}

std::size_t Ensemble::chosenPane() const {
  const auto named = static_cast<std::size_t>(plan_.scene->value("pane"));
  return named > 0 ? std::min(named, plan_.shown.size()) - 1 : std::ranges::find(plan_.shown, 0U) - plan_.shown.begin();
}

Ensemble::Run& Ensemble::runOf(std::size_t pane) {
  if (pane >= plan_.shown.size())
    throw InputError(
        std::format("There is no such pane: they are counted from 1, and this scene has {}.", plan_.shown.size()));
  return runs_[plan_.shown[pane]];
}

double Ensemble::check(const Plan& plan) const {
  double used = 0;
  for (const ScenePtr& scene : plan.runs) used = limits_.check(*scene, used);
  return used;
}

void Ensemble::adopt(Plan plan) {
  plan_ = std::move(plan);

  for (std::size_t pane = paneCount(); pane-- > 0;) runOf(pane).label = labelOf(pane);
}

void Ensemble::load(const ScenePtr& scene) {
  Plan plan = planFor(scene);
  const double needed = check(plan);
  const bool mustMakeRoom = needed > spareBytes() && std::max(runs_.size(), plan.runs.size()) > 1;
  if (mustMakeRoom) unload();
  std::vector<Run> followers;
  for (const ScenePtr& own : std::span(plan.runs).subspan(1)) {
    followers.push_back({Session(*pool_, limits_)});
    followers.back().session.load(own);
  }
  leader().load(plan.runs.front());
  runs_.erase(runs_.begin() + 1, runs_.end());
  std::ranges::move(followers, std::back_inserter(runs_));
  scales_.clear();
  usedBytes_ = needed;
  adopt(std::move(plan));
}

void Ensemble::update(const ScenePtr& scene) {
  Plan plan = planFor(scene);
  if (plan.runs.size() != runs_.size()) throw InputError("The scene's past cannot be replayed. It has other panes.");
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
  if (!leader().isLoaded()) return true;
  const Plan plan = planFor(scene);
  // No run may pass from one pane to another.
  const auto [now, next] = std::ranges::mismatch(plan_.shown, plan.shown);
  return !std::ranges::equal(plan.runs, plan_.runs, carriesOn) ||
         (now != plan_.shown.end() && next != plan.shown.end());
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

Session& Ensemble::next() {
  const auto behind = std::ranges::find_if(runs_, [&](const Run& run) { return isBehind(run.session); });
  return behind == runs_.end() ? leader() : behind->session;
}

void Ensemble::record() {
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

void Ensemble::restore(Checkpoint& checkpoint, const ScenePtr& scene) {
  for (std::size_t k = 0; k < runs_.size(); ++k) runs_[k].session.restore(checkpoint[k]);
  update(scene);
}

void Ensemble::draw(Frame& frame, bool withArrows) {
  const std::size_t count = plan_.panes.size();
  const ViewSettings view = plan_.scene->read(viewTable());
  frame.scene = plan_.scene;
  frame.clock = leader().clock();
  frame.moment = leader().moment();
  frame.chosen = chosenPane();
  frame.cell = runOf(frame.chosen).session.inspect(viewOf(*plan_.scene));
  frame.readings.clear();
  frame.panes.resize(view.difference ? 2 * count - 1 : count);
  scales_.resize(frame.panes.size());
  for (std::size_t k = 0; k < frame.panes.size(); ++k) frame.panes[k].scale = scales_[k];
  for (std::size_t k = 0; k < count; ++k) {
    Pane& pane = frame.panes[k];
    pane.scene = plan_.panes[k];
    pane.label = labelOf(k);
    runOf(k).session.draw(pane, withArrows);
    frame.readings.push_back(runOf(k).session.read());
  }
  if (frame.panes.size() > count) drawDifferences(frame.panes);
  std::ranges::transform(frame.panes, scales_.begin(), &Pane::scale);
  shareScales(frame.panes);
}

void Ensemble::drawDifferences(std::span<Pane> panes) {
  const std::size_t count = plan_.panes.size();
  const std::string_view viewed = viewedField(*plan_.panes.front()).name;
  const std::string field(viewed == "smoke" && plan_.scene->hasLiquid() ? "liquid" : viewed);
  const auto valuesOf = [&](std::size_t k) {
    return plan_.scene->hasDepth() ? lastChannelOf(panes[k].picture.field) : runOf(k).session.field(field);
  };
  const Array first = valuesOf(0);
  for (std::size_t k = 1; k < count; ++k) {
    Pane& pane = panes[count + k - 1];
    drawDifference(first, valuesOf(k), panes.front(), pane);
    pane.label = std::array{"Second", "Third", "Fourth"}.at(k - 1) + std::string(" minus first");
  }
}

}  // namespace eddy
