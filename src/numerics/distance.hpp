// Signed distances to shapes: negative inside.
#pragma once

#include "core/geometry.hpp"
#include "core/simd.hpp"

namespace eddy {

Float4 signedDistance(const Shape& shape, Vec4x2 points);

// A box that holds the whole shape.
Bounds boundsOf(const Shape& shape);

}  // namespace eddy
