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
  // On a wall in 3D, along its second axis.
  float secondShear = 0;
};

// Anticlockwise, about a cell apart, and only within the domain. The viscosity is the dynamic one. In 3D they
// go round the section through the solid's middle, across its own z, and a mesh has none.
template <int D>
std::vector<Stress> stressesOn(const Flow<D>& flow, const Solid<D>& solid, double viscosity);
// One for each cell, in the grid's order. They are zero where the side is no wall, or is dry or covered.
template <int D>
std::vector<Stress> stressesOn(const Flow<D>& flow, Side side, double viscosity);

}  // namespace eddy
