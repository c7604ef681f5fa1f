// Taps and inflow sides give rows of particles, as often as the flow through them asks: the integral of u . n along
// the part of their outline that the liquid leaves by. That is their breadth times their speed, whatever dt is.
#include <algorithm>
#include <cmath>
#include <format>
#include <functional>

#include "engines/mac/liquid.hpp"
#include "numerics/distance.hpp"
#include "numerics/fields.hpp"
#include "numerics/near_solids.hpp"

namespace eddy {
namespace {

// In cells.
constexpr float kPieceLength = 0.25F;
constexpr float kNarrowestTap = 1.4F;
// Of the gap between two particles of a row. A perfect lattice would never buckle or break up.
constexpr float kJitter = 0.3F;

// A piece of an inlet's outline, in cells.
struct Piece {
  Vec2 middle;
  // Outwards, and as long as the part of the piece that is wet.
  Vec2 normal;
  // Of the liquid, as the piece sees it.
  Vec2 velocity;

  [[nodiscard]] float flow() const { return dot(velocity, normal); }
};

using Visit = std::function<void(const Piece&)>;

// The middle of the step gives a flow that changes in time to second order.
double midTime(const Liquid& flow) { return flow.clock.time + flow.dt / 2; }

Vec2 velocityOf(const FluidFormulas& fluid, Vec2 point, double time) {
  return perAxis<2>([&](int axis) {
    const Formula* given = fluid[axis == kX ? "u" : "v"];
    return given != nullptr ? static_cast<float>(given->at(point.x, point.y, time)) : 0;
  });
}

// Passes on a piece that has something to give, and open space before it.
void offer(const Liquid& flow, const Piece& piece, const Visit& visit) {
  if (!(piece.flow() > 1e-5F * length(piece.velocity) * length(piece.normal))) return;
  const Domain& domain = flow.fluid.domain;
  const Vec2 ahead = piece.middle + (0.9F / length(piece.normal)) * piece.normal;
  for (int axis = 0; axis < 2; ++axis) {
    const bool isInside = ahead[axis] > 0 && ahead[axis] < static_cast<float>(domain.size<2>()[axis]);
    if (!isInside && !domain.isPeriodic(axis)) return;
  }
  if (flow.surface.openFractionAt(laneOf(Confiner<2>(domain)(splat(ahead)), 0)) >= 0.5F) visit(piece);
}

void walkTap(const Liquid& flow, const Solids::Body& tap, const Visit& visit) {
  const float perLength = 1 / flow.fluid.domain.dx;
  const Shape shape = tap.item->shape.atTime(flow.time);
  const auto onPiece = [&](const OutlinePiece& piece) {
    const Vec2 velocity = velocityOf(tap.item->fluid, piece.middle, midTime(flow)) - tap.motion.velocity;
    offer(flow, {perLength * piece.middle, perLength * piece.normal, perLength * velocity}, visit);
  };
  forEachOnOutline(shape, kPieceLength / perLength, std::cref(onPiece));
}

void walkInflow(const Liquid& flow, Side side, int stretch, const Visit& visit) {
  const Domain& domain = flow.fluid.domain;
  const SideFormulas& formulas = flow.scene->sides[side][stretch];
  const int cells = domain.size<2>()[axisAlong(side)];
  for (int cell = domain.sides[side].begin(stretch, cells); cell < domain.sides[side].end(stretch, cells); ++cell) {
    const Vec4x2 points = pointsOnSide(domain, side, domain.dx * (static_cast<float>(cell) + Float4{1, 3, 5, 7} / 8));
    const Float4 wet = wetFractionOn(formulas, points, midTime(flow), kPieceLength * domain.dx);
    forEachLane(wet > 0.0F, [&](int lane) {
      const Vec2 point = laneOf(points, lane);
      const Vec2 normal = along<2>(axisOf(side), (isLow(side) ? kPieceLength : -kPieceLength) * wet[lane]);
      offer(flow, {(1 / domain.dx) * point, normal, (1 / domain.dx) * velocityOf(formulas.fluid, point, midTime(flow))},
            visit);
    });
  }
}

// It has been on its way for `age`.
void release(Liquid& flow, const FluidFormulas& fluid, const Piece& piece, float alongPiece, float age) {
  const NearSolids near(flow.obstacles());
  const Confiner<2> confine(flow.fluid.domain);
  const Vec2 place = piece.middle + alongPiece * Vec2{-piece.normal.y, piece.normal.x};
  const Vec2 justOutside = place + (0.01F / length(piece.normal)) * piece.normal;
  const std::optional<Vec2> start = near.escape(laneOf(confine(splat(justOutside)), 0));
  if (start) addParticle(flow, near.slide(*start, age * piece.velocity, Barrier::outlines), fluid, midTime(flow));
}

// A row has two particles for each cell of the stream's breadth, and each stands for an equal part of the flow. It is
// given when its middle crosses the outline. walk(visit) goes through the inlet's pieces.
template <class Walk>
void runInlet(Liquid& flow, const FluidFormulas& fluid, int number, const Walk& walk) {
  double total = 0;
  double breadth = 0;
  const auto measure = [&](const Piece& piece) {
    total += piece.flow();
    breadth += piece.flow() / length(piece.velocity);
  };
  walk(std::cref(measure));
  if (!(total > 0) || !std::isfinite(total)) return;
  const double inRow = std::max(std::round(2 * breadth), 1.0);
  double& owed = flow.owed[number];
  owed = std::min<double>(owed + Particles::kPerCell * total * flow.dt, flow.particles.capacity());
  for (int row = 0; owed >= inRow / 2; owed -= inRow, ++row) {
    const Random random = flow.random().branch(number).branch(row);
    const double late = owed - inRow / 2;
    int next = 0;
    double passed = 0;
    const auto give = [&](const Piece& piece) {
      for (; next < inRow; ++next) {
        const double due = (next + 0.5 + kJitter * (random.uniform(next) - 0.5)) / inRow * total - passed;
        if (due > piece.flow()) break;
        release(flow, fluid, piece, static_cast<float>(due / piece.flow() - 0.5),
                static_cast<float>(std::min<double>(late / Particles::kPerCell / total, flow.dt)));
      }
      passed += piece.flow();
    };
    walk(std::cref(give));
  }
}

std::span<const Solids::Body> tapsOf(const Liquid& flow) {
  return flow.solids.bodies().subspan(flow.solids.firstTap());
}

// Sets the cells in and beside a tap to change(their value, their distance from it).
template <class Change>
void includeTaps(const Liquid& flow, Grid<2>& cells, const Change& change) {
  if (tapsOf(flow).empty()) return;
  assign(flow.pool, cells,
         [=, first = static_cast<float>(flow.solids.firstTap()), owner = flow.obstacles().owner.reader(),
          distance = flow.obstacles().distance.reader(), values = cells.reader()](const Quad& q) {
           return owner[q] >= first ? change(values[q], distance[q]) : values[q];
         });
}

}  // namespace

void adoptInlets(Liquid& flow) {
  std::size_t inlets = tapsOf(flow).size();
  for (const std::vector<SideFormulas>& side : flow.scene->sides) inlets += side.size();
  flow.owed.resize(inlets);
  if (flow.scene->hasInlet()) makeRoomForFullTank(flow);
}

void runInlets(Liquid& flow) {
  int number = 0;
  for (const Side side : kSides<2>) {
    for (int stretch = 0; stretch < flow.fluid.domain.sides[side].count(); ++stretch, ++number) {
      const SideFormulas& formulas = flow.scene->sides[side][stretch];
      if (formulas.liquid)
        runInlet(flow, formulas.fluid, number, [&](const Visit& visit) { walkInflow(flow, side, stretch, visit); });
    }
  }
  for (const Solids::Body& tap : tapsOf(flow))
    runInlet(flow, tap.item->fluid, number++, [&](const Visit& visit) { walkTap(flow, tap, visit); });
}

void findLevelWithTaps(const Liquid& flow, Grid<2>& level) {
  copy(flow.pool, flow.surface.level, level);
  includeTaps(flow, level, [](Float4 phi, Float4 distance) { return min(phi, distance); });
}

void findOccupancy(const Liquid& flow, Grid<2>& occupancy) {
  flow.surface.computeOccupancy(occupancy);
  includeTaps(flow, occupancy, [](Float4 outside, Float4 distance) { return outside + clamp(0.5F - distance, 0, 1); });
}

std::string inletNotice(const Liquid& flow) {
  for (const Side side : kSides<2>) {
    for (int stretch = 0; stretch < flow.fluid.domain.sides[side].count(); ++stretch) {
      const SideFormulas& formulas = flow.scene->sides[side][stretch];
      if (flow.fluid.domain.sides[side][stretch] == SideKind::inflow && !formulas.liquid)
        return std::format(R"(The inflow on the {} brings no liquid. Give it a depth, as in "liquid": "0.3 - y".)",
                           kSideNames[side]);
    }
  }
  for (const Solids::Body& tap : tapsOf(flow)) {
    float breadth = 0;
    walkTap(flow, tap, [&](const Piece& piece) { breadth += piece.flow() / length(piece.velocity); });
    if (breadth > 0 && breadth < kNarrowestTap)
      return std::format(
          "A tap's stream is only {:.2g} cells broad, so it falls as spray. Widen the tap, or raise the resolution.",
          breadth);
    if (breadth == 0 && !tap.item->variesInTime())
      return "A tap gives nothing. Give it a velocity, u or v, that leads out of it into open space.";
  }
  return "";
}

}  // namespace eddy
