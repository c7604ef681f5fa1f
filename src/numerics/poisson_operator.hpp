#pragma once

#include <cstdint>
#include <vector>

#include "core/grid.hpp"
#include "core/thread_pool.hpp"

namespace eddy {

// The one Poisson operator, in units of cells:
//
//   (A x)_c = sum over the four faces of c of weight_face (x_c - x_neighbour) + diagonal_c x_c
//
// A weight is the open fraction of a face, so a wall is a zero. The diagonal holds every tie to a known value, such
// as zero pressure beyond an open side. The solvers therefore know no geometry.
class PoissonOperator {
 public:
  // What a kernel holds of the operator.
  struct Rows {
    GridReader weightX;
    GridReader weightY;
    GridReader diagonal;
    GridReader inverseCentre;
    const std::uint8_t* plainQuads;
    Float4 plainDiagonal;
    Float4 plainInverse;

    // Where all weights are one and the diagonal is just `mass`, as in most of a flow, no coefficient need be loaded.
    [[nodiscard]] bool isPlain(const Quad& q) const { return plainQuads[static_cast<unsigned>(q.index) / kLanes] != 0; }

    // Differences first: a constant then gives exactly zero, however large it is.
    template <class Values>
    [[nodiscard, gnu::always_inline]] Float4 apply(const Values& x, const Quad& q) const {
      const Float4 centre = x[q];
      const Float4 left = centre - x[q.left()];
      const Float4 right = centre - x[q.right()];
      const Float4 down = centre - x[q.down()];
      const Float4 up = centre - x[q.up()];
      if (isPlain(q)) return (left + right) + (down + up) + plainDiagonal * centre;
      return (weightX[q] * left + weightX[q.right()] * right) + (weightY[q] * down + weightY[q.up()] * up) +
             diagonal[q] * centre;
    }

    // One over the row's central coefficient; zero in a cell that is tied to nothing.
    [[nodiscard]] Float4 inverse(const Quad& q) const { return isPlain(q) ? plainInverse : inverseCentre[q]; }
  };

  PoissonOperator(int nx, int ny, bool periodicX, bool periodicY);

  // Change these, then call `prepare`. Edge faces have weight zero unless they are periodic.
  Grid weightX;
  Grid weightY;
  Grid diagonal;
  // The part of a whole cell's diagonal that grows with its area, as the time derivative in diffusion does.
  float mass = 0;

  // The same equation on cells twice as wide.
  void coarsen(ThreadPool& pool, const PoissonOperator& fine);
  void prepare(ThreadPool& pool);

  [[nodiscard]] int nx() const { return diagonal.nx(); }
  [[nodiscard]] int ny() const { return diagonal.ny(); }
  [[nodiscard]] bool periodicX() const { return periodicX_; }
  [[nodiscard]] bool periodicY() const { return periodicY_; }
  [[nodiscard]] bool isActive(int i, int j) const { return inverseCentre_(i, j) > 0; }
  [[nodiscard]] Rows rows() const {
    return {weightX.reader(),   weightY.reader(), diagonal.reader(),    inverseCentre_.reader(),
            plainQuads_.data(), splat(mass),      splat(1 / (4 + mass))};
  }

  // Copies across periodic sides, which `Rows::apply` needs after each change of x.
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
  std::vector<std::uint8_t> plainQuads_;
};

}  // namespace eddy
