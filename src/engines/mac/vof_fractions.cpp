// The fractions' ghosts and total, and the equations that follow from them.
#include "engines/mac/vof.hpp"
#include "numerics/distance.hpp"

namespace eddy {
namespace {

// Under a free surface, a wisp that is too thin to have a pressure and has lost touch with the rest would hang in the
// air. And a void that holds no dry cell would have a pressure, and so never close.
void removeWisps(VolumeOfFluid& flow) {
  Lease kept = flow.work.lease();
  assign(flow.pool, kept, [f = flow.fraction.reader()](const Quad& q) {
    if (!any((f[q] > 0.0F) & (f[q] < 1.0F))) return f[q];
    Float4 wettest = f[q];
    Float4 driest = f[q];
    forEachInBlock<2>(q, -1, 1, [&](const Quad& at, Index<2>) { wettest = max(wettest, f[at]); });
    forEachInBlock<2>(q, -3, 3, [&](const Quad& at, Index<2>) { driest = min(driest, f[at]); });
    return driest > VolumeOfFluid::kLeastWet ? splat(1) : where(wettest > VolumeOfFluid::kLeastWet, f[q]);
  });
  flow.fraction.swap(kept);
  fillHalo(flow.fraction, edgesOf(flow, /*isForEntering=*/false));
}

// A tap is full of its own fluid, as far as its mouth.
void holdTaps(VolumeOfFluid& flow) {
  const Obstacles<2>& solids = flow.obstacles();
  for (int tap = flow.solids.firstTap(); tap < std::ssize(flow.solids.bodies()); ++tap) {
    assign(
        flow.pool, flow.fraction,
        [&, own = splat(flow.solids.bodies()[tap].item->givesAir ? 0 : 1), f = flow.fraction.reader()](const Quad& q) {
          const Int4 isWithin =
              (solids.owner.reader()[q] == static_cast<float>(tap)) & (solids.kind.reader()[q] != 0.0F);
          return (isWithin & (~solids.hasOpenFace(q) | (solids.supply.reader()[q] < 0.0F))) ? own : f[q];
        });
  }
}

}  // namespace

// What comes in by an open side is air.
EdgeRules edgesOf(const VolumeOfFluid& flow, bool isForEntering) {
  EdgeRules rules = edgesWith(flow.fluid.domain, EdgeRule::Kind::constant,
                              {SideKind::inflow, isForEntering ? SideKind::open : SideKind::inflow});
  for (const Side side : kSides<2>) rules[side].values = (isForEntering ? flow.entering : flow.beyond)[side];
  return rules;
}

// With no air, the dry part of an inflow is a wall, so all that does come in is liquid.
void followInflows(VolumeOfFluid& flow) {
  const Domain& domain = flow.fluid.domain;
  for (const Side side : kSides<2>) {
    const int cells = domain.size<2>()[axisAlong(side)];
    for (std::vector<float>* values : {&flow.beyond[side], &flow.entering[side]}) values->assign(cells, 0);
    for (int k = 0; k < domain.sides[side].count(); ++k) {
      const SideFormulas& stretch = flow.scene->sides[side][k];
      for (int cell = domain.sides[side].begin(k, cells); stretch.liquid && cell < domain.sides[side].end(k, cells);
           ++cell) {
        const Vec4x2 middle = pointsOnSide(domain, side, splat(domain.dx * (static_cast<float>(cell) + 0.5F)));
        const float wet = flow.beyond[side][cell] = wetFractionOn(stretch, middle, forcingTime(flow), domain.dx)[0];
        flow.entering[side][cell] = flow.hasAir() ? wet : std::ceil(wet);
      }
    }
  }
}

void followSolids(VolumeOfFluid& flow) {
  flow.obstacles().any() ? flow.obstacles().computeVolumes(flow.pool, flow.volumes) : flow.volumes.fill(1);
  flow.wetting.followSolids();
}

void fillSideGhosts(VolumeOfFluid& flow) {
  fillHalo(flow.fraction, edgesOf(flow, /*isForEntering=*/false));
  flow.wetting.fillWalls(flow.fraction);
}

void fillGhosts(VolumeOfFluid& flow) {
  fillHalo(flow.fraction, edgesOf(flow, /*isForEntering=*/false));
  if (!flow.hasAir()) removeWisps(flow);
  flow.wetting.fillSolids(flow.fraction);
  holdTaps(flow);
  fillSideGhosts(flow);
}

double amountIn(const VolumeOfFluid& flow) {
  return sumOverQuads(flow.pool, flow.fraction,
                      [f = flow.fraction.reader(), v = flow.volumes.reader()](const Quad& q) { return f[q] * v[q]; });
}

// Advection keeps the total only in whole cells, and only as well as the pressure was found. What it loses goes back
// where the interface is moving, so that a drop at rest is left alone.
void restoreAmount(VolumeOfFluid& flow) {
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

void followFractions(VolumeOfFluid& flow) {
  flow.fluids.follow(flow.pool, flow.fraction, flow.hasAir() ? 0 : VolumeOfFluid::kLeastWet);
  if (!flow.hasAir()) {
    assign(flow.pool, flow.wetCells,
           [f = flow.fluids.fraction.reader()](const Quad& q) { return f[q] > 0.0F ? splat(-1) : splat(1); });
    fillHalo(flow.wetCells, neutralEdges(flow.fluid.domain));
  }
  assemble(flow);
}

void settle(VolumeOfFluid& flow) {
  fillGhosts(flow);
  flow.amount = amountIn(flow);
  followFractions(flow);
}

// Wherever the outline goes from dry to wet, the interface leaves it at the contact angle, and pulls along itself.
Twist pullOn(const VolumeOfFluid& flow, int solid, Vec2 centre) {
  const Domain& domain = flow.fluid.domain;
  const Vec2 lean = directionOf(flow.wetting.anglesOfSolids[solid]);
  Twist pull;
  const auto add = [&](const OutlinePiece& piece) {
    // A piece that lies against a side or another solid touches no fluid.
    const Vec2 ahead = (1 / domain.dx) * piece.middle + (0.9F / length(piece.normal)) * piece.normal;
    const auto isBeyond = [&](int axis) {
      return !domain.isPeriodic(axis) && !(ahead[axis] > 0 && ahead[axis] < static_cast<float>(domain.size<2>()[axis]));
    };
    if (maxOverAxes<2>(isBeyond) || flow.obstacles().isSolid(cellOf(laneOf(Confiner<2>(domain)(splat(ahead)), 0))))
      return;
    const Vec2 step = quarterTurn(piece.normal);
    const Vec4x2 ends = splat(piece.middle) + Float4{-0.5F, 0.5F} * splat(step);
    const Float4 wet =
        clamp(2.0F * Sampler(flow.fraction).at(Confiner<2>(domain)((1 / domain.dx) * ends)) - 0.5F, 0, 1);
    const float change = (wet[1] - wet[0]) / length(step);
    pull += leverOf(piece.middle - centre, change * lean.x * step + std::abs(change) * lean.y * piece.normal);
  };
  forEachOnOutline(flow.solids.bodies()[solid].shape, domain.dx / 2, std::cref(add));
  return flow.tension * pull;
}

}  // namespace eddy
