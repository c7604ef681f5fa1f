// What the methods share that carry a liquid, or anything on particles.
#pragma once

#include "engines/mac/staggered.hpp"
#include "numerics/extrapolation.hpp"
#include "numerics/transfer.hpp"

namespace eddy {

inline Transfer transferOf(Flow<2>& flow) { return {flow.work, flow.obstacles()}; }

// u += dt g
void addGravity(Staggered<2>& flow);
// Carries the velocity of the faces that the pressure acts on out into the air. See `extrapolate`.
void extendIntoAir(Staggered<2>& flow, int layers, int straightLayers = 0);
// Carries the velocity on under solids, so that particles slide along them.
void extendIntoSolids(Staggered<2>& flow);
// Keeps the velocity as the `before` of FLIP's next update.
void rememberVelocity(Staggered<2>& flow, Velocity<2>& before);
// Passes on to the particles what the grid has done to the scalars of `before`, whose columns follow each other.
void updateScalars(Staggered<2>& flow, Particles& particles, int firstColumn, Fluid<2>& before);
// A row of x, y, u, v and the first extra column for each, as the field "particles".
void addParticles(State& state, Staggered<2>& flow, Particles& particles, Fluid<2>& before);

}  // namespace eddy
