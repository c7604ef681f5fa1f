#pragma once

#include <vector>

#include "numerics/poisson_rows.hpp"

namespace eddy {

// The one Poisson operator, in units of cells:
//
//   (A x)_c = sum over the faces of c of weight_face (x_c - x_neighbour) + diagonal_c x_c
//
// A weight is the open fraction of a face, so a wall is a zero. The diagonal holds every Dirichlet condition, such as
// zero pressure beyond an open side. The solvers therefore know no geometry.
template <int D>
class PoissonOperator {
 public:
  explicit PoissonOperator(const Domain& domain);

  // Change these, then call `prepare`. Edge faces have weight zero unless they are periodic.
  VectorField<D> weight;
  Grid<D> diagonal;
  // The part of a whole cell's diagonal that grows with its volume, as the time derivative in diffusion does.
  float mass = 0;
  // The weight of a wholly open face.
  float plainWeight = 1;

  // The same equation on cells twice as wide.
  void coarsen(ThreadPool& pool, const PoissonOperator& fine);
  void prepare(ThreadPool& pool);

  [[nodiscard]] const Domain& domain() const { return domain_; }
  [[nodiscard]] bool isActive(Index<D> cell) const { return inverseCentre_[cell] > 0; }
  [[nodiscard]] GeneralRows<D> rows() const { return {weight.readers(), diagonal.reader(), inverseCentre_.reader()}; }
  // A loop over the operator skips the quads that have no equation, so its grids must already be zero there.
  friend PoissonLayout<D> layoutOf(const PoissonOperator& a) {
    const PlainRows<D> plain{splat(a.plainWeight), splat(a.mass), splat(1 / (2 * D * a.plainWeight + a.mass))};
    return {RowLayout(a.diagonal), a.segments_.data(), a.rows(), plain};
  }

  // Copies across periodic sides, which `apply` needs after each change of x.
  void wrap(Grid<D>& x) const;

  // to = from + omega D^-1 (b - A from), where D is the central coefficient. Cells with i + j + k even take
  // `evenOmega` and the others `oddOmega`: equal ones are Jacobi, and (1, 0) then (0, 1) is red-black Gauss-Seidel.
  void relax(ThreadPool& pool, const Grid<D>& b, const Grid<D>& from, Grid<D>& to, float evenOmega,
             float oddOmega) const;
  // The same from zero, which needs no neighbours.
  void relaxFromZero(ThreadPool& pool, const Grid<D>& b, Grid<D>& to, float omega) const;

 private:
  Domain domain_;
  // The width of the last cell along each axis, in this grid's cells.
  Vec<D> lastCell_ = perAxis<D>([](int) { return 1.0F; });
  Grid<D> inverseCentre_;
  std::vector<Segment> segments_;
};

}  // namespace eddy
