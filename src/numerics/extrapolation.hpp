#pragma once

#include "core/workspace.hpp"
#include "numerics/obstacles.hpp"

namespace eddy {

// Marks a sample for `extrapolate` to fill.
constexpr float kUnknown = 1e30F;
// So little flows through a face less open than this that the pressure can leave any velocity on it.
constexpr float kSliverFace = 0.25F;

// Gives each unknown sample the mean of its known neighbours, layer by layer. Those beyond become zero. The first
// `straightLayers` follow the field's slope where they can, which keeps a rigid motion rigid.
template <int D>
void extrapolate(Workspace<D>& work, Grid<D>& field, int layers, int straightLayers = 0);

// Makes the velocity under solids carry on from the fluid beside them, so that particles slide along freely.
template <int D>
void extendIntoSolids(Workspace<D>& work, const Obstacles<D>& obstacles, Velocity<D>& velocity, int layers = 2);

}  // namespace eddy
