#pragma once

#include <array>
#include <span>
#include <vector>

#include "numerics/poisson_operator.hpp"

namespace eddy {

// The weights of the Jacobi sweeps before and after each coarser grid. A sweep of weight w removes the error whose
// eigenvalue of D^-1 A is 1 / w. Prolongation leaves steps, whose eigenvalue is 1 in 2D and 2/3 in 3D, and the roughest
// errors have 2.
using Smoothing = std::span<const float>;
// For where a rough cycle will do.
template <int D>
constexpr std::array kLightSmoothing{D / 2.0F, 1 / 1.7F};
// A cycle costs a quarter more, and gains half as many digits again.
constexpr std::array kThoroughSmoothing{1 / 0.68F, 1 / 1.1F, 1 / 1.8F};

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
  void cycle(Smoothing smoothing, const Grid<D>& b, Grid<D>& x, Grid<D>& work);

 private:
  struct Level {
    PoissonOperator<D> a;
    Grid<D> b;
    Grid<D> x;
    Grid<D> work;
  };

  void descend(Smoothing smoothing, std::size_t depth, const PoissonOperator<D>& a, const Grid<D>& b, Grid<D>& x,
               Grid<D>& work);

  ThreadPool* pool_;
  const PoissonOperator<D>* finest_;
  std::vector<Level> coarser_;
};

}  // namespace eddy
