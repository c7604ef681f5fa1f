#pragma once

#include <functional>
#include <memory>
#include <string>

#include "core/thread_pool.hpp"
#include "session/catalog.hpp"
#include "session/frame.hpp"
#include "session/limits.hpp"

namespace eddy {

// One run of one scene. It has no thread, clock or GL of its own: the page, Node and the tests all drive this class.
// A command that throws an InputError leaves the run as it was.
class Session {
 public:
  struct Checkpoint {
    ScenePtr scene;
    Stepper::Time time;
    Snapshot state;
  };

  // Enough for another back end to carry on from.
  struct Handover {
    Stepper::Time time;
    std::map<std::string, Array> fields;
  };

  explicit Session(ThreadPool& pool, Limits limits = {}, EngineFactory factory = createEngine)
      : pool_(&pool), limits_(limits), factory_(std::move(factory)) {}

  // Starts a scene from step 0.
  void load(const ScenePtr& scene);
  // Takes a changed copy of the present scene, and restarts only if it must.
  void update(const ScenePtr& scene);
  void set(const std::string& key, const std::string& value);
  void reset() { load(ScenePtr(scene_)); }
  void unload();
  void stroke(const Stroke& stroke);

  // Both throw a RunError, which names the stage, once the state is not finite.
  void step();
  // Returns whether that completed a step.
  bool advanceStage();
  // Just before the last time that the present step runs this stage.
  Moment lastMomentOf(std::string_view stage) { return stepper_.lastMomentOf(stage); }
  void advanceToLast(std::string_view stage);
  // The least that can be done: one iteration of a pressure solve, or else what is left of a stage.
  void advanceSlice();

  // Between steps. There is none if the engine cannot keep its state.
  std::optional<Checkpoint> save();
  void restore(Checkpoint& checkpoint);
  Handover handOver();
  void takeOver(const Handover& handover);
  // How many iterations the last stage to end made.
  [[nodiscard]] int iterationsBefore() const { return stepper_.time().iterationsBefore; }

  [[nodiscard]] bool isLoaded() const { return engine_ != nullptr; }
  [[nodiscard]] bool runsOnGpu() const { return engine_ && engine_->runsOnGpu(); }
  [[nodiscard]] const ScenePtr& scene() const { return scene_; }
  [[nodiscard]] const Clock& clock() const { return stepper_.time().now; }
  // Goes up each time that a run starts from step 0.
  [[nodiscard]] int runNumber() const { return runNumber_; }
  [[nodiscard]] double dt() const { return stepper_.time().dt; }
  // A step that was reached no later than this earlier time: the last one, unless dt has changed since.
  [[nodiscard]] std::int64_t stepBefore(double time) const {
    const Clock& epoch = stepper_.time().epoch;
    return time < epoch.time ? 0 : epoch.step + static_cast<std::int64_t>((time - epoch.time) / dt());
  }

  [[nodiscard]] int threads() const { return pool_->threads(); }
  [[nodiscard]] const std::vector<std::string_view>& stageNames() const { return stepper_.stageNames(); }
  [[nodiscard]] bool isMidStep() const { return stepper_.isMidStep(); }
  [[nodiscard]] Moment moment() const { return stepper_.moment(); }
  [[nodiscard]] std::size_t nextStage() const { return stepper_.nextStage(); }

  // The fields that make up the state. `field` also takes speed, vorticity and divergence.
  [[nodiscard]] Names fieldNames() const { return state_.names(); }
  [[nodiscard]] Names stageFieldNames() const { return state_.namesForStages(); }
  Array field(const std::string& name);
  void setField(const std::string& name, std::span<const float> data);
  // For a frame, only those that are cheap enough to take every time.
  Measures measures(bool isForFrame = false);
  // All that the user should know of the scene and the run; usually empty.
  std::string notice();
  std::uint64_t hash();
  std::vector<std::vector<float>> raceSolvers();
  Readings read();
  // The view's picked cell. Empty if there is none.
  std::optional<CellReport> inspect(const ViewSettings& view);
  // As the pane's scene says. Its scale must be the one last used, if any.
  void draw(Pane& pane, bool withArrows = false);

 private:
  Engine& engine();
  void followEngine(const ScenePtr& scene);
  template <class Read>
  auto peek(const Read& read);
  void playStrokes();

  ThreadPool* pool_;
  Limits limits_;
  EngineFactory factory_;
  ScenePtr scene_;
  std::unique_ptr<Engine> engine_;
  State state_;
  Stepper stepper_;
  int runNumber_ = 0;
  // A history and a frame both want them, so they are kept until the state changes.
  Measures measures_;
  std::optional<Moment> measured_;
  // The recorded strokes of the scene that the run began with.
  std::vector<RecordedStroke> script_;
};

}  // namespace eddy
