// A solid holds no dye. But the fluid that it uncovers has come from beside it, and so has the dye of the fluid there.
#pragma once

#include "engines/flow.hpp"

namespace eddy {

// Marks the cells that are in solids now, for `fillCovered`, which may come after the solids have moved.
template <int D>
void markCovered(const Flow<D>& flow, Grid<D>& dye);
// Gives those within so many layers of the fluid the mean of their neighbours, and the others none.
template <int D>
void fillCovered(Flow<D>& flow, Grid<D>& dye, int layers);

// In cells. A moving solid cuts other cells all the time, so with one a cut cell counts by its volume.
template <int D>
double totalOf(Flow<D>& flow, const Grid<D>& dye);
// Adds this much to that total, beside the solids, without making a new extreme. The halo must be filled.
template <int D>
void returnDye(Flow<D>& flow, Grid<D>& dye, double amount);

// For buoyancy on a cut face, whose cell may have its centre covered: dye that lies in level layers goes on in them.
template <int D>
void continueLayers(const Flow<D>& flow, const Grid<D>& dye, Grid<D>& continued);

}  // namespace eddy
