#pragma once

#include <vector>

#include "numerics/poisson_operator.hpp"

namespace eddy {

// Two Jacobi sweeps with these weights form the Chebyshev polynomial that best damps eigenvalues of D^-1 A from 1 / D
// to 2: the rough errors, which the next grid cannot see.
template <int D>
constexpr float kGentleWeight = D == 2 ? 0.5617F : 0.5695F;
template <int D>
constexpr float kBoldWeight = D == 2 ? 1.3895F : 1.7319F;

// The levels below a domain, each with cells twice as wide as the last. The coarsest is a line, two cells across at
// most.
std::vector<Domain> coarserLevelsOf(Domain domain);

// One V-cycle as an approximate inverse of A. The way up mirrors the way down, which makes it symmetric and so fit
// to precondition conjugate gradients (Tatebe 1993; McAdams, Sifakis and Teran 2010).
template <int D>
class Multigrid {
 public:
  Multigrid(ThreadPool& pool, const PoissonOperator<D>& finest);

  // Call after the finest operator has changed.
  void update();
  // x is about A^-1 b. `work` is a grid of the same size.
  void cycle(const Grid<D>& b, Grid<D>& x, Grid<D>& work);

 private:
  struct Level {
    PoissonOperator<D> a;
    Grid<D> b;
    Grid<D> x;
    Grid<D> work;
  };

  void descend(std::size_t depth, const PoissonOperator<D>& a, const Grid<D>& b, Grid<D>& x, Grid<D>& work);

  ThreadPool* pool_;
  const PoissonOperator<D>* finest_;
  std::vector<Level> coarser_;
};

}  // namespace eddy
