#include "engines/mac/pools.hpp"

#include <numbers>

#include "core/errors.hpp"
#include "numerics/distance.hpp"
#include "numerics/free_surface.hpp"
#include "numerics/plane.hpp"

namespace eddy {
namespace {

constexpr float kFarthest = FreeSurface::kFarthest;

// A pool drawn flush with a wall has no surface there, so it is carried on through.
Shape throughWalls(Shape shape, const Domain& domain) {
  if (shape.kind != ShapeKind::box || shape.axis.y != 0) return shape;
  const float beyond = 2 * kFarthest * domain.dx;
  for (int axis = 0; axis < 2; ++axis) {
    const float end = static_cast<float>(domain.size<2>()[axis]) * domain.dx;
    // Across a periodic side it meets itself, if it is as long as the domain.
    if (domain.isPeriodic(axis) && shape.size[axis] < end - domain.dx / 2) continue;
    const float centre = domain.isPeriodic(axis) ? end / 2 : shape.centre[axis];
    const float half = shape.size[axis] / 2;
    const float low = centre - half < domain.dx / 2 ? -beyond : centre - half;
    const float high = centre + half > end - domain.dx / 2 ? end + beyond : centre + half;
    shape.centre[axis] = (low + high) / 2;
    shape.size[axis] = high - low;
  }
  return shape;
}

Float4 cover(Float4 level, Role role, Float4 distance) {
  return role == Role::air ? max(level, -distance) : min(level, distance);
}

// Curvature takes second differences of fractions, so they must be good to about 1e-4. Each of 64 parts is cut by a
// plane.
template <class Level>
float fractionIn(Index<2> cell, const Level& levelAt) {
  constexpr int kParts = 8;
  Float4 sum{};
  for (int part = 0; part < kParts * kParts; part += kLanes) {
    const Vec4x2 low{toFloat(kLaneIndex + part % kParts), toFloat(Int4{} + part / kParts)};
    const auto at = [&](float right, float up) {
      return levelAt(splat(cornerOf(cell)) + 1.0F / kParts * (low + splat(Vec2{right, up})));
    };
    const Corners<2> around{{at(0, 0), at(1, 0), at(0, 1), at(1, 1)}};
    const Vec4x2 middle = splat(offsetOf<2>(Site::centre));
    const Float4 cut = fractionUnder(around.slope(middle), -around.blend(middle));
    sum += around.lowest() >= 0.0F ? where(around.highest() == 0.0F, where(at(0.5F, 0.5F) < 0.0F, splat(1)))
                                   : (around.highest() <= 0.0F ? splat(1) : cut);
  }
  return sumOfLanes(sum) / (kParts * kParts);
}

}  // namespace

void forEachPool(const Scene& scene, const std::function<void(const Item&, const Shape&)>& visit) {
  for (const Item& item : scene.items) {
    if (item.isPool())
      forEachPeriodicCopy(scene.domain, throughWalls(item.shape.atTime(0), scene.domain),
                          [&](const Shape& pool) { visit(item, pool); });
  }
}

void drawFirstSurface(const Scene& scene, Grid<2>& level) {
  const Domain& domain = scene.domain;
  level.fill(kFarthest);
  const auto draw = [&](Role role, Bounds<2> bounds, const auto& distanceAt) {
    forEachQuadIn(level, bounds, [&, phi = level.writer()](const Quad& q) {
      const Float4 distance = distanceAt(domain.dx * q.position(level.offset())) / domain.dx;
      if (any(q.inside & (distance != distance)))
        throw InputError("The formula for the initial liquid is not a number everywhere.");
      phi.set(q, cover(phi[q], role, max(distance, splat(-kFarthest))));
    });
  };
  if (scene.initialLiquid)
    draw(Role::liquid, boundsInCells({}, 1, 0),
         [&](Vec4x2 points) { return -evaluate(*scene.initialLiquid, points, 0); });
  forEachPool(scene, [&](const Item& item, const Shape& pool) {
    draw(item.role, boundsInCells(pool, domain.dx, kFarthest),
         [&](Vec4x2 points) { return signedDistance(pool, points); });
  });
  fillHalo(level, neutralEdges(domain));
}

void drawFirstFractions(const Scene& scene, Grid<2>& fraction) {
  const float dx = scene.domain.dx;
  Grid<2> level(scene.domain);
  drawFirstSurface(scene, level);
  std::vector<std::pair<Role, Shape>> pools;
  forEachPool(scene, [&](const Item& item, const Shape& pool) { pools.emplace_back(item.role, pool); });
  std::vector<std::pair<Role, Shape>> near;
  const auto levelAt = [&](Vec4x2 cells) {
    const Float4 depth = scene.initialLiquid ? evaluate(*scene.initialLiquid, dx * cells, 0) / dx : splat(-kFarthest);
    Float4 phi = clamp(-depth, -1e6F, 1e6F);
    for (const auto& [role, pool] : near)
      phi = cover(phi, role, max(signedDistance(pool, dx * cells) / dx, splat(-kFarthest)));
    return phi;
  };
  forEachQuadIn(fraction, boundsInCells({}, 1, 0), [&, phi = level.reader()](const Quad& q) {
    // A formula need not be a distance, so a change of sign counts too.
    Int4 isCut = abs(phi[q]) < 1.0F;
    forEachInBlock<2>(q, -1, 1, [&](const Quad& at, Index<2>) { isCut |= phi[at] * phi[q] < 0.0F; });
    Float4 wet = where(phi[q] < 0.0F, splat(1));
    forEachLane(q.inside & isCut, [&](int lane) {
      near.clear();
      std::ranges::copy_if(pools, std::back_inserter(near), [&](const auto& pool) {
        return signedDistance(pool.second, splat(dx * centreOf(q.sample<2>(lane))))[0] < 2 * dx;
      });
      wet[lane] = fractionIn(q.sample<2>(lane), levelAt);
    });
    fraction.writer().set(q, wet);
  });
}

Item spoutOf(const Stroke& stroke, const Staggered<2>& flow) {
  const Vec2 path = stroke.to - stroke.from;
  Item spout;
  spout.shape = {.kind = ShapeKind::capsule,
                 .x = Formula((stroke.from.x + stroke.to.x) / 2),
                 .y = Formula((stroke.from.y + stroke.to.y) / 2),
                 .radius = Formula(std::max(stroke.radius, flow.fluid.domain.dx)),
                 .width = Formula(length(path)),
                 .angle = Formula(std::atan2(path.y, path.x) * 180 / std::numbers::pi)};
  // It leaves as if it had already fallen past the spout, or the stream would thin to nothing.
  const float startTime = flow.mac.gravity > 0 ? 2 * std::sqrt(stroke.radius / flow.mac.gravity) : 0;
  spout.fluid.given["u"] = Formula(stroke.velocity.x + startTime * flow.gravity.x);
  spout.fluid.given["v"] = Formula(stroke.velocity.y + startTime * flow.gravity.y);
  return spout;
}

}  // namespace eddy
