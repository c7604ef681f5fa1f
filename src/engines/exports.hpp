// Copies between padded grids and the plain arrays that leave an engine.
#pragma once

#include <span>

#include "core/thread_pool.hpp"
#include "engines/engine.hpp"
#include "engines/fluid.hpp"
#include "numerics/tracers.hpp"
#include "settings/view.hpp"

namespace eddy {

Array toArray(const Grid<2>& grid);
void fromArray(std::span<const float> data, Grid<2>& grid);

// A row of x and y for each, in the scene's units.
Array toArray(const Tracers& tracers, float dx);
void fromArray(std::span<const float> data, Tracers& tracers, float dx);

void drawField(ThreadPool& pool, const Grid<2>& field, Picture& picture);
void drawColoredSmoke(ThreadPool& pool, const Fluid& fluid, Picture& picture);
Range extentOf(const Grid<2>& field);
void drawStreamFunction(const Fluid& fluid, const Obstacles<2>& obstacles, int lines, Picture& picture);
int arrowSpacingFor(const Domain& domain);
void drawArrows(const Fluid& fluid, Picture& picture);
void drawCloseUp(const Fluid& fluid, const ViewSettings& view, Picture& picture);
void drawTracers(const Tracers& tracers, Picture& picture);

}  // namespace eddy
