#pragma once

#include <cstdint>

#include "core/workspace.hpp"
#include "numerics/obstacles.hpp"
#include "numerics/poisson_solver.hpp"

namespace eddy {

enum class Diffused : std::uint8_t { dye, u, v };

// Backward Euler for dq/dt = rate laplacian q at cell centres, stable at any rate (Stam 2003):
// (1 + strength A) q_new = q, where strength = rate dt / dx^2.
// No dye crosses a wall. Velocity is zero across one, and also along one that does not slip.
void assembleDiffusion(PoissonOperator<2>& a, const Obstacles<2>& obstacles, float strength, Diffused quantity,
                       bool solidsGrip);

class Diffusion {
 public:
  Diffusion(Workspace<2>& work, Diffused quantity);

  void assemble(const Obstacles<2>& obstacles, float strength, bool solidsGrip);
  // The halo must be filled, and is stale afterwards.
  void apply(Grid<2>& field, SolverMethod method, int iterations);

 private:
  Workspace<2>* work_;
  Diffused quantity_;
  PoissonOperator<2> a_;
};

}  // namespace eddy
