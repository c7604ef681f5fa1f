#pragma once

#include <vector>

#include "numerics/poisson_operator.hpp"

namespace eddy {

// The connected groups of cells that have no Dirichlet condition, such as a closed box or a painted pocket. There A
// is singular: x is fixed only up to a constant, and b must sum to zero. Rounding breaks that sum, and an iteration
// that chases the remainder diverges, so solvers remove it region by region.
template <int D>
class SealedRegions {
 public:
  explicit SealedRegions(const PoissonOperator<D>& a);

  // Call after the operator has changed.
  void update();
  // Returns whether a region was out of balance by more than rounding. A pocket between two solids does not count.
  bool removeMeans(ThreadPool& pool, Grid<D>& values);

 private:
  // Connected cells of one row.
  struct Run {
    int row = 0;
    int begin = 0;
    int end = 0;
    // A union-find parent while regions are joined; afterwards the region's first run.
    int region = 0;
    bool isPinned = false;
    // Of the run; in a region's first run, of the whole region.
    double sum = 0;
    int cells = 0;
  };

  void findRuns();
  void joinRows(int lowerRow, int upperRow, const float* weight);
  void join(int first, int second);
  int regionOf(int run);

  const PoissonOperator<D>* a_;
  std::vector<Run> runs_;
  // Where each row's runs begin.
  std::vector<int> rowStart_;
  bool anySealed_ = false;
};

}  // namespace eddy
