#pragma once

#include "core/domain.hpp"
#include "core/grid.hpp"
#include "core/thread_pool.hpp"

namespace eddy {

// Vorticity confinement (Fedkiw, Stam and Jensen 2001) spins up the small vortices that a coarse grid smears out:
// f = strength dx (N x w), where w is the vorticity and N the unit vector towards larger |w|.
class Confinement {
 public:
  Confinement(ThreadPool& pool, const Domain& domain);

  // The velocity's halo must be filled, and is stale afterwards.
  void apply(Velocity<2>& velocity, float strength, float dt);

 private:
  ThreadPool* pool_;
  Domain domain_;
  Grid<2> vorticity_;
  Grid<2> forceX_;
  Grid<2> forceY_;
};

}  // namespace eddy
