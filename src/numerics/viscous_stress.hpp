// The viscous force, div(viscosity (grad u + grad u^T)), in cells and over the strength S = viscosity dt / dx^2.
#pragma once

#include <array>

#include "core/workspace.hpp"
#include "numerics/implicit_diffusion.hpp"
#include "numerics/projection.hpp"

namespace eddy {

template <int D>
struct ViscousProblem {
  const Obstacles<D>& obstacles;
  Medium<D> medium;
  // It has the pressure to start from.
  Projection<D>& projection;
  // For each component.
  std::array<ImplicitDiffusion<D>*, D> diffusions;
  double viscosity;
  float dt;
};

// div(viscosity grad u^T) is zero in one fluid without divergence, and tells only at a surface or between two fluids.
// Its terms lie at the centres and corners that are wholly in the fluid. A cell holds its lower left corner, or in 3D
// its lowest edge along each axis.
template <int D>
struct TransposedStress {
  GridReader atCentres;
  Vector<GridReader, D> atCorners;

  // Of the corners between faces across these two axes.
  static constexpr int edgeOf(int axis, int across) { return D == 2 ? 0 : 3 - axis - across; }

  [[nodiscard, gnu::always_inline]] Float4 apply(const Vector<GridReader, D>& u, int axis, const Quad& q) const {
    const auto normal = [&](const Quad& cell) { return atCentres[cell] * (u[axis][cell.next(axis)] - u[axis][cell]); };
    Float4 sum = normal(q.previous(axis)) - normal(q);
    for (int turn = 1; turn < D; ++turn) {
      const int across = (axis + turn) % D;
      const auto shear = [&](const Quad& corner) {
        return atCorners[edgeOf(axis, across)][corner] * (u[across][corner] - u[across][corner.previous(axis)]);
      };
      sum += shear(q) - shear(q.next(across));
    }
    return sum;
  }
};

// It assembles the diffusions, and weighs the rest of the stress.
template <int D>
class ViscousStress {
 public:
  ViscousStress(Workspace<D>& work, const ViscousProblem<D>& problem);

  [[nodiscard]] TransposedStress<D> transposed() const { return {atCentres_.reader(), atCorners_.readers()}; }
  // The force on one component, which is what it would leave unbalanced if it did not change. Halos must be filled.
  void findForce(const Velocity<D>& velocity, int axis, Grid<D>& force) const;
  // A step of viscosity alone. The transposed part is explicit, which is stable, since the rest outweighs it. Halos are
  // stale afterwards.
  void diffuse(Velocity<D>& velocity) const;

 private:
  [[nodiscard]] const PoissonOperator<D>& matrixOf(int axis) const {
    return problem_.diffusions[axis]->solver().matrix();
  }
  void assembleDiffusion() const;
  void weigh();

  ThreadPool& pool_;
  const ViscousProblem<D>& problem_;
  Lease<Grid<D>, D> atCentres_;
  Lease<VectorField<D>, D> atCorners_;
};

}  // namespace eddy
