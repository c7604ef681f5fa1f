#pragma once

#include <optional>
#include <vector>

#include "session/history.hpp"
#include "session/session.hpp"

namespace eddy {

// A scene and its panes, run in lockstep. The scene itself leads, and each pane that changes its physics has a run of
// its own that follows.
class Ensemble {
 public:
  struct Run {
    Session session;
    History history{};
    // Of the first pane that shows it; empty if none does.
    std::string label{};
  };
  using Checkpoint = std::vector<Session::Checkpoint>;

  explicit Ensemble(ThreadPool& pool, Limits limits = {}, EngineFactory factory = createEngine);

  void load(const ScenePtr& scene);
  // For a scene that needs no restart.
  void update(const ScenePtr& scene);
  void unload();
  [[nodiscard]] bool needsRestartFor(const ScenePtr& scene) const;
  [[nodiscard]] bool runsAs(const ScenePtr& scene) const;

  // A slice of whichever run is behind.
  void advanceSlice();
  [[nodiscard]] bool isLevel() const;

  // Adds the present moment to each history, if the scene has plots or the Measure dock is open.
  void record();

  // Empty if an engine cannot keep its state.
  Checkpoint save();
  void restore(Checkpoint& checkpoint);

  Session& leader() { return runs_.front().session; }
  [[nodiscard]] const Session& leader() const { return runs_.front().session; }
  std::span<Run> runs() { return runs_; }
  [[nodiscard]] double usedBytes() const { return usedBytes_; }
  [[nodiscard]] double spareBytes() const { return limits_.bytes - usedBytes_; }
  void draw(Frame& frame, bool withArrows);

 private:
  // What a scene asks for: a scene for each run; and for each pane its scene, and the run that it shows.
  struct Plan {
    ScenePtr scene;
    std::vector<ScenePtr> runs;
    std::vector<ScenePtr> panes;
    std::vector<std::size_t> shown;
  };

  static Plan planFor(const ScenePtr& scene);
  [[nodiscard]] double check(const Plan& plan) const;
  void adopt(Plan plan);
  [[nodiscard]] bool isBehind(const Session& follower) const;

  ThreadPool* pool_;
  Limits limits_;
  std::vector<Run> runs_;
  Plan plan_;
  double usedBytes_ = 0;
  // As last drawn, so that colours do not flicker.
  std::vector<ColorScale> scales_;
};

}  // namespace eddy
