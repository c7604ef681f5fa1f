// Solid cells painted by hand. A scene keeps them as runs along the rows of the grid that they were painted on.
#pragma once

#include <optional>

#include "scene/entry.hpp"
#include "scene/scene.hpp"

namespace eddy {

// On another grid, a cell is solid if it overlaps a painted one, so no wall springs a leak.
std::vector<PaintedRun> readPainting(const Entry& entry, const Domain& domain);

// The scene with the cells along a path painted 0xRRGGBB, or erased if there is no colour. In the scene's units.
ScenePtr withPaint(const Scene& scene, std::span<const Vec2> path, float radius, std::optional<std::uint32_t> color);

}  // namespace eddy
