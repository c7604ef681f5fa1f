#pragma once

#include <cstdint>
#include <vector>

#include "core/grid.hpp"
#include "core/thread_pool.hpp"
#include "numerics/poisson_rows.hpp"

namespace eddy {

// The one Poisson operator, in units of cells:
//
//   (A x)_c = sum over the four faces of c of weight_face (x_c - x_neighbour) + diagonal_c x_c
//
// A weight is the open fraction of a face, so a wall is a zero. The diagonal holds every tie to a known value, such
// as zero pressure beyond an open side. The solvers therefore know no geometry.
class PoissonOperator {
 public:
  PoissonOperator(int nx, int ny, bool periodicX, bool periodicY);

  // Change these, then call `prepare`. Edge faces have weight zero unless they are periodic.
  Grid weightX;
  Grid weightY;
  Grid diagonal;
  // The part of a whole cell's diagonal that grows with its area, as the time derivative in diffusion does.
  float mass = 0;
  // The weight of a wholly open face.
  float plainWeight = 1;

  // The same equation on cells twice as wide.
  void coarsen(ThreadPool& pool, const PoissonOperator& fine);
  void prepare(ThreadPool& pool);

  [[nodiscard]] int nx() const { return diagonal.nx(); }
  [[nodiscard]] int ny() const { return diagonal.ny(); }
  [[nodiscard]] bool periodicX() const { return periodicX_; }
  [[nodiscard]] bool periodicY() const { return periodicY_; }
  [[nodiscard]] bool isActive(int i, int j) const { return inverseCentre_(i, j) > 0; }
  [[nodiscard]] GeneralRows rows() const {
    return {weightX.reader(), weightY.reader(), diagonal.reader(), inverseCentre_.reader()};
  }
  // A loop over the operator skips the quads that have no equation, so its grids must already be zero there.
  friend PoissonLayout layoutOf(const PoissonOperator& a) {
    return {RowLayout(a.diagonal),
            a.stretches_.data(),
            a.rows(),
            {splat(a.plainWeight), splat(a.mass), splat(1 / (4 * a.plainWeight + a.mass))}};
  }

  // Copies across periodic sides, which `apply` needs after each change of x.
  void wrap(Grid& x) const;

  // to = from + weight D^-1 (b - A from), where D is the central coefficient. Cells with i + j even take
  // `evenWeight` and the others `oddWeight`: equal weights are Jacobi, and (1, 0) then (0, 1) is red-black
  // Gauss-Seidel.
  void relax(ThreadPool& pool, const Grid& b, const Grid& from, Grid& to, float evenWeight, float oddWeight) const;
  // The same from zero, which needs no neighbours.
  void relaxFromZero(ThreadPool& pool, const Grid& b, Grid& to, float weight) const;

 private:
  bool periodicX_;
  bool periodicY_;
  // The width of the last column and the height of the last row, in this grid's cells.
  Vec2 lastCell_{1, 1};
  Grid inverseCentre_;
  std::vector<Stretch> stretches_;
};

}  // namespace eddy
