#pragma once

#include "scene/entry.hpp"
#include "scene/scene.hpp"

namespace eddy {

// Reads the sides of a scene whose grid is known. A side is a word, an object, or a list of stretches.
void readSides(const Entry& domain, const Constants& constants, Scene& scene);

}  // namespace eddy
