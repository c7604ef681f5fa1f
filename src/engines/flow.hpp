// What every method for a flow on a grid starts from: its state, and the parts of a step that do not depend on how
// pressure is found. Between stages all boundaries hold and all halos are filled.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engines/engine.hpp"
#include "engines/flow_settings.hpp"
#include "engines/items.hpp"
#include "engines/sides.hpp"
#include "engines/solid_pictures.hpp"
#include "engines/solids.hpp"
#include "engines/streaklines.hpp"
#include "engines/stream_function.hpp"
#include "numerics/mixture.hpp"
#include "numerics/tracers.hpp"

namespace eddy {

template <int D>
struct Flow {
  // A method's own constructor ends by calling `applyScene`.
  Flow(const ScenePtr& scene, ThreadPool& pool, const Domain& domain, bool isStaggered);

  [[nodiscard]] const Obstacles<D>& obstacles() const { return solids.obstacles(); }
  // As it is stored.
  [[nodiscard]] float ambient() const { return static_cast<float>(heat.ambient - fluid.datum); }
  // Negative in the cells that have a pressure. Null if fluid fills the domain.
  [[nodiscard]] const Grid<D>* level() const { return projection ? projection->level() : nullptr; }
  [[nodiscard]] Medium<D> medium() const { return {level(), mixture}; }
  // Differs for each part of each step.
  [[nodiscard]] Random random() const { return Random(settings.seed).branch(clock.step).branch(clock.substep); }

  ThreadPool& pool;
  Workspace<D> work;
  ScenePtr scene;
  FlowSettings settings{};
  HeatSettings heat;
  // It is implicit, so it takes forces and boundary values from the end of a step. It also keeps smoke in cut cells.
  bool isFluxForm = false;

  // Of the part of a step now running: its start, its length, and its end.
  Clock clock;
  float dt = 0;
  double time = 0;

  Fluid<D> fluid;
  Sides<D> sides;
  Solids<D> solids;
  Reach<D> reach;
  Forces<D> forces;
  FieldReadings<D> readings;
  Tracers<D> tracers;
  std::optional<Streaklines<D>> streaklines;
  StreamFunction streamFunction;
  SolidPictures solidPictures;

  // Null for a method that needs no iterations.
  std::unique_ptr<Projection<D>> projection;
  // Null unless the density varies.
  const Mixture<D>* mixture = nullptr;
  bool isSolving = false;
  SolveReport lastSolve;
  // For `notices.hpp`. The energy is infinite once a solid has moved, which feeds it.
  double startEnergy = 0;
  bool wasSqueezed = false;

  // Each method has its own idea of these three. The last fills a grid with div u dt.
  std::function<double()> energy;
  std::function<Grid<D>&()> pressure = [this]() -> Grid<D>& { return projection->pressure(); };
  std::function<void(Grid<D>&)> computeDivergence;
  // If it burns: the temperatures from dark to white.
  std::function<std::optional<Range>(const ViewSettings&)> glow = [](const ViewSettings&) { return std::nullopt; };
  // In cells from each centre to the liquid's surface, and negative within it. Null without a liquid.
  std::function<const Grid<D>*()> findSurface = [this] { return level(); };
};

// Both return whether the solids have changed on the grid.
template <int D>
bool adoptScene(Flow<D>& flow, const ScenePtr& scene);
template <int D>
bool moveSolids(Flow<D>& flow);

template <int D>
void applySources(Flow<D>& flow);
template <int D>
void advectTracers(Flow<D>& flow);
// With `only`, just the scalars that are carried in that way.
template <int D>
void advectScalars(Flow<D>& flow, AdvectionMethod method, Transport only = Transport::none);
template <int D>
void advectVelocity(Flow<D>& flow, AdvectionMethod method);
// Tracers, scalars and velocity, each by the scene's scheme.
template <int D>
void advectOnGrid(Flow<D>& flow);
template <int D>
void applyForces(Flow<D>& flow, float dt);
// Subtracts dt grad p from the faces, for the p that leaves them no divergence. The stepper runs the iterations.
template <int D>
void solveForPressure(Flow<D>& flow, Velocity<D>& faces, float dt, const ProjectionSettings& settings);

template <int D>
void applyBoundaries(Flow<D>& flow, Changes changes);
template <int D>
void fillVelocityHalo(Flow<D>& flow);
template <int D>
void applyStroke(Flow<D>& flow, const Stroke& stroke);
template <int D>
void followStreaklines(Flow<D>& flow, const ViewSettings& view);
template <int D>
[[nodiscard]] inline double forcingTime(const Flow<D>& flow) {
  return flow.clock.time + (flow.isFluxForm ? flow.dt : 0);
}

// `preview` takes a paused solve's pressure as far as the velocity, if the projection itself does not.
template <int D>
Step stepWith(Flow<D>& flow, Stages<> stages, const std::function<void()>& preview = {});

}  // namespace eddy
