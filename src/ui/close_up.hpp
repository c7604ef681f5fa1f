// What is drawn over single cells and bodies, in the current ImGui window.
#pragma once

#include "render/camera.hpp"
#include "render/viewport.hpp"
#include "session/frame.hpp"

namespace eddy {

// Faces, velocities and values, once cells are large enough to hold them.
void drawNumbers(const Pane& pane, const Viewport& viewport);

// Each free body's trail, and the forces on it.
void drawForces(const Pane& pane, const Viewport& viewport);

// The picked cell, its backtrace and the samples that it reads.
void drawPickedCell(const CellReport& cell, const Pane& pane, const Viewport& viewport);

// Names the axes at the far ends of their edges, and outlines any picked cell.
void drawInBox(const Pane& pane, const Camera& camera, const CellReport* cell);

}  // namespace eddy
