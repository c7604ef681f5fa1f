#pragma once

#include "numerics/halo.hpp"
#include "numerics/poisson_solver.hpp"

namespace eddy {

struct ProjectionSettings : SolverSettings {
  bool warmStart = true;
};

// Chorin's projection: the pressure with laplacian p = div u / dt makes u - dt grad p free of divergence.
// The equation is scaled so that its residual is div u dt, the fraction of its volume that a cell gains in a step.
class Projection {
 public:
  Projection(ThreadPool& pool, const Domain& domain);

  // The faces on the domain's edge must hold their boundary values. Halos are stale afterwards.
  SolveReport apply(Velocity& velocity, float dt, const ProjectionSettings& settings);

  // Per unit density, in the scene's units. Its mean is zero in a sealed region.
  [[nodiscard]] Grid& pressure() { return pressure_; }

 private:
  void subtractGradient(Velocity& velocity, Grid& potential, float factor);

  ThreadPool* pool_;
  Domain domain_;
  EdgeRules pressureEdges_;
  PoissonSolver solver_;
  Grid pressure_;
};

}  // namespace eddy
