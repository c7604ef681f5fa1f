#include "session/timeline.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/errors.hpp"
#include "settings/page.hpp"

namespace eddy {

namespace {

constexpr int kStepsBetweenCheckpoints = 32;
// Roughly what a resolved scene takes, and each of its items.
constexpr double kSceneBytes = 6e4;
constexpr double kItemBytes = 4e3;

}  // namespace

void Timeline::load(const ScenePtr& scene) {
  // The new run may need their memory.
  checkpoints_.clear();
  checkpointBytes_ = 0;
  ensemble_.load(scene);
  first_ = scene_ = scene;
  events_.clear();
  forgotten_ = applied_ = 0;
  eventBytes_ = 0;
  replayTo_.reset();
}

void Timeline::unload() {
  checkpoints_.clear();
  ensemble_.unload();
}

Timeline::Event Timeline::changeTo(const ScenePtr& scene, Moment at) {
  const double bytes = kSceneBytes + kItemBytes * static_cast<double>(scene->items.size()) +
                       200.0 * static_cast<double>(scene->painted.size());
  return {at, [scene](Ensemble& ensemble) { ensemble.update(scene); }, bytes, true};
}

void Timeline::update(const ScenePtr& scene) {
  if (ensemble_.needsRestartFor(scene)) return load(scene);
  const bool isOnlyView = ensemble_.runsAs(scene);
  // A link can replay strokes but not changes, so a recording has none.
  const bool records = scene->read(pageTable()).records;
  if (records && (!isOnlyView || !scene_->read(pageTable()).records)) return load(scene);
  const ScenePtr before = std::exchange(scene_, scene);
  try {
    isOnlyView ? ensemble_.update(scene) : happen(changeTo(scene, momentToAct()));
  } catch (const std::exception&) {
    scene_ = before;
    throw;
  }
}

void Timeline::stroke(const Stroke& stroke) {
  const auto apply = [stroke](Ensemble& ensemble) {
    for (Ensemble::Run& run : ensemble.runs()) run.session.stroke(stroke);
  };
  happen({momentToAct(), apply, sizeof(Event) + sizeof stroke, false, stroke});
}

void Timeline::setField(const std::string& name, const std::vector<float>& data) {
  happen({now(), [=](Ensemble& ensemble) { ensemble.leader().setField(name, data); },
          static_cast<double>(sizeof(float) * data.size())});
}

Moment Timeline::momentToAct() const {
  const bool hasStart = std::ranges::count(checkpoints_, now().step, &Checkpoint::step) > 0;
  return hasStart && now().step == stepTakenApart_ ? Moment{now().step} : now();
}

void Timeline::happen(Event event) {
  const Moment here = now();
  const Moment at = event.at;
  if (at == here) event.apply(ensemble_);
  dropFuture(at);
  eventBytes_ += event.bytes;
  events_.push_back(std::move(event));
  if (at == here) {
    applied_ = forgotten_ + events_.size();
    keepWithinBudget();
  } else {
    rewindTo(here);
  }
}

void Timeline::dropFuture(Moment from) {
  for (; !events_.empty() && events_.back().at > from; events_.pop_back()) eventBytes_ -= events_.back().bytes;
  for (; !checkpoints_.empty() && checkpoints_.back().step > from.step; checkpoints_.pop_back())
    checkpointBytes_ -= checkpoints_.back().bytes;
}

void Timeline::headFor(Moment goal) {
  if (goal > Moment{goal.step}) stepTakenApart_ = goal.step;
  if (goal >= now()) return;
  if (forgotten_ > 0 && (checkpoints_.empty() || checkpoints_.front().step > goal.step)) {
    throw InputError("That is further back than Eddy can remember of this run. Reset to start again.");
  }
  const auto changesSceneLater = [&](const Event& event) { return event.changesScene && event.at > goal; };
  if (std::ranges::any_of(events_, changesSceneLater)) {
    dropFuture({goal.step});
    events_.push_back(changeTo(scene_, {goal.step}));
    eventBytes_ += events_.back().bytes;
  }
  rewindTo(goal);
}

void Timeline::rewindTo(Moment goal) {
  const auto after = std::ranges::upper_bound(checkpoints_, goal.step, {}, &Checkpoint::step);
  if (after == checkpoints_.begin()) {
    ensemble_.load(first_);
    applied_ = 0;
  } else {
    ensemble_.restore(std::prev(after)->state);
    applied_ = std::prev(after)->events;
  }
  replayTo_ = goal;
  arrive();
}

void Timeline::advanceSlice() {
  if (!session().isMidStep() && ensemble_.isLevel()) keepCheckpoint();
  try {
    ensemble_.advanceSlice();
    arrive();
  } catch (const std::exception&) {
    replayTo_.reset();
    throw;
  }
}

void Timeline::arrive() {
  if (!ensemble_.isLevel()) return;
  while (applied_ - forgotten_ < events_.size() && events_[applied_ - forgotten_].at <= now()) {
    events_[applied_++ - forgotten_].apply(ensemble_);
  }
  if (!replayTo_ || now() < *replayTo_) return;
  replayTo_.reset();
  // The past had the same physics as the present, but perhaps another view.
  ensemble_.update(scene_);
}

void Timeline::keepCheckpoint() {
  const std::int64_t step = now().step;
  const auto place = std::ranges::lower_bound(checkpoints_, step, {}, &Checkpoint::step);
  const bool isDue = step % kStepsBetweenCheckpoints == 0 || step == stepTakenApart_;
  const bool isKept = place != checkpoints_.end() && place->step == step;
  // A run's state is well under a quarter of what it needs to work in.
  const bool hasRoom = ensemble_.usedBytes() / 4 < std::min(budget_, ensemble_.spareBytes() / 2);
  if (!isDue || isKept || !hasRoom) return;
  Checkpoint checkpoint{step, applied_, 0, ensemble_.save()};
  if (checkpoint.state.empty()) return;
  for (const Session::Checkpoint& part : checkpoint.state) checkpoint.bytes += static_cast<double>(part.state.bytes());
  checkpointBytes_ += checkpoint.bytes;
  checkpoints_.insert(place, std::move(checkpoint));
  keepWithinBudget();
}

void Timeline::keepWithinBudget() {
  constexpr std::size_t kMostCheckpoints = 64;
  const double budget = std::min(budget_, ensemble_.spareBytes() / 2);
  for (; eventBytes_ > budget / 4 && forgotten_ < applied_; events_.pop_front(), ++forgotten_)
    eventBytes_ -= events_.front().bytes;

  // Checkpoints thin out with their distance from the present.
  const auto worth = [&](std::size_t k) {
    if (checkpoints_[k].events < forgotten_) return -1.0;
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

std::vector<RecordedStroke> Timeline::strokes() const {
  std::vector<RecordedStroke> all = first_->strokes;
  for (const Event& event : events_) {
    // One made within a step is replayed at its end, which is as near as a link can say.
    if (event.stroke) all.push_back({event.at.step + (event.at > Moment{event.at.step} ? 1 : 0), *event.stroke});
  }
  std::ranges::stable_sort(all, {}, &RecordedStroke::step);
  return all;
}

}  // namespace eddy
