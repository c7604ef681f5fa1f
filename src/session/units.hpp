#pragma once

#include <string>
#include <string_view>

#include "scene/scene.hpp"

namespace eddy {

// Of a measure or a field, in the scene's own terms; empty for a pure number.
std::string unitOf(std::string_view measure, const Scales& scales);

}  // namespace eddy
