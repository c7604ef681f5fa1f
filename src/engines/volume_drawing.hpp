#pragma once

#include "engines/flow.hpp"

namespace eddy {

// The smoke, vortices and solids of a 3D flow, and the light that reaches them. `glow` is the range of temperatures in
// which soot goes from dark to white, if it burns.
void drawVolume(Flow<3>& flow, const ViewSettings& view, std::optional<Range> glow, Volume& volume);

}  // namespace eddy
