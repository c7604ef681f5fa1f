// From a flow to the plain data of a `Picture`.
#pragma once

#include "engines/flow.hpp"

namespace eddy {

Range extentOf(const Grid<2>& field);
void drawField(ThreadPool& pool, const Grid<2>& field, Picture& picture);
int arrowSpacingFor(const Domain& domain);
template <int D>
void drawPicture(Flow<D>& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture);

}  // namespace eddy
