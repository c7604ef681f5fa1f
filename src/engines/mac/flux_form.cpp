// The equations of smoke.cpp in flux form, which conserves what it carries and is of second order in space and time:
//
//   du/dt + div(u u) = f + viscosity laplacian u - grad p,   div u = 0
//   dT/dt + div(u T) = sources + diffusivity laplacian T
//   ds/dt + div(u s) = sources
//
// Velocity and temperature step by BDF2, with advection taken at the extrapolated state q* (Ascher, Ruuth and Wetton
// 1995; see numerics/bdf2.hpp). Every term after advection therefore acts for the BDF2 factor times dt.
#include <cmath>
#include <utility>

#include "core/errors.hpp"

#include "engines/mac/body_forces.hpp"
#include "engines/mac/smoke.hpp"
#include "numerics/flux_advection.hpp"

namespace eddy::flux_form {
namespace {

constexpr float kMostSubsteps = 1000;
// BDF2 is unstable if a step is much more than twice as long as the last.
constexpr float kLargestRatio = 2.01F;

// Fluxes conserve only in a flow without divergence, so a run that has no past is projected first. That must not count
// as a change to extrapolate, or as a pressure.
template <int D>
void addSources(Smoke<D>& flow) {
  sweepSolids(flow);
  applySources(flow);
  if (flow.history->lastDt > 0 || !flow.settings.project) return;
  applyBoundaries(flow, kVelocity);
  ProjectionSettings fromZero = flow.solver;
  fromZero.warmStart = false;
  shareStart(flow, [&] { flow.projection->apply(flow.fluid.velocity, flow.dt, fromZero); });
  flow.pressure().fill(0);
}

// q* = q + w (the last change),  then  q += inertia (q* - q) - factor dt div(u* q*).
template <int D>
void advect(Smoke<D>& flow) {
  advectTracers(flow);
  FluxHistory<D>& history = *flow.history;
  const Bdf2 bdf2 = history.bdf2 = {flow.dt <= kLargestRatio * history.lastDt ? flow.dt / history.lastDt : 0};
  history.isUnderWay = true;
  history.extrapolated.forEach([&](const FieldSpec& field, Grid<D>& extrapolated) {
    bdf2.extrapolate(flow.pool, flow.fluid[field.name], history.start[field.name], extrapolated);
    fillHalo(flow.pool, extrapolated, flow.sides.rulesFor(field.name));
  });
  // Solids that close on each other squirt fluid out at any speed, which must not be extrapolated.
  for (Velocity<D>* velocity : {&flow.fluid.velocity, &history.extrapolated.velocity})
    brakeInGaps(flow.pool, flow.obstacles(), bdf2.factor() * flow.dt, *velocity);
  stillBeyondOpenSides(history.extrapolated.velocity, flow.fluid.domain);
  const FluxAdvector later(flow.work, flow.obstacles(), history.extrapolated.velocity);
  advectDyes(flow, later);
  history.extrapolated.forEach([&](const FieldSpec& field, const Grid<D>& extrapolated) {
    Grid<D>& q = flow.fluid[field.name];
    if (field.isScalar() || flow.settings.selfAdvection)
      later.advance(extrapolated, q, bdf2.inertia(), bdf2.factor() * flow.dt, q);
    if (field.isScalar() && flow.solids.areMoving()) later.offsetDivergence(extrapolated, bdf2.factor() * flow.dt, q);
  });
  flow.gauges.swept.finish(flow, history.start.velocity, history.extrapolated.velocity, bdf2);
}

// The implicit terms start from q* as their guess.
template <int D>
void conductHeat(Smoke<D>& flow) {
  solveConduction(flow, flow.history->extrapolated["temperature"], flow.history->bdf2);
}

// u += factor dt f
template <int D>
void addForces(Smoke<D>& flow) {
  applyForces(flow, flow.history->bdf2.factor() * flow.dt);
}

template <int D>
void diffuseVelocity(Smoke<D>& flow) {
  solveViscosity(flow, flow.history->extrapolated.velocity, flow.history->bdf2);
}

template <int D>
void project(Smoke<D>& flow) {
  solvePressure(flow, flow.history->bdf2);
}

// The step's change is what the next one extrapolates.
template <int D>
void remember(Smoke<D>& flow) {
  FluxHistory<D>& history = *flow.history;
  flow.lastSolve.residual /= history.bdf2.factor();
  history.extrapolated.forEach([&](const FieldSpec& field, Grid<D>& change) {
    recordChange(flow.pool, flow.fluid[field.name], history.start[field.name], change);
  });
  // The scheme may have been switched on in the middle of this step.
  history.lastDt = std::exchange(history.isUnderWay, false) ? flow.dt : 0;
  finishSolve(flow);
}

}  // namespace

template <int D>
const Stages<Smoke<D>>& stages() {
  static const Stages<Smoke<D>> kStep{
      {"sources", addSources<D>},
      {.name = "burn", .run = burnFire<D>, .scalar = "fuel"},
      {"advect", advect<D>},
      {.name = "conduct", .run = conductHeat<D>, .changes = kScalars, .when = heatDiffuses<D>, .scalar = "temperature"},
      {"forces", addForces<D>, kVelocity},
      {"diffuse", diffuseVelocity<D>, kVelocity, isViscous<D>},
      {.name = "project", .run = project<D>, .changes = kVelocity, .afterSolve = remember<D>},
  };
  return kStep;
}

// Advection is explicit, so a step is split until each part is within the CFL limit.
template <int D>
int substeps(Smoke<D>& flow) {
  const float fastest = FluxAdvector(flow.work, flow.obstacles(), flow.fluid.velocity).fastest();
  const float parts = std::ceil(fastest * flow.settings.dt / flow.fluid.domain.dx / kFluxCflLimit);
  if (parts > kMostSubsteps)
    throw RunError("The flow is too fast for the flux form, which would split a step into over 1000 parts. Lower dt.");
  return parts > 1 ? static_cast<int>(parts) : 1;
}

EDDY_IN_2D_AND_3D(stages);
EDDY_IN_2D_AND_3D(substeps);

}  // namespace eddy::flux_form
