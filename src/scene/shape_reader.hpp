#pragma once

#include "scene/entry.hpp"
#include "scene/scene.hpp"

namespace eddy {

// Reads an item's shape, and adds the keys that this kind of shape takes to `keys`.
ShapeFormulas readShape(const Entry& entry, const Constants& constants, Names& keys);

}  // namespace eddy
