// What every method for a flow on a 2D grid starts from: its state, and the parts of a step that do not depend on how
// pressure is found. Between stages all boundaries hold and all halos are filled.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engines/engine.hpp"
#include "engines/flow_settings.hpp"
#include "engines/items.hpp"
#include "engines/sides.hpp"
#include "engines/solids.hpp"
#include "engines/streaklines.hpp"
#include "engines/stream_function.hpp"
#include "numerics/mixture.hpp"
#include "numerics/tracers.hpp"

namespace eddy {

struct Flow {
  // A method's own constructor ends by calling `applyScene`.
  Flow(const ScenePtr& scene, ThreadPool& pool, const Domain& domain, bool isStaggered);

  [[nodiscard]] const Obstacles<2>& obstacles() const { return solids.obstacles(); }
  // As it is stored.
  [[nodiscard]] float ambient() const { return static_cast<float>(heat.ambient - fluid.datum); }
  // Negative in the cells that have a pressure. Null if fluid fills the domain.
  [[nodiscard]] const Grid<2>* level() const { return projection ? projection->level() : nullptr; }
  [[nodiscard]] Medium medium() const { return {level(), mixture}; }
  // Differs for each part of each step.
  [[nodiscard]] Random random() const { return Random(settings.seed).branch(clock.step).branch(clock.substep); }

  ThreadPool& pool;
  Workspace<2> work;
  ScenePtr scene;
  FlowSettings settings{};
  HeatSettings heat;
  // It is implicit, so it takes forces and boundary values from the end of a step. It also keeps smoke in cut cells.
  bool isFluxForm = false;

  // Of the part of a step now running: its start, its length, and its end.
  Clock clock;
  float dt = 0;
  double time = 0;

  Fluid fluid;
  Sides sides;
  Solids solids;
  Forces forces;
  FieldReadings readings;
  Tracers tracers;
  std::optional<Streaklines> streaklines;
  StreamFunction streamFunction;

  // Null for a method that needs no iterations.
  std::unique_ptr<Projection<2>> projection;
  // Null unless the density varies.
  const Mixture* mixture = nullptr;
  bool isSolving = false;
  SolveReport lastSolve;
  // For `notices.hpp`. The energy is infinite once a solid has moved, which feeds it.
  double startEnergy = 0;
  bool wasSqueezed = false;

  // Each method has its own idea of these three. The last fills a grid with div u dt.
  std::function<double()> energy;
  std::function<Grid<2>&()> pressure = [this]() -> Grid<2>& { return projection->pressure(); };
  std::function<void(Grid<2>&)> computeDivergence;
  // In cells from each centre to the liquid's surface, and negative within it. Null without a liquid.
  std::function<const Grid<2>*()> findSurface = [this] { return level(); };
};

// Both return whether the solids have changed on the grid.
bool adoptScene(Flow& flow, const ScenePtr& scene);
bool moveSolids(Flow& flow);

void applySources(Flow& flow);
void advectTracers(Flow& flow);
// With `only`, just the scalars that are carried in that way.
void advectScalars(Flow& flow, AdvectionMethod method, Transport only = Transport::none);
void advectVelocity(Flow& flow, AdvectionMethod method);
// Tracers, scalars and velocity, each by the scene's scheme.
void advectOnGrid(Flow& flow);
void applyForces(Flow& flow, float dt);
// Subtracts dt grad p from the faces, for the p that leaves them no divergence. The stepper runs the iterations.
void solveForPressure(Flow& flow, Velocity<2>& faces, float dt, const ProjectionSettings& settings);

void applyBoundaries(Flow& flow, Changes changes);
void fillVelocityHalo(Flow& flow);
void applyStroke(Flow& flow, const Stroke& stroke);
void followStreaklines(Flow& flow, const ViewSettings& view);
[[nodiscard]] inline double forcingTime(const Flow& flow) { return flow.clock.time + (flow.isFluxForm ? flow.dt : 0); }

// `preview` takes a paused solve's pressure as far as the velocity, if the projection itself does not.
Step stepWith(Flow& flow, Stages<> stages, const std::function<void()>& preview = {});

}  // namespace eddy
