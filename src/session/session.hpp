#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <string>

#include "core/thread_pool.hpp"
#include "session/catalog.hpp"
#include "session/frame.hpp"

namespace eddy {

struct Limits {
  int resolution = 4096;
  double bytes = 3.9e9;
  // How many frames the host keeps, each with a copy of the viewed field.
  int frames = 1;
  // Of `workOf`.
  double work = INFINITY;

  // Throws an InputError that names the limit. Otherwise returns the memory that the scene needs.
  double check(const Scene& scene, double alreadyUsed = 0) const;  // NOLINT(modernize-use-nodiscard)
};

// One run of one scene. It has no thread, clock or GL of its own: the page, Node and the tests all drive this class.
// A command that throws an InputError leaves the run as it was.
class Session {
 public:
  using EngineFactory = std::function<std::unique_ptr<Engine>(const ScenePtr&, ThreadPool&)>;

  struct Checkpoint {
    ScenePtr scene;
    Clock clock;
    Clock epoch;
    Snapshot state;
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
  void stroke(const Stroke& stroke) { engine().stroke(stroke); }

  // Both throw a RunError, which names the stage, once the state is not finite.
  void step();
  // Returns whether that completed a step.
  bool advanceStage();
  // From the start of a step, up to the last time that it runs this stage.
  void advanceToLast(std::string_view stage);
  // The least that can be done: one iteration of a pressure solve, or else what is left of a stage.
  void advanceSlice();

  // Between steps. There is none if the engine cannot keep its state.
  std::optional<Checkpoint> save();
  void restore(Checkpoint& checkpoint);

  [[nodiscard]] bool isLoaded() const { return engine_ != nullptr; }
  [[nodiscard]] bool runsOnGpu() const { return engine_ && engine_->runsOnGpu(); }
  [[nodiscard]] const ScenePtr& scene() const { return scene_; }
  [[nodiscard]] const Clock& clock() const { return clock_; }
  // Goes up each time that a run starts from step 0.
  [[nodiscard]] int runNumber() const { return runNumber_; }
  [[nodiscard]] double dt() const { return dt_; }

  [[nodiscard]] int threads() const { return pool_->threads(); }
  [[nodiscard]] const std::vector<std::string_view>& stageNames() const { return stageNames_; }
  [[nodiscard]] bool isMidStep() const { return nextStage_ != 0 || clock_.substep != 0 || iteration_ != 0; }
  [[nodiscard]] Moment moment() const {
    return {clock_.step, clock_.substep * static_cast<int>(stageNames_.size()) + static_cast<int>(nextStage_),
            iteration_};
  }
  [[nodiscard]] std::size_t nextStage() const { return nextStage_; }

  // The fields that make up the state. `field` also takes speed, vorticity and divergence.
  Names fieldNames() { return engine().fieldNames(); }
  Array field(const std::string& name);
  void setField(const std::string& name, std::span<const float> data);
  // For a frame, only those that are cheap enough to take every time.
  std::vector<Measure> measures(bool isForFrame = false);
  std::string notice() { return engine().notice(); }
  std::uint64_t hash();
  std::vector<std::vector<float>> raceSolvers();
  // Fills in all but the panes and the times.
  void describe(Frame& frame);
  // As the pane's scene says. Its scale must be the one last used, if any.
  void draw(Pane& pane, bool withArrows = false);

 private:
  Engine& engine();
  void adopt(const ScenePtr& scene);
  Clock enterStage();
  void playStrokes();

  ThreadPool* pool_;
  Limits limits_;
  EngineFactory factory_;
  ScenePtr scene_;
  std::unique_ptr<Engine> engine_;
  std::vector<std::string_view> stageNames_;
  std::size_t nextStage_ = 0;
  int iteration_ = 0;
  double dt_ = 0;
  int runNumber_ = 0;
  Clock clock_;
  // When dt last changed. Time is counted from here, so that rounding does not build up.
  Clock epoch_;
  std::string failure_;
  // The recorded strokes of the scene that the run began with.
  std::vector<RecordedStroke> script_;
};

}  // namespace eddy
