// What the fluid does to solids and walls.
#pragma once

#include <span>

#include "engines/flow.hpp"

namespace eddy {

// For a unit of depth, at unit density. They are the very sums that the solver takes from the fluid, so they agree
// with a balance of momentum or heat over any box around the solid.
struct Load {
  std::array<double, 2> pressure{};
  std::array<double, 2> viscous{};
  // From the solid into the fluid, over the diffusivity.
  double heat = 0;

  [[nodiscard]] double total(std::size_t axis) const { return pressure[axis] + viscous[axis]; }
};

// For as many of the first solids as there is room for.
void findLoads(const Flow& flow, double viscosity, std::span<Load> loads);

// A wall that is held at a temperature: the mean of that, and of the gradient that drives heat in from it.
struct HeldWall {
  double temperature = 0;
  double gradient = 0;
};

HeldWall readWall(const Grid<2>& temperature, const Domain& domain, Side side);

}  // namespace eddy
