#include "engines/mac/pools.hpp"

#include <numbers>

#include "core/errors.hpp"
#include "numerics/distance.hpp"
#include "numerics/free_surface.hpp"
#include "numerics/periodic.hpp"
#include "numerics/plane.hpp"

namespace eddy {
namespace {

constexpr float kFarthest = FreeSurface<2>::kFarthest;

// A pool drawn flush with a wall has no surface there, so it is carried on through.
template <int D>
Shape throughWalls(Shape shape, const Domain& domain) {
  const bool isUpright = D == 2 ? shape.axis.y == 0 : shape.axes[kX].x == 1 && shape.axes[kY].y == 1;
  if (shape.kind != ShapeKind::box || !isUpright) return shape;
  const float beyond = 2 * kFarthest * domain.dx;
  Vec<D> place = shape.place<D>();
  Vec<D> size = withZ<D>(shape.size, shape.depth);
  for (int axis = 0; axis < D; ++axis) {
    const float end = domain.extent<D>()[axis];
    // Across a periodic side it meets itself, if it is as long as the domain.
    if (std::isinf(size[axis]) || (domain.isPeriodic(axis) && size[axis] < end - domain.dx / 2)) continue;
    const float centre = domain.isPeriodic(axis) ? end / 2 : place[axis];
    const float half = size[axis] / 2;
    const float low = centre - half < domain.dx / 2 ? -beyond : centre - half;
    const float high = centre + half > end - domain.dx / 2 ? end + beyond : centre + half;
    place[axis] = (low + high) / 2;
    size[axis] = high - low;
  }
  shape.moveTo(place);
  shape.size = flatPart(size);
  if (D == 3) shape.depth = zOf(size);
  return shape;
}

Float4 cover(Float4 level, Role role, Float4 distance) {
  return role == Role::air ? max(level, -distance) : min(level, distance);
}

// Curvature takes second differences of fractions, so they must be good to about 1e-4. Each of 64 parts is cut by a
// plane.
template <int D, class Level>
float fractionIn(Index<D> cell, const Level& levelAt) {
  constexpr int kParts = D == 2 ? 8 : 4;
  constexpr int kAll = 64;
  Float4 sum{};
  for (int part = 0; part < kAll; part += kLanes) {
    const Vec4<D> low = withZ<D>(Vec4x2{toFloat(kLaneIndex + part % kParts), toFloat(Int4{} + part / kParts % kParts)},
                                 toFloat(Int4{} + part / kParts / kParts));
    const auto at = [&](Vec<D> within) {
      return levelAt(splat(cornerOf(cell)) + 1.0F / kParts * (low + splat(within)));
    };
    Corners<D> around{};
    for (int corner = 0; corner < 1 << D; ++corner) around.values[corner] = at(cornerOf(cornerStep<D>(corner)));
    const Vec4<D> middle = splat(offsetOf<D>(Site::centre));
    const Float4 cut = fractionUnder(around.slope(middle), -around.blend(middle));
    sum += around.lowest() >= 0.0F
               ? where(around.highest() == 0.0F, where(at(offsetOf<D>(Site::centre)) < 0.0F, splat(1)))
               : (around.highest() <= 0.0F ? splat(1) : cut);
  }
  return sumOfLanes(sum) / kAll;
}

}  // namespace

template <int D>
void forEachPool(const Scene& scene, const std::function<void(const Item&, const Shape&)>& visit) {
  for (const Item& item : scene.items) {
    if (item.isPool())
      forEachPeriodicCopy<D>(scene.domain, throughWalls<D>(item.shape.atTime(0), scene.domain),
                             [&](const Shape& pool) { visit(item, pool); });
  }
}

template <int D>
void drawFirstSurface(ThreadPool& pool, const Scene& scene, Grid<D>& level) {
  const Domain& domain = scene.domain;
  level.fill(kFarthest);
  const auto draw = [&](Role role, Bounds<D> bounds, const auto& distanceAt) {
    forEachQuadIn(level, bounds, [&, phi = level.writer()](const Quad& q) {
      const Float4 distance = distanceAt(domain.dx * q.position(level.offset())) / domain.dx;
      if (any(q.inside & (distance != distance)))
        throw InputError("The formula for the initial liquid is not a number everywhere.");
      phi.set(q, cover(phi[q], role, max(distance, splat(-kFarthest))));
    });
  };
  if (scene.initialLiquid)
    draw(Role::liquid, boundsInCells<D>({}, 1, 0),
         [&](Vec4<D> points) { return -evaluate(*scene.initialLiquid, points, 0); });
  forEachPool<D>(scene, [&](const Item& item, const Shape& shape) {
    draw(item.role, boundsInCells<D>(shape, domain.dx, kFarthest),
         [&](Vec4<D> points) { return signedDistance(shape, points); });
  });
  fillHalo(pool, level, neutralEdges(domain));
}

template <int D>
void drawFirstFractions(ThreadPool& pool, const Scene& scene, Grid<D>& fraction) {
  const float dx = scene.domain.dx;
  Grid<D> level(scene.domain);
  drawFirstSurface(pool, scene, level);
  std::vector<std::pair<Role, Shape>> pools;
  forEachPool<D>(scene, [&](const Item& item, const Shape& shape) { pools.emplace_back(item.role, shape); });
  std::vector<std::pair<Role, Shape>> near;
  const auto levelAt = [&](Vec4<D> cells) {
    const Float4 depth = scene.initialLiquid ? evaluate(*scene.initialLiquid, dx * cells, 0) / dx : splat(-kFarthest);
    Float4 phi = clamp(-depth, -1e6F, 1e6F);
    for (const auto& [role, shape] : near)
      phi = cover(phi, role, max(signedDistance(shape, dx * cells) / dx, splat(-kFarthest)));
    return phi;
  };
  forEachQuadIn(fraction, boundsInCells<D>({}, 1, 0), [&, phi = level.reader()](const Quad& q) {
    // A formula need not be a distance, so a change of sign counts too.
    Int4 isCut = abs(phi[q]) < 1.0F;
    forEachInBlock<D>(q, -1, 1, [&](const Quad& at, Index<D>) { isCut |= phi[at] * phi[q] < 0.0F; });
    Float4 wet = where(phi[q] < 0.0F, splat(1));
    forEachLane(q.inside & isCut, [&](int lane) {
      near.clear();
      std::ranges::copy_if(pools, std::back_inserter(near), [&](const auto& each) {
        return signedDistance(each.second, splat(dx * centreOf(q.sample<D>(lane))))[0] < 2 * dx;
      });
      wet[lane] = fractionIn(q.sample<D>(lane), levelAt);
    });
    fraction.writer().set(q, wet);
  });
}

template <int D>
Item spoutOf(const Stroke& stroke, const Staggered<D>& flow) {
  const auto [from, to, velocity] = stroke.endsAndVelocity<D>();
  const Vec2 path = stroke.to - stroke.from;
  Item spout;
  spout.shape = {.kind = D == 2 ? ShapeKind::capsule : ShapeKind::sphere,
                 .x = Formula((stroke.from.x + stroke.to.x) / 2),
                 .y = Formula((stroke.from.y + stroke.to.y) / 2),
                 .radius = Formula(std::max(stroke.radius, flow.fluid.domain.dx)),
                 .width = Formula(D == 2 ? length(path) : 0),
                 .angle = Formula(std::atan2(path.y, path.x) * 180 / std::numbers::pi),
                 .z = Formula(zOf(from + to) / 2),
                 .depth = Formula(D == 2 ? INFINITY : 0)};
  // It leaves as if it had already fallen past the spout, or the stream would thin to nothing.
  const float startTime = flow.mac.gravity > 0 ? 2 * std::sqrt(stroke.radius / flow.mac.gravity) : 0;
  for (int axis = 0; axis < D; ++axis)
    spout.fluid.given.emplace(kComponentNames[axis], velocity[axis] + startTime * flow.gravity[axis]);
  return spout;
}

EDDY_IN_2D_AND_3D(forEachPool);
EDDY_IN_2D_AND_3D(drawFirstSurface);
EDDY_IN_2D_AND_3D(drawFirstFractions);
EDDY_IN_2D_AND_3D(spoutOf);

}  // namespace eddy
