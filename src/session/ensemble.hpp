#pragma once

#include <optional>
#include <vector>

#include "session/history.hpp"
#include "session/session.hpp"

namespace eddy {

// A scene's panes, run in lockstep. Each pane that changes the physics has a run of its own, and the others share one.
// That one leads, or else the first pane's does.
class Ensemble {
 public:
  struct Run {
    Session session;
    History history{};
    // Of the first pane that shows it.
    std::string label{};
  };
  using Checkpoint = std::vector<Session::Checkpoint>;

  explicit Ensemble(ThreadPool& pool, Limits limits = {}, EngineFactory factory = createEngine);
  // For a script, which runs a scene as it is unless that names one of its panes.
  static Ensemble headless(ThreadPool& pool, Limits limits = {});

  void load(const ScenePtr& scene);
  // For a scene that needs no restart.
  void update(const ScenePtr& scene);
  void unload();
  [[nodiscard]] bool needsRestartFor(const ScenePtr& scene) const;

  // A slice of whichever run is behind.
  void advanceSlice() { next().advanceSlice(); }
  Session& next();
  [[nodiscard]] bool isLevel() const;

  // Adds the present moment to each history.
  void record();

  // Empty if an engine cannot keep its state.
  Checkpoint save();
  // `scene` has the physics of that moment.
  void restore(Checkpoint& checkpoint, const ScenePtr& scene);

  Session& leader() { return runs_.front().session; }
  [[nodiscard]] const Session& leader() const { return runs_.front().session; }
  std::span<Run> runs() { return runs_; }
  // Panes are counted from 0 here. A scene without any is one.
  [[nodiscard]] std::size_t chosenPane() const;
  // Throws an InputError if there is no such pane.
  Run& runOf(std::size_t pane);
  [[nodiscard]] std::size_t paneCount() const { return plan_.panes.size(); }
  [[nodiscard]] const ScenePtr& sceneOf(std::size_t pane) const { return plan_.panes[pane]; }
  [[nodiscard]] std::string labelOf(std::size_t pane) const {
    return paneCount() > 1 ? plan_.scene->panes[pane].label : "";
  }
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

  [[nodiscard]] Plan planFor(const ScenePtr& scene) const;
  [[nodiscard]] double check(const Plan& plan) const;
  void adopt(Plan plan);
  [[nodiscard]] bool isBehind(const Session& follower) const;
  void drawDifferences(std::span<Pane> panes);

  ThreadPool* pool_;
  Limits limits_;
  std::vector<Run> runs_;
  Plan plan_;
  bool isHeadless_ = false;
  double usedBytes_ = 0;
  // As last drawn, so that colours do not flicker.
  std::vector<ColorScale> scales_;
};

}  // namespace eddy
