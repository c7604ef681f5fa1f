#pragma once

#include "numerics/obstacles.hpp"

namespace eddy {

// The value of a field at one point, in cells, for a probe. Its halo must be filled. Beside a solid it is read from a
// plane fitted to the samples in the fluid, so that it is of second order right up to the outline.
template <int D>
float sampleInFluid(const Grid<D>& field, const Obstacles<D>& obstacles, Vec<D> point);

}  // namespace eddy
