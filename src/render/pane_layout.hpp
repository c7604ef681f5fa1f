#pragma once

#include <vector>

#include "render/viewport.hpp"
#include "session/frame.hpp"

namespace eddy {

// Arranges a frame's panes in the rows and columns that make them largest, each under a heading of this height. A lone
// pane has no heading, and can spread over the stage.
std::vector<Viewport> layOutPanes(const Frame& frame, const Rect& room, const Rect& stage, float heading);

}  // namespace eddy
