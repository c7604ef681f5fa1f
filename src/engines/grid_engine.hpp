#pragma once

#include <functional>
#include <optional>

#include "engines/engine.hpp"
#include "engines/flow_settings.hpp"
#include "engines/items.hpp"
#include "engines/probes.hpp"
#include "engines/sides.hpp"
#include "engines/solids.hpp"
#include "engines/streaklines.hpp"
#include "numerics/confinement.hpp"
#include "numerics/projection.hpp"
#include "numerics/tracers.hpp"

namespace eddy {

// What the solvers of smoke on a 2D grid share: the state, the stages that do not depend on how pressure is found,
// and every way in and out. Between stages all boundaries hold and all halos are filled.
class GridEngine : public Engine {
 public:
  [[nodiscard]] std::vector<std::string_view> stageNames() const override;
  bool runStage(std::size_t stage, const Clock& clock) override;
  bool iterate(std::size_t stage, const Clock& clock) final;
  void peek(const std::function<void()>& read) final;
  bool keepState(Snapshot& snapshot) override;
  void retune(ScenePtr scene) final;
  void stroke(const Stroke& stroke) override;
  [[nodiscard]] Names fieldNames() const override;
  Array field(std::string_view name) override;
  void setField(std::string_view name, std::span<const float> data) override;
  void measure(std::vector<Measure>& measures) override;
  void draw(const FieldSpec& shown, const ViewSettings& view, Picture& picture) override;
  std::uint64_t hash() override;
  std::optional<CellReport> inspect(int i, int j) final;
  std::vector<std::vector<float>> raceSolvers(bool isProjected) final;

 protected:
  enum Changes : std::uint8_t { kVelocity = 1, kScalars = 2, kBoth = 3 };

  struct Stage {
    std::string_view name;
    Changes changes;
    std::function<void()> run;
    // If given, the stage does nothing unless this holds.
    std::function<bool()> isNeeded{};
    // If given, it may begin a projection, and says if it did. That is iterated to its end before `run`.
    std::function<bool()> beginSolve{};
    bool isSkipped = false;
  };

  // A derived constructor ends by calling `retune`.
  GridEngine(ScenePtr scene, ThreadPool& pool, const Domain& domain, bool staggered);

  // An upper bound for an engine that has this many grids of its own.
  static double bytesNeeded(const Scene& scene, double ownGrids);

  void addSources();
  void advect();
  void advectTracers();
  void advectGrid(AdvectionMethod method);
  // With dt = share * the step's.
  void addForces(float share = 1);
  void applyBoundaries(Changes changes);
  // The flux form is implicit, so it takes forces and boundary values from the end of a step.
  [[nodiscard]] bool usesFluxes() const {
    return flow_.advection == AdvectionScheme::flux && !scene_->hasLiquid() && !skips("advect");
  }
  [[nodiscard]] bool skips(std::string_view stage) const;
  [[nodiscard]] double forcingTime() const { return clock_.time + (usesFluxes() ? flow_.dt : 0); }

  // Differs for each part of each step.
  [[nodiscard]] Random random() const { return Random(flow_.seed).branch(clock_.step).branch(clock_.substep); }

  [[nodiscard]] const Obstacles<2>& obstacles() const { return solids_.obstacles(); }

  // Called for each new scene, and whenever the solids have moved.
  virtual void readSettings() = 0;
  virtual void describeSolids() {}
  virtual Grid<2>& pressure() = 0;
  // Null for an engine that needs no iterations.
  virtual Projection<2>* projection() { return nullptr; }
  // For an engine whose projection works on something other than its velocity: passes the result on.
  virtual void applyPressure() {}
  // Fills the grid with div u dt, as this engine defines divergence, and returns the largest magnitude.
  virtual float computeDivergence(Grid<2>& divergence) = 0;

  ThreadPool& pool_;
  Workspace<2> work_;
  ScenePtr scene_;
  // Its dt is that of the part of a step now running.
  FlowSettings flow_;
  HeatSettings heat_;
  float wholeStep_ = 0;
  Clock clock_;
  std::vector<Stage> stages_;
  Fluid fluid_;
  Sides sides_;
  Solids solids_;
  SolveReport lastSolve_;
  // The time that the state has reached.
  double time_ = 0;

 private:
  [[nodiscard]] bool isStateFinite(Changes changes) const;
  Grid<2>& gridNamed(std::string_view name);
  Probes probes();
  bool enter(std::size_t stage, const Clock& clock);
  void followStreaklines(const ViewSettings& view);
  void describePressureIn(PoissonOperator<2>& a);
  bool isSolving_ = false;
  Forces forces_;
  Tracers tracers_;
  std::optional<Streaklines> streaklines_;
  // The speed, vorticity or divergence, whichever was last asked for.
  Grid<2> derived_;
};

}  // namespace eddy
