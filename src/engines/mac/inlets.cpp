// Taps and inflow sides give particles as fast as the flow through them asks: the integral of u . n along
// the part of their outline that the liquid leaves by. That is their breadth times their speed, whatever dt is.
#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <numbers>

#include "engines/mac/liquid.hpp"
#include "engines/mac/liquid_picture.hpp"
#include "numerics/distance.hpp"
#include "numerics/fields.hpp"
#include "numerics/near_solids.hpp"

namespace eddy {
namespace {

// In cells.
constexpr float kPieceLength = 0.25F;
constexpr float kNarrowestTap = 1.4F;

// The middle of the step gives a flow that changes in time to second order.
double midTime(const Liquid& flow) { return flow.clock.time + flow.dt / 2; }

Vec2 velocityOf(const FluidFormulas& fluid, Vec2 point, double time) {
  return perAxis<2>([&](int axis) {
    const Formula* given = fluid[axis == kX ? "u" : "v"];
    return given != nullptr ? static_cast<float>(given->at(point.x, point.y, time)) : 0;
  });
}

// Keeps a piece that has something to give, and open space before it.
void offer(Liquid& flow, InletPiece piece) {
  if (!(piece.flow() > 1e-5F * length(piece.velocity) * length(piece.normal))) return;
  const Domain& domain = flow.fluid.domain;
  const Vec2 ahead = piece.middle + (0.9F / length(piece.normal)) * piece.normal;
  for (int axis = 0; axis < 2; ++axis) {
    const bool isInside = ahead[axis] > 0 && ahead[axis] < static_cast<float>(domain.size<2>()[axis]);
    if (!isInside && !domain.isPeriodic(axis)) return;
  }
  if (flow.surface.openFractionAt(laneOf(Confiner<2>(domain)(splat(ahead)), 0)) < 0.5F) return;
  piece.flowSoFar = piece.flow() + (flow.pieces.empty() ? 0 : flow.pieces.back().flowSoFar);
  flow.pieces.push_back(piece);
}

void findPieces(Liquid& flow, const Solid<2>& tap) {
  flow.pieces.clear();
  if (tap.item->givesAir) return;
  const float perLength = 1 / flow.fluid.domain.dx;
  const Shape shape = tap.item->shape.atTime(flow.time);
  const auto onPiece = [&](const OutlinePiece& piece) {
    // Where two taps share a mouth, it is the first one's.
    const Vec4x2 within = splat(piece.middle - (0.05F / perLength / length(piece.normal)) * piece.normal);
    for (const Solid<2>* other = &flow.solids.bodies()[flow.solids.firstTap()]; other != &tap; ++other) {
      if (signedDistance(other->shape, within)[0] < 0) return;
    }
    const Vec2 velocity = velocityOf(tap.item->fluid, piece.middle, midTime(flow)) - tap.motion.velocity;
    offer(flow, {perLength * piece.middle, perLength * piece.normal, perLength * velocity});
  };
  forEachOnOutline(shape, kPieceLength / perLength, std::cref(onPiece));
}

void findPieces(Liquid& flow, Side side, int stretch) {
  flow.pieces.clear();
  const Domain& domain = flow.fluid.domain;
  const SideFormulas& formulas = flow.scene->sides[side][stretch];
  const int cells = domain.size<2>()[axisAlong(side)];
  for (int cell = domain.sides[side].begin(stretch, cells); cell < domain.sides[side].end(stretch, cells); ++cell) {
    const Vec4x2 points = pointsOnSide(domain, side, domain.dx * (static_cast<float>(cell) + Float4{1, 3, 5, 7} / 8));
    const Float4 wet = wetFractionOn(formulas, points, midTime(flow), kPieceLength * domain.dx);
    forEachLane(wet > 0.0F, [&](int lane) {
      const Vec2 point = laneOf(points, lane);
      const Vec2 normal = along<2>(axisOf(side), (isLow(side) ? kPieceLength : -kPieceLength) * wet[lane]);
      offer(flow,
            {(1 / domain.dx) * point, normal, (1 / domain.dx) * velocityOf(formulas.fluid, point, midTime(flow))});
    });
  }
}

// It has been on its way for `age`.
void release(Liquid& flow, const FluidFormulas& fluid, const InletPiece& piece, float alongPiece, float age) {
  const NearSolids near(flow.obstacles());
  const Confiner<2> confine(flow.fluid.domain);
  const Vec2 place = piece.middle + alongPiece * quarterTurn(piece.normal);
  const Vec2 justOutside = place + (0.01F / length(piece.normal)) * piece.normal;
  const std::optional<Vec2> start = near.escape(laneOf(confine(splat(justOutside)), 0));
  if (start) addParticle(flow, near.slide(*start, age * piece.velocity, Barrier::outlines), fluid, midTime(flow));
}

// Particles leave one by one, each a golden section further through the flow than the last. That lattice stays even
// however far a falling stream is drawn out, where rows would part.
void giveParticles(Liquid& flow, const FluidFormulas& fluid, double& given) {
  const double total = flow.pieces.empty() ? 0 : flow.pieces.back().flowSoFar;
  if (!(total > 0) || !std::isfinite(total)) return;
  const double first = std::floor(given + 0.5);
  const double count = std::min<double>(Particles::kPerCell * total * flow.dt, flow.particles.capacity());
  given += count;
  for (auto k = static_cast<std::int64_t>(first); static_cast<double>(k) + 0.5 <= given; ++k) {
    const double middle = static_cast<double>(k) + 0.5;
    const double across = total * std::fmod(middle * std::numbers::phi, 1.0);
    const InletPiece& piece = *std::ranges::lower_bound(flow.pieces, across, {}, &InletPiece::flowSoFar);
    release(flow, fluid, piece, static_cast<float>(0.5 - (piece.flowSoFar - across) / piece.flow()),
            static_cast<float>((given - middle) / count) * flow.dt);
  }
}

}  // namespace

void adoptInlets(Liquid& flow) {
  std::size_t inlets = flow.solids.taps().size();
  for (const std::vector<SideFormulas>& side : flow.scene->sides) inlets += side.size();
  flow.given.resize(inlets);
  if (!flow.scene->hasInlet()) return;
  makeRoomForFullTank(flow);
  flow.pieces.reserve(static_cast<std::size_t>(2 / kPieceLength) * (flow.fluid.domain.nx + flow.fluid.domain.ny));
}

void runInlets(Liquid& flow) {
  int number = 0;
  for (const Side side : kSides<2>) {
    for (int stretch = 0; stretch < flow.fluid.domain.sides[side].count(); ++stretch, ++number) {
      const SideFormulas& formulas = flow.scene->sides[side][stretch];
      if (!formulas.liquid) continue;
      findPieces(flow, side, stretch);
      giveParticles(flow, formulas.fluid, flow.given[number]);
    }
  }
  for (const Solid<2>& tap : flow.solids.taps()) {
    findPieces(flow, tap);
    giveParticles(flow, tap.item->fluid, flow.given[number++]);
  }
}

void addTaps(const Liquid& flow, Grid<2>& occupancy) {
  includeTaps(flow, occupancy, [](Float4 outside, Float4 distance) { return outside + clamp(0.5F - distance, 0, 1); });
}

std::string inletNotice(Liquid& flow) {
  for (const Solid<2>& tap : flow.solids.taps()) {
    float breadth = 0;
    findPieces(flow, tap);
    for (const InletPiece& piece : flow.pieces) breadth += piece.flow() / length(piece.velocity);
    if (breadth > 0 && breadth < kNarrowestTap)
      return std::format(
          "A tap's stream is only {:.2g} cells broad, so it falls as spray. Widen the tap, or raise the resolution.",
          breadth);
    if (breadth == 0 && !tap.item->givesAir && !tap.item->variesInTime())
      return "A tap gives nothing. Give it an area, and a velocity, u or v, that leads out of it into open space.";
  }
  return "";
}

}  // namespace eddy
