// What the fluid does to solids and walls.
#pragma once

#include <span>

#include "engines/flow.hpp"

namespace eddy {

// For a unit of depth. They are the very sums that the solver takes from the fluid, so they agree
// with a balance of momentum or heat over any box around the solid.
struct Load {
  // The torques are about the solid's centre of mass.
  Twist pressure;
  Twist viscous;
  // From the solid into the fluid, over the diffusivity.
  double heat = 0;
  Vec2 centre;

  [[nodiscard]] double total(int way) const { return pressure[way] + viscous[way]; }
};

// A cell's pressure is that of its centre. This is the weight of the liquid between there and a point that is `offset`
// cells away, over its density.
double headAt(const Flow& flow, Vec2 gravity, Index<2> cell, Vec2 offset);

// For as many of the first solids as there is room for. The viscosity is the dynamic one.
void findLoads(const Flow& flow, double viscosity, std::span<Load> loads, bool withTorques = false);

// A wall that is held at a temperature: the mean of that, and of the gradient that drives heat in from it.
struct HeldWall {
  double temperature = 0;
  double gradient = 0;
};

HeldWall readWall(const Grid<2>& temperature, const Domain& domain, Side side);

}  // namespace eddy
