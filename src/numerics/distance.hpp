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
Float4 signedDistance(const Shape& shape, Vec4x3 points);

// A box that holds the whole shape and a margin around it. The box and the margin are in cells of width dx.
template <int D = 2>
Bounds<D> boundsInCells(const Shape& shape, float dx, float margin);

// The smallest such box, in the scene's units, for a shape that is at the origin and not turned.
template <int D>
Bounds<D> tightBoundsOf(const Shape& upright);

// The shape, grown if need be so that it is this thick and cannot fall between the samples of a grid.
// A polygon needs its ribs for that.
Shape thickened(Shape shape, float thickness, std::span<const LineSegment> ribs = {});
// Wherever two edges of a polygon run nearly side by side, less than this far apart.
std::vector<LineSegment> findRibs(std::span<const LineSegment> edges, float thickness);

// Wherever each is, and however it is turned.
bool hasSameOutline(const Shape& a, const Shape& b);

// One that goes through the whole of a 3D domain gets a depth that just does.
Shape cutToDomain(Shape shape, const Domain& domain);

// The area of its shadow along an axis, as far as that lies in a 3D domain.
double frontalAreaOf(const Shape& shape, const Domain& domain, int axis);

// The shortest of the offsets that are the same in a periodic domain.
template <int D>
Vec<D> nearestImage(const Domain& domain, Vec<D> offset) {
  return perAxis<D>([&](int axis) {
    const float period = domain.extent<D>()[axis];
    return domain.isPeriodic(axis) ? offset[axis] - period * std::floor(offset[axis] / period + 0.5F) : offset[axis];
  });
}

// Calls visit(shift), in the scene's units, for each copy of something at `centre` that a periodic domain can hold.
// It has no copies along an axis that it is `endless` along.
template <int D, class Visit>
void forEachPeriodicShift(const Domain& domain, Vec<D> centre, const Visit& visit, Vec<D> endless = {}) {
  const Index<D> reach =
      perAxis<D>([&](int axis) { return domain.isPeriodic(axis) && std::abs(endless[axis]) < 0.99999F ? 1 : 0; });
  for (int layer = -zOf(reach); layer <= zOf(reach); ++layer) {
    for (int row = -reach.y; row <= reach.y; ++row) {
      for (int column = -reach.x; column <= reach.x; ++column) {
        const Vec<D> copy = cornerOf(withZ<D>(Index<2>{column, row}, layer));
        visit(perAxis<D>([&](int axis) {
          const float period = domain.extent<D>()[axis];
          return reach[axis] > 0 ? (copy[axis] - std::floor(centre[axis] / period)) * period : 0;
        }));
      }
    }
  }
}

template <int D = 2, class Visit>
void forEachPeriodicCopy(const Domain& domain, const Shape& shape, const Visit& visit) {
  if (shape.kind == ShapeKind::everywhere) return visit(shape);
  Vec<D> endless{};
  if constexpr (D == 3) endless = std::isinf(shape.depth) ? shape.axes[kZ] : Vec3{};
  forEachPeriodicShift(domain, shape.place<D>(), [&](Vec<D> shift) { visit(shape.moved(shift)); }, endless);
}

}  // namespace eddy
