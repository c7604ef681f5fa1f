// Signed distances to shapes: negative inside.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "core/domain.hpp"
#include "core/geometry.hpp"
#include "core/simd.hpp"

namespace eddy {

Float4 signedDistance(const Shape& shape, Vec4x2 points);

// A box that holds the whole shape and a margin around it. The box and the margin are in cells of width dx.
Bounds<2> boundsInCells(const Shape& shape, float dx, float margin);

// The shape, grown if need be so that it is this thick and cannot fall between the samples of a grid.
// A polygon needs its ribs for that.
Shape thickened(Shape shape, float thickness, std::span<const LineSegment> ribs = {});
// Wherever two edges of a polygon run nearly side by side, less than this far apart.
std::vector<LineSegment> findRibs(std::span<const LineSegment> edges, float thickness);

// A short piece of an outline, in the scene's units.
struct OutlinePiece {
  Vec2 middle;
  // Outwards, and as long as the piece.
  Vec2 normal;
};

// Goes round the outline in order, in pieces no longer than `spacing` unless an edge would need thousands.
void forEachOnOutline(const Shape& shape, float spacing, const std::function<void(const OutlinePiece&)>& visit);

// The shortest of the offsets that are the same in a periodic domain.
inline Vec2 nearestImage(const Domain& domain, Vec2 offset) {
  return perAxis<2>([&](int axis) {
    const float period = axis == kX ? domain.width() : domain.height();
    return domain.isPeriodic(axis) ? offset[axis] - period * std::floor(offset[axis] / period + 0.5F) : offset[axis];
  });
}

// Calls visit(shift), in the scene's units, for each copy of something at `centre` that a periodic domain can hold.
template <class Visit>
void forEachPeriodicShift(const Domain& domain, Vec2 centre, const Visit& visit) {
  const auto shift = [](bool periodic, float position, float period, int copy) {
    return periodic ? (static_cast<float>(copy) - std::floor(position / period)) * period : 0;
  };
  const int reachX = domain.isPeriodic(kX) ? 1 : 0;
  const int reachY = domain.isPeriodic(kY) ? 1 : 0;
  for (int row = -reachY; row <= reachY; ++row) {
    for (int column = -reachX; column <= reachX; ++column) {
      visit(Vec2{shift(domain.isPeriodic(kX), centre.x, domain.width(), column),
                 shift(domain.isPeriodic(kY), centre.y, domain.height(), row)});
    }
  }
}

template <class Visit>
void forEachPeriodicCopy(const Domain& domain, const Shape& shape, const Visit& visit) {
  if (shape.kind == ShapeKind::everywhere) return visit(shape);
  forEachPeriodicShift(domain, shape.centre, [&](Vec2 shift) {
    Shape copy = shape;
    copy.centre = shape.centre + shift;
    visit(copy);
  });
}

}  // namespace eddy
