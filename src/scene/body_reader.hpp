#pragma once

#include "scene/entry.hpp"
#include "scene/scene.hpp"

namespace eddy {

// What a solid says of how it moves and collides. Its shape must have been read.
void readBody(const Entry& entry, const Constants& constants, Item& solid);

}  // namespace eddy
