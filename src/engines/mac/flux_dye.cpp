// Dye in the flux form. It has no past to extrapolate, and its total must be kept while solids sweep through it.
#include "engines/covered_dye.hpp"
#include "engines/mac/smoke.hpp"
#include "numerics/fields.hpp"

namespace eddy::flux_form {
namespace {

// Heun's method: an Euler step with the present flow, then one with the later flow, and their mean with the start.
// Neither step makes a new extreme, so the mean makes none.
// It returns what it has added beside moving solids.
template <int D>
double advectDye(Smoke<D>& flow, const FluxAdvector<D>& later, Grid<D>& dye, const EdgeRules& edges) {
  const bool solidsMove = flow.solids.areMoving();
  Lease predicted = flow.work.lease();
  const FluxAdvector present(flow.work, flow.obstacles(), flow.fluid.velocity);
  present.advance(dye, dye, 0, flow.dt, predicted);
  const double added = solidsMove ? present.offsetDivergence(dye, flow.dt, predicted) : 0;
  fillHalo(flow.pool, predicted, edges);
  later.advance(predicted, dye, 0.5F, flow.dt / 2, dye);
  return added / 2 + (solidsMove ? later.offsetDivergence(predicted, flow.dt / 2, dye) : 0);
}

}  // namespace

// The faces and cells that a solid covers and uncovers take momentum and dye with them, which must be accounted for.
template <int D>
void sweepSolids(Smoke<D>& flow) {
  FluxHistory<D>& history = *flow.history;
  const auto addTotals = [&](double sign) {
    for (int row = 0; const auto& dye : flow.fluid.carriedAs(Transport::dye))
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

// A moving solid carries dye as the fluid does, which keeps an even density even. What it gains in that way goes back
// to the fluid, which keeps the total.
template <int D>
void advectDyes(Smoke<D>& flow, const FluxAdvector<D>& later) {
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
    fillHalo(flow.pool, dye, edges);
    const auto inSolids = [&] { return sumOf(flow.pool, dye) - totalOf(flow, dye); };
    const double held = inSolids();
    const double added = advectDye(flow, later, dye, edges);
    fillHalo(flow.pool, dye, neutralEdges(flow.fluid.domain));
    const double carriedIntoSolids = inSolids() - held;
    returnDye(flow, dye, taken + carriedIntoSolids - added);
  }
}

EDDY_IN_2D_AND_3D(sweepSolids);
EDDY_IN_2D_AND_3D(advectDyes);

}  // namespace eddy::flux_form
