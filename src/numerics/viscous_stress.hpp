// The viscous force, div(viscosity (grad u + grad u^T)), in cells and over the strength S = viscosity dt / dx^2.
#pragma once

#include <array>

#include "core/workspace.hpp"
#include "numerics/implicit_diffusion.hpp"
#include "numerics/projection.hpp"

namespace eddy {

struct ViscousProblem {
  const Obstacles<2>& obstacles;
  Medium medium;
  // It has the pressure to start from.
  Projection<2>& projection;
  // For u and for v.
  std::array<ImplicitDiffusion*, 2> diffusions;
  double viscosity;
  float dt;
};

// div(viscosity grad u^T) is zero in one fluid without divergence, and tells only at a surface or between two fluids.
// Its terms lie at the centres and corners that are wholly in the fluid. A cell holds its lower left corner.
struct TransposedStress {
  GridReader atCentres;
  GridReader atCorners;

  [[nodiscard, gnu::always_inline]] Float4 apply(const Vector<GridReader, 2>& u, int axis, const Quad& q) const {
    const int across = 1 - axis;
    const auto normal = [&](const Quad& cell) { return atCentres[cell] * (u[axis][cell.next(axis)] - u[axis][cell]); };
    const auto shear = [&](const Quad& corner) {
      return atCorners[corner] * (u[across][corner] - u[across][corner.previous(axis)]);
    };
    return (normal(q.previous(axis)) - normal(q)) + (shear(q) - shear(q.next(across)));
  }
};

// It assembles the two diffusions, and weighs the rest of the stress.
class ViscousStress {
 public:
  ViscousStress(Workspace<2>& work, const ViscousProblem& problem);

  [[nodiscard]] TransposedStress transposed() const { return {atCentres_.reader(), atCorners_.reader()}; }
  // The force on one component, which is what it would leave unbalanced if it did not change. Halos must be filled.
  void findForce(const Velocity<2>& velocity, int axis, Grid<2>& force) const;
  // A step of viscosity alone. The transposed part is explicit, which is stable, since the rest outweighs it. Halos are
  // stale afterwards.
  void diffuse(Velocity<2>& velocity) const;

 private:
  [[nodiscard]] const PoissonOperator<2>& matrixOf(int axis) const {
    return problem_.diffusions[axis]->solver().matrix();
  }
  void assembleDiffusion() const;
  void weigh();

  ThreadPool& pool_;
  const ViscousProblem& problem_;
  Lease<Grid<2>, 2> atCentres_;
  Lease<Grid<2>, 2> atCorners_;
};

}  // namespace eddy
