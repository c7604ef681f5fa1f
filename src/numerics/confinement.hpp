#pragma once

#include "core/workspace.hpp"

namespace eddy {

template <int D>
constexpr int kConfinementGrids = D == 2 ? 3 : 7;

// Vorticity confinement (Fedkiw, Stam and Jensen 2001) spins up the small vortices that a coarse grid smears out:
// f = strength dx (N x w), where w is the vorticity and N the unit vector towards larger |w|.
// The velocity's halo must be filled, and is stale afterwards.
template <int D>
void confineVorticity(Workspace<D>& work, Velocity<D>& velocity, float strength, float dt);

}  // namespace eddy
