#pragma once

#include <vector>

#include "numerics/poisson_operator.hpp"

namespace eddy {

// Two Jacobi sweeps with these weights form the Chebyshev polynomial that best damps eigenvalues of D^-1 A from 1/2
// to 2: the rough errors, which the next grid cannot see.
constexpr float kGentleWeight = 0.5617F;
constexpr float kBoldWeight = 1.3895F;

// One V-cycle as an approximate inverse of A. The way up mirrors the way down, which makes it symmetric and so fit
// to precondition conjugate gradients (Tatebe 1993; McAdams, Sifakis and Teran 2010).
class Multigrid {
 public:
  Multigrid(ThreadPool& pool, const PoissonOperator& finest);

  // Call after the finest operator has changed.
  void update();
  // x is about A^-1 b. `work` is a grid of the same size.
  void cycle(const Grid& b, Grid& x, Grid& work);

 private:
  struct Level {
    PoissonOperator a;
    Grid b;
    Grid x;
    Grid work;
  };

  void descend(std::size_t depth, const PoissonOperator& a, const Grid& b, Grid& x, Grid& work);

  ThreadPool* pool_;
  const PoissonOperator* finest_;
  std::vector<Level> coarser_;
};

}  // namespace eddy
