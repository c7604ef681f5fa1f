#pragma once

#include "scene/scene.hpp"

namespace eddy {

// A table's sliders suit a domain and a speed of about one. This fits them to the units of the scene's preset.
void fitSliders(Scene& scene, const Json& preset, const Constants& constants);

}  // namespace eddy
