// Where a scene, or the pouring tool, puts liquid.
#pragma once

#include <functional>

#include "engines/mac/staggered.hpp"

namespace eddy {

// Each item of liquid or of air in turn, with its copies across periodic sides. A later one covers an earlier one.
template <int D>
void forEachPool(const Scene& scene, const std::function<void(const Item&, const Shape&)>& visit);

// About the distance in cells above the first surface, as `FreeSurface::level` is.
template <int D>
void drawFirstSurface(ThreadPool& pool, const Scene& scene, Grid<D>& level);
// The fraction of each cell under that surface.
template <int D>
void drawFirstFractions(ThreadPool& pool, const Scene& scene, Grid<D>& fraction);

// What a stroke covers, with the velocity of the liquid that it pours.
template <int D>
Item spoutOf(const Stroke& stroke, const Staggered<D>& flow);

}  // namespace eddy
