// The stress along a solid's outline, or along a wall.
#pragma once

#include <vector>

#include "engines/flow.hpp"

namespace eddy {

struct Stress {
  Vec2 point;
  float pressure;
  // On the surface, towards the next point.
  float shear;
};

// Anticlockwise, about a cell apart, and only within the domain. The viscosity is the dynamic one.
std::vector<Stress> stressesOn(const Flow& flow, const Solid& solid, double viscosity);
// One for each cell, upwards or to the right. They are zero where the side is no wall, or is dry or covered.
std::vector<Stress> stressesOn(const Flow& flow, Side side, double viscosity);

}  // namespace eddy
