#pragma once

#include "scene/scene.hpp"

namespace eddy {

// An estimate from above of what a scene's own contents cost in one stage, which nothing can interrupt. The unit is
// about a nanosecond: one character of a formula in one cell.
double workOf(const Scene& scene);

}  // namespace eddy
