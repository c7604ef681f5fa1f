#pragma once

#include "scene/scene.hpp"

namespace eddy {

// A notice for each thing that the scene's author has asked for and that has no effect in it, or has left out
// by a likely slip.
Names noticesOfIdleKeys(const Scene& scene, const Json& preset);

}  // namespace eddy
