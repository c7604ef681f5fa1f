#pragma once

#include <deque>
#include <optional>

#include "session/ensemble.hpp"
#include "session/journal.hpp"

namespace eddy {

// A run with a memory. It replays its scene's past, logs what the user does, and keeps checkpoints within a budget. It
// reaches an earlier moment by replaying from the checkpoint before it. Going back never undoes the user's settings.
class Timeline {
 public:
  static constexpr double kUsualBudget = 128e6;

  explicit Timeline(Ensemble ensemble, double budgetBytes = kUsualBudget)
      : ensemble_(std::move(ensemble)), budget_(budgetBytes) {}

  void load(const ScenePtr& scene);
  void reset() { load(ScenePtr(scene_)); }
  void unload();
  // Carries on from another back end's run, to before which it cannot go back.
  void takeOver(const ScenePtr& scene, const std::shared_ptr<const Session::Handover>& handover);
  // In a step that is being taken apart, these two act from its start, and the run then comes back to where it was.
  // `update` returns whether it had to start the run again.
  bool update(const ScenePtr& scene);
  void stroke(const Stroke& stroke);
  void setField(const std::string& name, const std::vector<float>& data);

  // Prepares to reach a moment, earlier or later, which `advanceSlice` then does.
  void headFor(Moment goal);
  void advanceSlice();
  // While this is false, only `advanceSlice` may be called.
  [[nodiscard]] bool isSettled() const { return !replayTo_ && ensemble_.isLevel(); }

  // For a script, which never goes back by itself, so only one checkpoint is kept. The goal is by the steps of `by`, or
  // of the chosen pane. It returns false if `pauses` says so first. A run that fails goes back to its last whole step.
  bool runTo(Moment goal, const std::function<bool()>& pauses = {}, const Session* by = nullptr);
  // After the first, the second takes no time.
  void keepThisStep();
  void backToWholeStep();

  [[nodiscard]] Moment now() const { return ensemble_.leader().moment(); }
  Ensemble& ensemble() { return ensemble_; }
  Session& session() { return ensemble_.leader(); }
  Session& chosen() { return ensemble_.runOf(ensemble_.chosenPane()).session; }
  // As it was last asked for.
  [[nodiscard]] const ScenePtr& scene() const { return scene_; }
  void draw(Frame& frame, bool withArrows);

  // What a document needs, besides the scene, to run as this has; none if no document can hold it.
  std::optional<Journal::Record> record();
  [[nodiscard]] double keptBytes() const { return checkpointBytes_ + journal_.bytes(); }

 private:
  struct Checkpoint {
    std::int64_t step;
    // Of the journal's cursor.
    std::size_t position;
    double bytes;
    Ensemble::Checkpoint state;
  };

  void dropCheckpointsAfter(std::int64_t step);
  void refresh();
  void changeAt(Moment at, bool keepsStrokes);
  [[nodiscard]] Moment momentToAct() const;
  void apply(const Journal::Event& event);
  void happen(Journal::Event event);
  void openAt(Moment at);
  void rewindTo(Moment goal);
  void arrive();
  void keepCheckpoint(double budget);
  void keepWithinBudget();

  Ensemble ensemble_;
  double budget_;
  ScenePtr scene_;
  // What the run began with. If it is stale, it has been changed at step 0 and the run must begin again.
  ScenePtr first_;
  bool isStale_ = false;
  Journal journal_;
  std::deque<Checkpoint> checkpoints_;
  double checkpointBytes_ = 0;
  std::int64_t stepTakenApart_ = -1;
  // The last that `runTo` saw every pane reach.
  std::int64_t wholeStep_ = 0;
  std::optional<Moment> replayTo_;
};

}  // namespace eddy
