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

}  // namespace eddy
