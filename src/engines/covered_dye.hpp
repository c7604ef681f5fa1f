// A solid holds no dye. But the fluid that it uncovers has come from beside it, and so has the dye of the fluid there.
#pragma once

#include "engines/flow.hpp"

namespace eddy {

// Marks the cells that are in solids now, for `fillCovered`, which may come after the solids have moved.
void markCovered(const Flow& flow, Grid<2>& dye);
// Gives those within so many layers of the fluid the mean of their neighbours, and the others none.
void fillCovered(Flow& flow, Grid<2>& dye, int layers);

// In cells. A moving solid cuts other cells all the time, so with one a cut cell counts by its volume.
double totalOf(Flow& flow, const Grid<2>& dye);
// Adds this much to that total, beside the solids, without making a new extreme. The halo must be filled.
void returnDye(Flow& flow, Grid<2>& dye, double amount);

// For buoyancy on a cut face, whose cell may have its centre covered: dye that lies in level layers goes on in them.
void continueLayers(const Flow& flow, const Grid<2>& dye, Grid<2>& continued);

}  // namespace eddy
