#pragma once

#include <deque>

#include "gpu/device.hpp"
#include "gpu/slab.hpp"
#include "numerics/obstacles.hpp"
#include "numerics/poisson_solver.hpp"

namespace eddy::gpu {

// Solves the pressure equation by a fixed number of passes, since looking at the residual would stall the GPU.
class PressureSolver {
 public:
  PressureSolver(Device& device, Slabs& slabs, const Domain& domain);

  // Call after the obstacles have changed.
  void assemble(ThreadPool& pool, const Obstacles<2>& obstacles);

  Slab& rightHandSide() { return levels_.front().b; }
  Slab& solution() { return levels_.front().x; }
  // From zero. For multigrid an iteration is a V-cycle.
  void solve(SolverMethod method, int iterations);

 private:
  struct Level {
    explicit Level(const Domain& domain);

    PoissonOperator<2> a;
    gl::Texture coefficients;
    Slab b;
    Slab x;
  };

  void pass(Level& level, Vec2 parityWeights, bool fromZero);
  void cycle(std::size_t depth, bool fromZero);

  Device* device_;
  Slabs* slabs_;
  std::deque<Level> levels_;
};

}  // namespace eddy::gpu
