#include "numerics/moments.hpp"

#include <algorithm>
#include <numbers>

#include "numerics/distance.hpp"

namespace eddy {

// With semi-axes a and b it is pi b^2 along a, pi a^2 along b, and pi (a^2 - b^2)^2 / 8 about the centre.
Matrix Moments::addedMass(Vec2 axis) const {
  constexpr double kPi = std::numbers::pi;
  const Twist forward = twistOf(axis, 0);
  const Twist sideways = twistOf(quarterTurn(axis), 0);
  Matrix added = Matrix::diagonal({{0, 0, 2 * kPi * ((xx - yy) * (xx - yy) + 4 * xy * xy)}});
  added.addSquare(4 * kPi * (yy + xy), forward);
  added.addSquare(4 * kPi * (xx + xy), sideways);
  added.addSquare(-4 * kPi * xy, forward + sideways);
  return added;
}

Moments momentsOf(Shape shape, float dx) {
  shape.centre = {};
  shape.axis = {1, 0};
  Bounds<2> box = boundsInCells(shape, 1, 0);
  if (!shape.edges.empty()) box = {shape.edges.front().to, shape.edges.front().to};
  for (const auto& [from, corner] : shape.edges) {
    box.low = perAxis<2>([&](int axis) { return std::min(box.low[axis], corner[axis]); });
    box.high = perAxis<2>([&](int axis) { return std::max(box.high[axis], corner[axis]); });
  }
  const Vec2 middle = 0.5F * (box.low + box.high);
  const float extent = length(box.high - box.low) + 2 * dx;
  const float spacing = std::clamp(dx / 2, extent / 1024, extent / 96);
  const Index<2> reach = cellOf((1 / spacing) * (box.high - middle + Vec2{dx, dx}));

  Moments sums;
  Vector<double, 2> first;
  for (int j = -reach.y - 1; j <= reach.y; ++j) {
    for (int i = -reach.x - 1; i <= reach.x; i += kLanes) {
      const Vec4x2 offset = spacing * Vec4x2{toFloat(kLaneIndex + i) + 0.5F, splat(static_cast<float>(j) + 0.5F)};
      const Float4 covered = clamp(0.5F - signedDistance(shape, splat(middle) + offset) / spacing, 0, 1);
      sums.area += sumOfLanes(covered);
      for (int axis = 0; axis < 2; ++axis) first[axis] += sumOfLanes(covered * offset[axis]);
      sums.xx += sumOfLanes(covered * offset.x * offset.x);
      sums.xy += sumOfLanes(covered * offset.x * offset.y);
      sums.yy += sumOfLanes(covered * offset.y * offset.y);
    }
  }
  // Any shape but a polygon is symmetric, and rounding must not unbalance it.
  const Twist mean = shape.edges.empty() ? Twist() : Twist{{first.x / sums.area, first.y / sums.area, 0}};
  return {.area = sums.area * spacing * spacing,
          .centroid = middle + mean.linear(),
          .xx = sums.xx / sums.area - mean[kX] * mean[kX],
          .xy = sums.xy / sums.area - mean[kX] * mean[kY],
          .yy = sums.yy / sums.area - mean[kY] * mean[kY]};
}

Vec2 centroidOf(const Shape& shape) {
  Twist sum;
  for (const auto& [from, to] : shape.edges) sum += leverOf(from, to)[kTurn] * twistOf(from + to, 3);
  return sum[kTurn] == 0 ? Vec2{} : ((1 / sum[kTurn]) * sum).linear();
}

}  // namespace eddy
