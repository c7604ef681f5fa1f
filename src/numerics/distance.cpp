#include "numerics/distance.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

#include "numerics/mesh_distance.hpp"

namespace eddy {
namespace {

constexpr float kFar = 1e15F;

// Of a point that is this far beyond each of two faces that meet at a right angle.
Float4 distanceToCorner(Vec4x2 beyond) {
  const Float4 outside = sqrt(lengthSquared(Vec4x2{max(beyond.x, Float4{}), max(beyond.y, Float4{})}));
  return outside + min(max(beyond.x, beyond.y), Float4{});
}

Float4 distanceSquaredToSegment(Vec4x2 from, Vec2 edge) {
  const Float4 along = clamp((from.x * edge.x + from.y * edge.y) / dot(edge, edge), 0, 1);
  return lengthSquared(Vec4x2{from.x - along * edge.x, from.y - along * edge.y});
}

// To the nearest edge. A point is inside if a ray from it to the right crosses an odd number of edges.
Float4 distanceToPolygon(Vec4x2 local, std::span<const LineSegment> edges) {
  Float4 nearest = splat(kFar);
  Int4 inside{};
  for (const auto& [start, end] : edges) {
    const Vec2 edge = end - start;
    const Vec4x2 from{local.x - start.x, local.y - start.y};
    nearest = min(nearest, distanceSquaredToSegment(from, edge));
    const Int4 spansRow = (local.y >= start.y) ^ (local.y >= end.y);
    inside ^= spansRow & ((edge.x * from.y - edge.y * from.x) * edge.y > 0.0F);
  }
  return inside ? -sqrt(nearest) : sqrt(nearest);
}

// Every flat shape is a box or a polygon, rounded by its radius: a disc is a rounded point and a capsule a rounded
// line.
Float4 distanceToOutline(const Shape& shape, Vec4x2 local) {
  if (shape.edges.empty())
    return distanceToCorner({abs(local.x) - shape.size.x / 2, abs(local.y) - shape.size.y / 2}) - shape.radius;
  Float4 toRibs = splat(kFar);
  for (const auto& [start, end] : shape.ribs)
    toRibs = min(toRibs, distanceSquaredToSegment(local - splat(start), end - start));
  return min(distanceToPolygon(local, shape.edges) - shape.radius, sqrt(toRibs) - shape.ribRadius);
}

// Twice the area over the perimeter: the width, for a long strip.
float meanThickness(std::span<const LineSegment> edges) {
  float perimeter = 0;
  for (const auto& [start, end] : edges) perimeter += length(end - start);
  return perimeter > 0 ? std::abs(twiceAreaOf(edges)) / perimeter : 0;
}

}  // namespace

Float4 signedDistance(const Shape& shape, Vec4x2 points) {
  if (shape.kind == ShapeKind::everywhere) return splat(-kFar);
  const Vec4x2 from{points.x - shape.centre.x, points.y - shape.centre.y};
  return distanceToOutline(
      shape, {from.x * shape.axis.x + from.y * shape.axis.y, from.y * shape.axis.x - from.x * shape.axis.y});
}

Float4 signedDistance(const Shape& shape, Vec4x3 points) {
  if (shape.kind == ShapeKind::everywhere) return splat(-kFar);
  const Vec4x3 local = shape.axes.fromScene(points - splat(shape.place<3>()));
  if (shape.kind == ShapeKind::sphere) return sqrt(lengthSquared(local)) - shape.radius;
  if (shape.kind == ShapeKind::mesh) {
    const float scale = std::max(shape.size.x, 1e-12F);
    return scale * distanceToMesh(*shape.mesh, (1 / scale) * local);
  }
  const Float4 toOutline = distanceToOutline(shape, flatPart(local));
  return std::isinf(shape.depth) ? toOutline : distanceToCorner({toOutline, abs(local.z) - shape.depth / 2});
}

template <int D>
Bounds<D> boundsInCells(const Shape& shape, float dx, float margin) {
  if (shape.kind == ShapeKind::everywhere)
    return {withZ<D>(Vec2{-kFar, -kFar}, -kFar), withZ<D>(Vec2{kFar, kFar}, kFar)};
  Vec2 half = 0.5F * shape.size;
  for (const auto& [start, corner] : shape.edges)
    half = {std::max(half.x, std::abs(corner.x)), std::max(half.y, std::abs(corner.y))};
  const float rim = std::max(shape.radius, shape.ribRadius) + margin * dx;
  const Vec2 turn{std::abs(shape.axis.x), std::abs(shape.axis.y)};
  const Vec3 block =
      shape.mesh != nullptr ? half.x * shape.mesh->size : withZ<3>(half, std::min(shape.depth / 2, kFar));
  const Vec<D> reach = perAxis<D>([&](int axis) {
    if (D == 2) return dot(axis == kX ? turn : Vec2{turn.y, turn.x}, half) + rim;
    return sumOverAxes<3>([&](int own) { return std::abs(shape.axes[own][axis]) * block[own]; }) + rim;
  });
  return {(1 / dx) * (shape.place<D>() - reach), (1 / dx) * (shape.place<D>() + reach)};
}

template <int D>
Bounds<D> tightBoundsOf(const Shape& upright) {
  Bounds<D> box = boundsInCells<D>(upright, 1, 0);
  for (int axis = 0; axis < 2 && !upright.edges.empty(); ++axis) {
    const auto [low, high] =
        std::ranges::minmax(upright.edges, {}, [=](const LineSegment& edge) { return edge.to[axis]; });
    box.low[axis] = low.to[axis];
    box.high[axis] = high.to[axis];
  }
  if (D == 3 && upright.kind != ShapeKind::sphere && upright.kind != ShapeKind::mesh) {
    box.low[D - 1] = -upright.depth / 2;
    box.high[D - 1] = upright.depth / 2;
  }
  return box;
}

EDDY_IN_2D_AND_3D(boundsInCells);
EDDY_IN_2D_AND_3D(tightBoundsOf);

bool hasSameOutline(const Shape& a, const Shape& b) {
  const auto isSame = [](const LineSegment& one, const LineSegment& other) { return length(one.to - other.to) == 0; };
  return a.kind == b.kind && a.depth == b.depth && a.mesh == b.mesh && a.radius == b.radius &&
         length(a.size - b.size) == 0 && std::ranges::equal(a.edges, b.edges, isSame);
}

Shape cutToDomain(Shape shape, const Domain& domain) {
  if (domain.dimensions() == 2 || !std::isinf(shape.depth)) return shape;
  const bool isUpright = std::abs(shape.axes[kZ].z) > 0.99999F;
  shape.depth = isUpright ? domain.extent<3>().z : 2 * length(domain.extent<3>());
  if (isUpright) shape.z = shape.depth / 2;
  return shape;
}

// Each ray of a bundle counts as far as the shape covers it, which its least distance tells.
double frontalAreaOf(const Shape& shape, const Domain& domain, int axis) {
  constexpr int kRays = 128;
  constexpr int kSteps = 65;
  const Bounds<3> bounds = boundsInCells<3>(shape, 1, 0);
  const Vec3 margin = (1.0F / kRays) * (bounds.high - bounds.low);
  // What crosses a periodic side comes in again, up to the whole period.
  const Vec3 low = perAxis<3>([&](int each) {
    return std::max(bounds.low[each] - margin[each], domain.isPeriodic(each) ? -domain.extent<3>()[each] : 0);
  });
  const Vec3 span = perAxis<3>([&](int each) {
    const float end = domain.extent<3>()[each] + (domain.isPeriodic(each) ? low[each] : 0);
    return std::max(std::min(bounds.high[each] + margin[each], end) - low[each], 0.0F);
  });
  const int a = (axis + 1) % 3;
  const int b = (axis + 2) % 3;
  double covered = 0;
  for (int first = 0; first < kRays * kRays; first += kLanes) {
    Vec4x3 points;
    points[a] = low[a] + (toFloat((kLaneIndex + first) % kRays) + 0.5F) * span[a] / kRays;
    points[b] = low[b] + (toFloat((kLaneIndex + first) / kRays) + 0.5F) * span[b] / kRays;
    Float4 least = splat(kFar);
    for (int step = 0; step < kSteps; ++step) {
      points[axis] = splat(low[axis] + (static_cast<float>(step) + 0.5F) * span[axis] / kSteps);
      least = min(least, signedDistance(shape, points));
    }
    covered += sumOfLanes(clamp(0.5F - least * kRays / std::max(std::min(span[a], span[b]), 1e-20F), 0, 1));
  }
  return covered * span[a] * span[b] / (kRays * kRays);
}

std::vector<LineSegment> findRibs(std::span<const LineSegment> edges, float thickness) {
  // The cosine of the widest wedge that has one, and a bound on the work for a comb of a thousand teeth.
  constexpr float kAlongside = 0.75F;
  constexpr std::size_t kMostRibs = 2000;
  std::vector<LineSegment> ribs;
  const float sense = twiceAreaOf(edges) < 0 ? -1 : 1;
  const auto edge = [&](std::size_t k) { return edges[(k + 1) % edges.size()]; };
  for (std::size_t first = 0; first < edges.size(); ++first) {
    const auto [origin, end] = edge(first);
    const float span = length(end - origin);
    const Vec2 forward = (1 / span) * (end - origin);
    const Vec2 inward = sense * quarterTurn(forward);
    for (std::size_t second = first + 1; second < edges.size() && ribs.size() < kMostRibs; ++second) {
      // The second edge, as distances along the first and in from it. It runs the other way.
      const auto seen = [&](Vec2 point) { return Vec2{dot(point - origin, forward), dot(point - origin, inward)}; };
      const Vec2 near = seen(edge(second).to);
      const Vec2 run = seen(edge(second).from) - near;
      if (!(run.x > kAlongside * length(run))) continue;
      // The fractions of it that lie over the first edge, and within the thickness.
      float low = 0;
      float high = 1;
      const auto keepWithin = [&](int axis, float least, float most) {
        if (run[axis] == 0) {
          if (near[axis] < least || near[axis] > most) high = -1;
          return;
        }
        const auto [a, b] = std::minmax({(least - near[axis]) / run[axis], (most - near[axis]) / run[axis]});
        low = std::max(low, a);
        high = std::min(high, b);
      };
      keepWithin(kX, 0, span);
      keepWithin(kY, -1e-3F * thickness, thickness);
      const auto middle = [&](float at) {
        return origin + (near.x + at * run.x) * forward + (near.y + at * run.y) / 2 * inward;
      };
      if (!(low < high)) continue;
      // Two edges also lie together in the slit that leads to a hole, but there the solid goes on at both sides.
      const Vec4x2 beside =
          splat(middle((low + high) / 2)) + Float4{0.51F, -0.51F, 0.51F, -0.51F} * splat(thickness * inward);
      if (!all(distanceToPolygon(beside, edges) < 0.0F)) ribs.push_back({middle(low), middle(high)});
    }
  }
  return ribs;
}

Shape thickened(Shape shape, float thickness, std::span<const LineSegment> ribs) {
  if (shape.kind == ShapeKind::mesh) return shape;
  if (shape.kind != ShapeKind::sphere) shape.depth = std::max(shape.depth, thickness);
  if (!ribs.empty()) {
    shape.ribs = ribs;
    shape.ribRadius = thickness / 2;
  } else if (shape.kind == ShapeKind::box) {
    shape.size = {std::max(shape.size.x, thickness), std::max(shape.size.y, thickness)};
  } else {
    shape.radius = std::max(shape.radius, (thickness - (shape.edges.empty() ? 0 : meanThickness(shape.edges))) / 2);
  }
  return shape;
}

}  // namespace eddy
