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
#include "engines/covered_dye.hpp"
#include "engines/mac/body_forces.hpp"
#include "engines/mac/smoke.hpp"
#include "numerics/flux_advection.hpp"

namespace eddy::flux_form {
namespace {

constexpr float kMostSubsteps = 1000;
// BDF2 is unstable if a step is much more than twice as long as the last.
constexpr float kLargestRatio = 2.01F;

// The faces and cells that a solid covers and uncovers take momentum and dye with them, which must be accounted for.
void sweepSolids(Smoke& flow) {
  FluxHistory& history = *flow.history;
  const auto addTotals = [&](double sign) {
    for (int row = 0; const Fluid::Scalar& dye : flow.fluid.carriedAs(Transport::dye))
      history.taken[row++] += sign * totalOf(flow, dye.grid);
    flow.gauges.swept.addCovered(flow, history.extrapolated.velocity, -sign);
  };
  history.taken = {};
  flow.gauges.swept.begin(flow);
  const bool areMoving = flow.solids.areMoving();
  if (areMoving) addTotals(1);
  if (moveSolids(flow)) assemble(flow);
  if (areMoving && flow.solids.areMoving()) addTotals(-1);
  if (!flow.solids.areMoving()) history.taken = {};
}

// Fluxes conserve only in a flow without divergence, so a run that has no past is projected first. That must not count
// as a change to extrapolate, or as a pressure.
void addSources(Smoke& flow) {
  sweepSolids(flow);
  applySources(flow);
  if (flow.history->lastDt > 0 || !flow.settings.project) return;
  applyBoundaries(flow, kVelocity);
  ProjectionSettings fromZero = flow.solver;
  fromZero.warmStart = false;
  shareStart(flow, [&] { flow.projection->apply(flow.fluid.velocity, flow.dt, fromZero); });
  flow.pressure().fill(0);
}

// Heun's method: an Euler step with the present flow, then one with the later flow, and their mean with the start.
// Neither step makes a new extreme, so the mean makes none.
// It returns what it has added beside moving solids.
double advectDye(Smoke& flow, const FluxAdvector<2>& later, Grid<2>& dye, const EdgeRules& edges) {
  const bool solidsMove = flow.solids.areMoving();
  Lease predicted = flow.work.lease();
  const FluxAdvector present(flow.work, flow.obstacles(), flow.fluid.velocity);
  present.advance(dye, dye, 0, flow.dt, predicted);
  const double added = solidsMove ? present.offsetDivergence(dye, flow.dt, predicted) : 0;
  fillHalo(predicted, edges);
  later.advance(predicted, dye, 0.5F, flow.dt / 2, dye);
  return added / 2 + (solidsMove ? later.offsetDivergence(predicted, flow.dt / 2, dye) : 0);
}

// A moving solid carries dye as the fluid does, which keeps an even density even. What it gains in that way goes back
// to the fluid, which keeps the total.
void advectDyes(Smoke& flow, const FluxAdvector<2>& later) {
  // Two cells for each of Heun's steps.
  constexpr int kReach = 4;
  for (int row = 0; auto& [spec, dye] : flow.fluid.carriedAs(Transport::dye)) {
    const double taken = flow.history->taken[row++];
    const EdgeRules& edges = flow.sides.rulesFor(spec->name);
    if (!flow.sides.bring(spec->name) && maxAbs(flow.pool, dye) == 0) continue;
    if (!flow.solids.areMoving()) {
      advectDye(flow, later, dye, edges);
      continue;
    }
    markCovered(flow, dye);
    fillCovered(flow, dye, kReach);
    fillHalo(dye, edges);
    const auto inSolids = [&] { return sumOf(flow.pool, dye) - totalOf(flow, dye); };
    const double held = inSolids();
    const double added = advectDye(flow, later, dye, edges);
    fillHalo(dye, neutralEdges(flow.fluid.domain));
    const double carriedIntoSolids = inSolids() - held;
    returnDye(flow, dye, taken + carriedIntoSolids - added);
  }
}

// Fluid that an open side takes in starts from rest, so its fluxes there must carry no momentum, or an eddy that
// reaches the side would feed itself. With ghosts g, QUICK reads (5 g + 3 u) / 8 there, which is zero at g = -0.6 u.
void stillBeyondOpenSides(Velocity<2>& velocity, const Domain& domain) {
  for (const Side side : kSides<2>) {
    Grid<2>& across = velocity[axisOf(side)];
    const Index<2> out = stepTowards<2>(side);
    const Index<2> sideways = along<2>(axisAlong(side), 1);
    forEachOnSide(domain.size<2>(), side, [&](Index<2> cell) {
      const Index<2> face = isLow(side) ? cell : cell + out;
      if (domain.kindAt(side, cell) != SideKind::open || (across[face] > 0) != isLow(side)) return;
      for (Index<2> depth = out; std::abs(depth[axisOf(side)]) <= 2; depth = depth + out) {
        across[face + depth] = -0.6F * across[face];
        for (const Index<2> corner : {cell, cell + sideways}) velocity[axisAlong(side)][corner + depth] = 0;
      }
    });
  }
}

// q* = q + w (the last change),  then  q += inertia (q* - q) - factor dt div(u* q*).
void advect(Smoke& flow) {
  advectTracers(flow);
  FluxHistory& history = *flow.history;
  const Bdf2 bdf2 = history.bdf2 = {flow.dt <= kLargestRatio * history.lastDt ? flow.dt / history.lastDt : 0};
  history.isUnderWay = true;
  history.extrapolated.forEach([&](const FieldSpec& field, Grid<2>& extrapolated) {
    bdf2.extrapolate(flow.pool, flow.fluid[field.name], history.start[field.name], extrapolated);
    fillHalo(extrapolated, flow.sides.rulesFor(field.name));
  });
  // Solids that close on each other squirt fluid out at any speed, which must not be extrapolated.
  for (Velocity<2>* velocity : {&flow.fluid.velocity, &history.extrapolated.velocity})
    brakeInGaps(flow.pool, flow.obstacles(), bdf2.factor() * flow.dt, *velocity);
  stillBeyondOpenSides(history.extrapolated.velocity, flow.fluid.domain);
  const FluxAdvector later(flow.work, flow.obstacles(), history.extrapolated.velocity);
  advectDyes(flow, later);
  history.extrapolated.forEach([&](const FieldSpec& field, const Grid<2>& extrapolated) {
    Grid<2>& q = flow.fluid[field.name];
    if (field.isScalar() || flow.settings.selfAdvection)
      later.advance(extrapolated, q, bdf2.inertia(), bdf2.factor() * flow.dt, q);
    if (field.isScalar() && flow.solids.areMoving()) later.offsetDivergence(extrapolated, bdf2.factor() * flow.dt, q);
  });
  flow.gauges.swept.finish(flow, history.start.velocity, history.extrapolated.velocity, bdf2);
}

// The implicit terms start from q* as their guess.
void conductHeat(Smoke& flow) { solveConduction(flow, flow.history->extrapolated["temperature"], flow.history->bdf2); }

void addForces(Smoke& flow) { applyForces(flow, flow.history->bdf2.factor() * flow.dt); }

void diffuseVelocity(Smoke& flow) { solveViscosity(flow, flow.history->extrapolated.velocity, flow.history->bdf2); }

void project(Smoke& flow) { solvePressure(flow, flow.history->bdf2); }

// The step's change is what the next one extrapolates.
void remember(Smoke& flow) {
  FluxHistory& history = *flow.history;
  flow.lastSolve.residual /= history.bdf2.factor();
  history.extrapolated.forEach([&](const FieldSpec& field, Grid<2>& change) {
    recordChange(flow.pool, flow.fluid[field.name], history.start[field.name], change);
  });
  // The scheme may have been switched on in the middle of this step.
  history.lastDt = std::exchange(history.isUnderWay, false) ? flow.dt : 0;
  finishSolve(flow);
}

}  // namespace

const Stages<Smoke> kStep{
    {"sources", addSources},
    {.name = "burn", .run = burnFire, .scalar = "fuel"},
    {"advect", advect},
    {.name = "conduct", .run = conductHeat, .changes = kScalars, .when = heatDiffuses, .scalar = "temperature"},
    {"forces", addForces, kVelocity},
    {"diffuse", diffuseVelocity, kVelocity, isViscous},
    {.name = "project", .run = project, .changes = kVelocity, .afterSolve = remember},
};

// Advection is explicit, so a step is split until each part is within the CFL limit.
int substeps(Smoke& flow) {
  const float fastest = FluxAdvector(flow.work, flow.obstacles(), flow.fluid.velocity).fastest();
  const float parts = std::ceil(fastest * flow.settings.dt / flow.fluid.domain.dx / kFluxCflLimit);
  if (parts > kMostSubsteps)
    throw RunError("The flow is too fast for the flux form, which would split a step into over 1000 parts. Lower dt.");
  return parts > 1 ? static_cast<int>(parts) : 1;
}

}  // namespace eddy::flux_form
