// What makes panes comparable.
#pragma once

#include <span>
#include <string>

#include "session/frame.hpp"

namespace eddy {

// Panes that show the same field get the widest of their scales.
void shareScales(std::span<Pane> panes);

// Values at the centres of another grid's cells.
Array resampled(const Array& array, const std::vector<int>& shape, const Domain& domain);

// Draws last - first on the first's grid, which is that of `model`.
void drawDifference(const Array& first, const Array& last, const Pane& model, Pane& pane);

// Of a field as it is drawn. In 3D, a difference is that of two slices.
Array lastChannelOf(const Image& image);

}  // namespace eddy
