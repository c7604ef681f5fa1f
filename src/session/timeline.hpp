#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "session/ensemble.hpp"

namespace eddy {

// A run that can go back. It logs what the user does and keeps checkpoints within a budget, and reaches an earlier
// moment by replaying from the checkpoint before it. Settings stay as they are: going back never undoes them.
class Timeline {
 public:
  static constexpr double kUsualBudget = 128e6;

  explicit Timeline(Ensemble ensemble, double budgetBytes = kUsualBudget)
      : ensemble_(std::move(ensemble)), budget_(budgetBytes) {}

  void load(const ScenePtr& scene);
  void reset() { load(ScenePtr(scene_)); }
  void unload();
  // In a step that is being taken apart, these two act from its start, and the run then comes back to where it was.
  void update(const ScenePtr& scene);
  void stroke(const Stroke& stroke);
  void setField(const std::string& name, const std::vector<float>& data);

  // Prepares to reach a moment, earlier or later, which `advanceSlice` then does.
  void headFor(Moment goal);
  void advanceSlice();
  // While this is false, only `advanceSlice` may be called.
  [[nodiscard]] bool isSettled() const { return !replayTo_ && ensemble_.isLevel(); }

  [[nodiscard]] Moment now() const { return ensemble_.leader().moment(); }
  Ensemble& ensemble() { return ensemble_; }
  Session& session() { return ensemble_.leader(); }
  // Those that the run began with, and those made since.
  [[nodiscard]] std::vector<RecordedStroke> strokes() const;
  [[nodiscard]] double keptBytes() const { return checkpointBytes_ + eventBytes_; }

 private:
  struct Event {
    Moment at;
    std::function<void(Ensemble&)> apply;
    double bytes = 0;
    bool changesScene = false;
    std::optional<Stroke> stroke{};
  };
  struct Checkpoint {
    std::int64_t step;
    // How many events had been applied, counting those since forgotten.
    std::size_t events;
    double bytes;
    Ensemble::Checkpoint state;
  };

  static Event changeTo(const ScenePtr& scene, Moment at);
  [[nodiscard]] Moment momentToAct() const;
  void happen(Event event);
  void dropFuture(Moment from);
  void rewindTo(Moment goal);
  void arrive();
  void keepCheckpoint();
  void keepWithinBudget();

  Ensemble ensemble_;
  double budget_;
  ScenePtr first_;
  ScenePtr scene_;
  std::deque<Event> events_;
  std::size_t forgotten_ = 0;
  std::size_t applied_ = 0;
  std::deque<Checkpoint> checkpoints_;
  double eventBytes_ = 0;
  double checkpointBytes_ = 0;
  std::int64_t stepTakenApart_ = -1;
  std::optional<Moment> replayTo_;
};

}  // namespace eddy
