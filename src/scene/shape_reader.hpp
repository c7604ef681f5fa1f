#pragma once

#include "scene/entry.hpp"
#include "scene/scene.hpp"

namespace eddy {

const ShapeSpec& readShapeSpec(const Entry& item, int dimensions);
ShapeFormulas readShape(const Entry& entry, const Constants& constants, const ShapeSpec& spec);

}  // namespace eddy
