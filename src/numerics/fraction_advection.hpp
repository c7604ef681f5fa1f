#pragma once

#include <functional>

#include "core/workspace.hpp"
#include "numerics/halo.hpp"
#include "numerics/obstacles.hpp"

namespace eddy {

// In cells along any axis. Within it, no fraction leaves the range from 0 to 1.
constexpr float kFractionCflLimit = 0.5F;

// The fastest along any axis, of the velocities that carry fractions.
template <int D>
float fastestCarrier(ThreadPool& pool, const Obstacles<D>& obstacles, const Velocity<D>& velocity);

// Carries the fraction of each cell that is liquid, an axis at a time and with no loss (Weymouth and Yue 2010):
//
//   df/dt + div(u f) = c div u,   where c is 1 in a cell that was over half full, and else 0
//
// What crosses a face is cut from a plane in the cell behind it.
template <int D>
class FractionAdvector {
 public:
  static constexpr int kWorkGrids = 2 * D + 4;

  // `firstAxis` should change from step to step.
  FractionAdvector(Workspace<D>& work, const Obstacles<D>& obstacles, const Velocity<D>& velocity, float dt,
                   int firstAxis);

  // `entering` gives the fractions of what comes in. `fillGhosts` is called after each axis. Returns the liquid that
  // the sides have let in, in cells.
  double advance(Grid<D>& fraction, const EdgeRules& entering, const std::function<void()>& fillGhosts);
  // After that: carries a field that each unit of mass holds, with the very fluxes that carried the mass (Rudman 1998).
  // With any other, light air would drag heavy liquid about. `airDensity` is over the liquid's.
  void carry(Grid<D>& field, const EdgeRules& edges, float airDensity) const;

 private:
  void findFlux(const Grid<D>& fraction, int axis, const EdgeRules& entering);
  template <bool kIsOnFaces>
  void sweep(int axis, float airDensity, Grid<D>& field, Grid<D>& mass) const;

  Workspace<D>* work_;
  const Obstacles<D>* obstacles_;
  int firstAxis_;
  // Through each face, in cells: all the fluid, and the liquid.
  Lease<VectorField<D>, D> flow_;
  Lease<VectorField<D>, D> flux_;
  Lease<Grid<D>, D> start_;
};

}  // namespace eddy
