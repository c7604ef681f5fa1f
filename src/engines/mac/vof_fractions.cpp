// The fractions' ghosts and total, and the equations that follow from them.
#include "engines/mac/vof.hpp"
#include "numerics/distance.hpp"

namespace eddy {
namespace {

// Under a free surface, a wisp that is too thin to have a pressure and has lost touch with the rest would hang in the
// air. And a void that holds no dry cell would have a pressure, and so never close.
template <int D>
void removeWisps(VolumeOfFluid<D>& flow) {
  Lease kept = flow.work.lease();
  assign(flow.pool, kept, [f = flow.fraction.reader()](const Quad& q) {
    if (!any((f[q] > 0.0F) & (f[q] < 1.0F))) return f[q];
    Float4 wettest = f[q];
    Float4 driest = f[q];
    forEachInBlock<D>(q, -1, 1, [&](const Quad& at, Index<D>) { wettest = max(wettest, f[at]); });
    forEachInBlock<D>(q, -3, 3, [&](const Quad& at, Index<D>) { driest = min(driest, f[at]); });
    return driest > VolumeOfFluid<D>::kLeastWet ? splat(1) : where(wettest > VolumeOfFluid<D>::kLeastWet, f[q]);
  });
  flow.fraction.swap(kept);
  fillHalo(flow.pool, flow.fraction, edgesOf(flow, /*isForEntering=*/false));
}

// A tap is full of its own fluid, as far as its mouth.
template <int D>
void holdTaps(VolumeOfFluid<D>& flow) {
  const Obstacles<D>& solids = flow.obstacles();
  for (int tap = flow.solids.firstTap(); tap < std::ssize(flow.solids.bodies()); ++tap) {
    assign(
        flow.pool, flow.fraction,
        [&, own = splat(flow.solids.bodies()[tap].item->givesAir ? 0 : 1), f = flow.fraction.reader()](const Quad& q) {
          const Int4 isWithin =
              (solids.owner.reader()[q] == static_cast<float>(tap)) & (solids.kind.reader()[q] != 0.0F);
          // A narrow tap has no closed cell, and its mouth may lie in the next one.
          const GridReader supply = solids.supply.reader();
          const Float4 given = maxOverAxes<D>(
              [&](int axis) { return -min(supply[q], min(supply[q.previous(axis)], supply[q.next(axis)])); });
          return (isWithin & (~solids.hasOpenFace(q) | (given > 0.0F))) ? own : f[q];
        });
  }
}

}  // namespace

// What comes in by an open side is air.
template <int D>
EdgeRules edgesOf(const VolumeOfFluid<D>& flow, bool isForEntering) {
  EdgeRules rules = edgesWith(flow.fluid.domain, EdgeRule::Kind::constant,
                              {SideKind::inflow, isForEntering ? SideKind::open : SideKind::inflow});
  for (const Side side : kSides<D>) rules[side].values = (isForEntering ? flow.entering : flow.beyond)[side];
  return rules;
}

// With no air, the dry part of an inflow is a wall, so all that does come in is liquid.
template <int D>
void followInflows(VolumeOfFluid<D>& flow) {
  const Domain& domain = flow.fluid.domain;
  for (const Side side : kSides<D>) {
    const int cells = countOnSide(domain.size<D>(), side);
    for (std::vector<float>* values : {&flow.beyond[side], &flow.entering[side]}) values->assign(cells, 0);
    for (int k = 0; k < domain.sides[side].count(); ++k) {
      const SideFormulas& stretch = flow.scene->sides[side][k];
      if (!stretch.liquid) continue;
      forEachOnStretch<D>(domain, side, k, [&](Index<D> cell) {
        const Vec3 centre = domain.dx * inSpace(centreOf(cell));
        const Vec4<D> middle =
            pointsOnSide<D>(domain, side, splat(centre[axisAlong(side)]), centre[secondAxisAlong(side)]);
        const int place = placeOnSide(domain.size<D>(), side, cell);
        const float wet = flow.beyond[side][place] = wetFractionOn(stretch, middle, forcingTime(flow), domain.dx)[0];
        flow.entering[side][place] = flow.hasAir() ? wet : std::ceil(wet);
      });
    }
  }
}

template <int D>
void followSolids(VolumeOfFluid<D>& flow) {
  flow.obstacles().any() ? flow.obstacles().computeVolumes(flow.pool, flow.volumes) : flow.volumes.fill(1);
  flow.wetting.followSolids();
}

template <int D>
void fillSideGhosts(VolumeOfFluid<D>& flow) {
  fillHalo(flow.pool, flow.fraction, edgesOf(flow, /*isForEntering=*/false));
  flow.wetting.fillWalls(flow.fraction);
}

template <int D>
void fillGhosts(VolumeOfFluid<D>& flow) {
  fillHalo(flow.pool, flow.fraction, edgesOf(flow, /*isForEntering=*/false));
  if (!flow.hasAir()) removeWisps(flow);
  flow.wetting.fillSolids(flow.fraction);
  holdTaps(flow);
  fillSideGhosts(flow);
}

template <int D>
double amountIn(const VolumeOfFluid<D>& flow) {
  return sumOverQuads(flow.pool, flow.fraction,
                      [f = flow.fraction.reader(), v = flow.volumes.reader()](const Quad& q) { return f[q] * v[q]; });
}

template <int D>
void computeOccupancy(const VolumeOfFluid<D>& flow, Grid<D>& occupancy) {
  assign(flow.pool, occupancy,
         [f = flow.fraction.reader(), v = flow.volumes.reader()](const Quad& q) { return f[q] * v[q]; });
}

// Advection keeps the total only in whole cells, and only as well as the pressure was found. What it loses goes back
// where the interface is moving, so that a drop at rest is left alone.
template <int D>
void restoreAmount(VolumeOfFluid<D>& flow) {
  constexpr double kLargestGain = 2;
  Lease room = flow.work.lease();
  const double total = sumOverQuads(
      flow.pool, room,
      [cellsPerSpeed = flow.dt / flow.fluid.domain.dx, u = readersAt(flow.fluid.velocity, Site::centre),
       f = flow.fraction.reader(), v = flow.volumes.reader(), out = room.writer()](const Quad& q) {
        const Float4 mixed = where(v[q] >= 0.5F, f[q] * (1.0F - f[q]));
        out.set(q, any(mixed > 0.0F) ? mixed * min(cellsPerSpeed * largestPart(vectorsAt(u, q)), splat(0.5F)) : mixed);
        return out[q] * v[q];
      });
  // A float cannot hold a smaller change.
  const double lost = flow.amount - amountIn(flow);
  if (!(total > 0) || std::abs(lost) < 1e-6 * flow.amount) return;
  addScaled(flow.pool, flow.fraction, static_cast<float>(std::clamp(lost / total, -kLargestGain, kLargestGain)), room);
  fillSideGhosts(flow);
}

template <int D>
void followFractions(VolumeOfFluid<D>& flow) {
  flow.fluids.follow(flow.pool, flow.fraction, flow.hasAir() ? 0 : VolumeOfFluid<D>::kLeastWet);
  if (!flow.hasAir()) {
    assign(flow.pool, flow.wetCells,
           [f = flow.fluids.fraction.reader()](const Quad& q) { return f[q] > 0.0F ? splat(-1) : splat(1); });
    fillHalo(flow.pool, flow.wetCells, neutralEdges(flow.fluid.domain));
  }
  assemble(flow);
}

template <int D>
void settle(VolumeOfFluid<D>& flow) {
  fillGhosts(flow);
  flow.amount = amountIn(flow);
  followFractions(flow);
}

EDDY_IN_2D_AND_3D(edgesOf);
EDDY_IN_2D_AND_3D(followInflows);
EDDY_IN_2D_AND_3D(followSolids);
EDDY_IN_2D_AND_3D(fillSideGhosts);
EDDY_IN_2D_AND_3D(fillGhosts);
EDDY_IN_2D_AND_3D(amountIn);
EDDY_IN_2D_AND_3D(computeOccupancy);
EDDY_IN_2D_AND_3D(restoreAmount);
EDDY_IN_2D_AND_3D(followFractions);
EDDY_OVERLOAD_IN_2D_AND_3D(void, settle, VolumeOfFluid);

}  // namespace eddy
