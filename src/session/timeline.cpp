#include "session/timeline.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <format>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "scene/edits.hpp"
#include "scene/scene_reader.hpp"
#include "settings/page.hpp"

namespace eddy {

namespace {

constexpr int kStepsBetweenCheckpoints = 32;

// A scene as it is at a journal's cursor.
ScenePtr sceneAt(const Journal& journal, const ScenePtr& scene) {
  if (!journal.lastChangeAhead()) return scene;
  try {
    ScenePtr earlier = resolveScene(withPhysics(*scene, journal.physics()), scene->schemas);
    if (earlier->needsRestartAfter(*scene)) throw InputError("It changes what only a new run can.");
    return earlier;
  } catch (const InputError& error) {
    throw InputError(std::format("The scene's past cannot be replayed. {}", error.what()));
  }
}

}  // namespace

void Timeline::load(const ScenePtr& scene) {
  Journal journal(physicsOf(*scene), scene->past);
  const ScenePtr first = sceneAt(journal, scene);
  // The new run may need their memory.
  dropCheckpointsAfter(-1);
  ensemble_.load(first);
  scene_ = scene;
  first_ = first;
  isStale_ = false;
  wholeStep_ = 0;
  journal_ = std::move(journal);
  replayTo_.reset();
  arrive();
}

void Timeline::takeOver(const ScenePtr& scene, const std::shared_ptr<const Session::Handover>& handover) {
  load(resolveScene(withRecord(*scene->document, scene->strokes, {}), scene->schemas));
  scene_ = scene;
  happen({{now()}, {}, [=](Session& session) { session.takeOver(*handover); }});
}

void Timeline::unload() {
  dropCheckpointsAfter(-1);
  ensemble_.unload();
  isStale_ = false;
}

void Timeline::dropCheckpointsAfter(std::int64_t step) {
  for (; !checkpoints_.empty() && checkpoints_.back().step > step; checkpoints_.pop_back())
    checkpointBytes_ -= checkpoints_.back().bytes;
}

bool Timeline::update(const ScenePtr& scene) {
  if (ensemble_.needsRestartFor(scene)) {
    load(scene);
    return true;
  }
  const bool isOnlyView = physicsOf(*scene) == physicsOf(*scene_);
  ensemble_.update(isOnlyView ? sceneAt(journal_, scene) : scene);
  scene_ = scene;
  if (isOnlyView) return false;
  const Moment at = momentToAct();
  changeAt(at, /*keepsStrokes=*/false);
  if (at != now()) rewindTo(now());
  return false;
}

// One that comes before anything else has happened is simply how the run begins.
void Timeline::changeAt(Moment at, bool keepsStrokes) {
  openAt(at);
  journal_.dropAhead([=](const Journal::Event& event) { return event.was || !keepsStrokes; });
  if (at == Moment() && journal_.position() == 0) {
    dropCheckpointsAfter(-1);
    journal_.beginWith(physicsOf(*scene_));
    isStale_ = true;
  } else {
    journal_.change(at, physicsOf(*scene_));
    keepWithinBudget();
  }
}

// This waits until it is needed, so that a slider can be dragged at step 0 without a new run for each value.
void Timeline::refresh() {
  if (!std::exchange(isStale_, false)) return;
  first_ = resolveScene(withRecord(*scene_->document, first_->strokes, {}), scene_->schemas);
  ensemble_.load(first_);
}

void Timeline::stroke(const Stroke& stroke) { happen({{.at = momentToAct(), .stroke = asRecorded(stroke)}}); }

void Timeline::setField(const std::string& name, const std::vector<float>& data) {
  happen({{now()},
          {},
          [=](Session& session) { session.setField(name, data); },
          false,
          static_cast<double>(sizeof(float) * data.size())});
}

Moment Timeline::momentToAct() const {
  const bool hasStart = std::ranges::count(checkpoints_, now().step, &Checkpoint::step) > 0;
  return hasStart && now().step == stepTakenApart_ ? Moment{now().step} : now();
}

// Makes way for something new at a moment.
void Timeline::openAt(Moment at) {
  if (at != now()) journal_.backTo(at);
  dropCheckpointsAfter(at.step);
}

void Timeline::apply(const Journal::Event& event) {
  if (event.other) event.other(chosen());
  if (!event.stroke) return;
  for (Ensemble::Run& run : ensemble_.runs()) run.session.stroke(*event.stroke);
}

void Timeline::happen(Journal::Event event) {
  refresh();
  const Moment at = event.at;
  const bool isNow = at == now();
  openAt(at);
  if (isNow) apply(event);
  journal_.dropAhead([](const Journal::Event& later) { return !later.isFromScene; });
  journal_.add(std::move(event));
  isNow ? keepWithinBudget() : rewindTo(now());
}

void Timeline::headFor(Moment goal) {
  if (goal > Moment{goal.step}) stepTakenApart_ = goal.step;
  if (goal >= now()) return;
  if (journal_.forgotten() > 0 && (checkpoints_.empty() || checkpoints_.front().step > goal.step)) {
    throw InputError("That is further back than Eddy can remember of this run. Reset to start again.");
  }
  if (journal_.hasUsersChangeAfter(goal)) changeAt({goal.step}, /*keepsStrokes=*/true);
  rewindTo(goal);
}

void Timeline::rewindTo(Moment goal) {
  const auto after = std::ranges::upper_bound(checkpoints_, goal.step, {}, &Checkpoint::step);
  if (after == checkpoints_.begin()) {
    journal_.moveTo(0);
    isStale_ ? refresh() : ensemble_.load(first_);
    // The past had its own physics, but has the present view.
    ensemble_.update(sceneAt(journal_, scene_));
  } else {
    journal_.moveTo(std::prev(after)->position);
    ensemble_.restore(std::prev(after)->state, sceneAt(journal_, scene_));
  }
  replayTo_ = goal;
  arrive();
}

void Timeline::advanceSlice() {
  try {
    refresh();
    arrive();
    const bool isDue = now().step % kStepsBetweenCheckpoints == 0 || now().step == stepTakenApart_;
    if (isDue && !session().isMidStep() && ensemble_.isLevel()) {
      keepCheckpoint(budget_);
      keepWithinBudget();
    }
    ensemble_.advanceSlice();
    arrive();
  } catch (const std::exception&) {
    replayTo_.reset();
    throw;
  }
}

bool Timeline::runTo(Moment goal, const std::function<bool()>& pauses, const Session* by) {
  refresh();
  const Session& own = by != nullptr ? *by : chosen();
  // A pane with longer steps stands still for several of the leader's, so a link says how far the leader had come.
  const Moment named = ensemble_.runs().size() > 1 && &own != &session() ? momentIn(*scene_) : Moment();
  const auto waitsForOthers = [&] { return (now() < named || !ensemble_.isLevel()) && &ensemble_.next() != &own; };
  try {
    for (arrive(); own.moment() < goal || waitsForOthers(); arrive()) {
      if (!session().isMidStep() && ensemble_.isLevel()) {
        wholeStep_ = now().step;
        if (wholeStep_ > 0 && wholeStep_ % kStepsBetweenCheckpoints == 0) keepThisStep();
      }
      ensemble_.advanceSlice();
      if (pauses && pauses()) return false;
    }
  } catch (const RunError&) {
    backToWholeStep();
    throw;
  }
  return true;
}

void Timeline::keepThisStep() {
  refresh();
  if (session().isMidStep() || !ensemble_.isLevel()) return;
  dropCheckpointsAfter(-1);
  keepCheckpoint(INFINITY);
}

void Timeline::backToWholeStep() {
  if (!session().isMidStep() && ensemble_.isLevel() && now().step > wholeStep_) return;
  const bool hasCheckpoint = !checkpoints_.empty() && checkpoints_.front().position >= journal_.forgotten();
  if (!hasCheckpoint && journal_.forgotten() > 0) return;
  for (rewindTo({wholeStep_}); !isSettled(); arrive()) ensemble_.advanceSlice();
}

// Does all that is due. A change that fails stays due, so that the run cannot go on without it.
void Timeline::arrive() {
  // A change of dt can leave a pane behind, which must catch up before the next event.
  while (journal_.next() != nullptr && journal_.next()->at <= now() && ensemble_.isLevel()) {
    const Journal::Event* event = journal_.next();
    const std::size_t position = journal_.position();
    journal_.moveTo(position + 1);
    try {
      event->was ? ensemble_.update(sceneAt(journal_, scene_)) : apply(*event);
    } catch (const std::exception&) {
      journal_.moveTo(position);
      throw;
    }
  }
  if (replayTo_ && now() >= *replayTo_ && ensemble_.isLevel()) replayTo_.reset();
}

void Timeline::draw(Frame& frame, bool withArrows) {
  ensemble_.draw(frame, withArrows);
  frame.asked = scene_;
  frame.replaysUntil = journal_.lastChangeAhead();
}

std::optional<Journal::Record> Timeline::record() {
  refresh();
  return journal_.record(*first_);
}

void Timeline::keepCheckpoint(double budget) {
  const std::int64_t step = now().step;
  const auto place = std::ranges::lower_bound(checkpoints_, step, {}, &Checkpoint::step);
  const bool isKept = place != checkpoints_.end() && place->step == step;
  // A run's state is well under a quarter of what it needs to work in.
  const bool hasRoom = ensemble_.usedBytes() / 4 < std::min(budget, ensemble_.spareBytes() / 2);
  if (isKept || !hasRoom) return;
  Checkpoint checkpoint{step, journal_.position(), 0, ensemble_.save()};
  if (checkpoint.state.empty()) return;
  for (const Session::Checkpoint& part : checkpoint.state) checkpoint.bytes += static_cast<double>(part.state.bytes());
  checkpointBytes_ += checkpoint.bytes;
  checkpoints_.insert(place, std::move(checkpoint));
}

void Timeline::keepWithinBudget() {
  constexpr std::size_t kMostCheckpoints = 64;
  const double budget = std::min(budget_, ensemble_.spareBytes() / 2);
  journal_.forgetDownTo(budget / 4);

  // Checkpoints thin out with their distance from the present.
  const auto worth = [&](std::size_t k) {
    if (checkpoints_[k].position < journal_.forgotten()) return -1.0;
    const std::int64_t gap = checkpoints_[k].step - (k > 0 ? checkpoints_[k - 1].step : 0);
    return static_cast<double>(gap + 1) / (0.01 + static_cast<double>(std::abs(now().step - checkpoints_[k].step)));
  };
  while (!checkpoints_.empty()) {
    const std::size_t least = std::ranges::min(std::views::iota(std::size_t{0}, checkpoints_.size()), {}, worth);
    if (keptBytes() <= budget && checkpoints_.size() <= kMostCheckpoints && worth(least) >= 0) break;
    checkpointBytes_ -= checkpoints_[least].bytes;
    checkpoints_.erase(checkpoints_.begin() + static_cast<std::ptrdiff_t>(least));
  }
}

}  // namespace eddy
