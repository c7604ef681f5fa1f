#pragma once

#include <memory>

#include "engines/picture.hpp"
#include "numerics/obstacles.hpp"
#include "numerics/poisson_solver.hpp"

namespace eddy {

// The psi, at the corners of cells, that has u = dpsi/dy and v = -dpsi/dx. A flow with divergence has none, and gets
// the one that is nearest by least squares.
class StreamFunction {
 public:
  // In units of the gap between that many lines. The velocity's halo must be filled.
  void draw(ThreadPool& pool, const Velocity<2>& velocity, const Obstacles<2>& obstacles, int lines, Picture& picture);

 private:
  // Made when it is first needed.
  std::unique_ptr<PoissonSolver<2>> solver_;
};

}  // namespace eddy
