// Where a scene, or the pouring tool, puts liquid.
#pragma once

#include <functional>

#include "engines/mac/staggered.hpp"

namespace eddy {

// Each item of liquid or of air in turn, with its copies across periodic sides. A later one covers an earlier one.
void forEachPool(const Scene& scene, const std::function<void(const Item&, const Shape&)>& visit);

// About the distance in cells above the first surface, as `FreeSurface::level` is.
void drawFirstSurface(const Scene& scene, Grid<2>& level);
// The fraction of each cell under that surface.
void drawFirstFractions(const Scene& scene, Grid<2>& fraction);

// What a stroke covers, with the velocity of the liquid that it pours.
Item spoutOf(const Stroke& stroke, const Staggered<2>& flow);

}  // namespace eddy
