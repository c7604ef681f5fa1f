#include "numerics/distance.hpp"

#include <cmath>

namespace eddy {
namespace {

constexpr float kFar = 1e15F;

Float4 distanceToBox(Vec4x2 local, Vec2 size) {
  const Vec4x2 beyond{abs(local.x) - size.x / 2, abs(local.y) - size.y / 2};
  const Float4 outside = sqrt(lengthSquared({max(beyond.x, Float4{}), max(beyond.y, Float4{})}));
  return outside + min(max(beyond.x, beyond.y), Float4{});
}

}  // namespace

Float4 signedDistance(const Shape& shape, Vec4x2 points) {
  const Vec4x2 from{points.x - shape.centre.x, points.y - shape.centre.y};
  const Vec4x2 local{from.x * shape.axis.x + from.y * shape.axis.y, from.y * shape.axis.x - from.x * shape.axis.y};
  switch (shape.kind) {
    case ShapeKind::disc: return sqrt(lengthSquared(from)) - shape.radius;
    case ShapeKind::box: return distanceToBox(local, shape.size);
    case ShapeKind::everywhere: break;
  }
  return splat(-kFar);
}

Bounds boundsOf(const Shape& shape) {
  const Vec2 turn{std::abs(shape.axis.x), std::abs(shape.axis.y)};
  Vec2 reach{kFar, kFar};
  if (shape.kind == ShapeKind::disc) reach = {shape.radius, shape.radius};
  if (shape.kind == ShapeKind::box) reach = 0.5F * Vec2{dot(turn, shape.size), dot({turn.y, turn.x}, shape.size)};
  return {shape.centre - reach, shape.centre + reach};
}

}  // namespace eddy
