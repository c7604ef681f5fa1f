// Incompressible flow on Harlow and Welch's staggered grid: pressure and scalars at the centres of cells, and on each
// face the velocity across it. Divergence and gradient then fit together exactly. This is what its four methods share:
// see smoke.cpp, flux_form.cpp, liquid.cpp and vof.cpp for their steps.
#pragma once

#include <cmath>
#include <map>

#include "engines/flow.hpp"
#include "engines/mac/gauges.hpp"
#include "engines/mac/mac_settings.hpp"
#include "numerics/bdf2.hpp"
#include "numerics/implicit_diffusion.hpp"

namespace eddy {

template <int D>
struct Staggered : Flow<D> {
  using Flow<D>::dt, Flow<D>::fluid, Flow<D>::settings;

  Staggered(const ScenePtr& start, ThreadPool& threads);

  // APIC keeps the detail in its gradients, and a marker has none.
  [[nodiscard]] float picWeight() const {
    if (settings.advection != AdvectionScheme::flip) return 1;
    return mac.picRate > 0 ? -std::expm1(-mac.picRate * dt) : mac.picWeight;
  }

  // About the speed of a fall from the top.
  [[nodiscard]] float fallSpeed() const { return std::sqrt(std::max(mac.gravity, 1e-9F) * fluid.domain.height()); }
  [[nodiscard]] Vec<D> lowestCorner() const {
    return perAxis<D>([this](int axis) { return gravity[axis] > 0 ? fluid.domain.template extent<D>()[axis] : 0; });
  }
  // Liquid that falls out of the bottom and comes back in at the top is fed without end.
  [[nodiscard]] bool fallsForever() const {
    return maxOverAxes<D>([this](int axis) { return fluid.domain.isPeriodic(axis) && gravity[axis] != 0; });
  }

  MacSettings mac{};
  Vec<D> gravity;
  // Unless that stage is skipped.
  bool hasForces = true;
  // Whether viscosity and pressure are found in one solve.
  bool couplesPressure = false;
  bool areBodiesPrepared = false;
  // If there is surface tension: its force on a solid and its torque about a point, over the liquid's density.
  std::function<Screw<D>(int solid, Vec<D> centre)> tensionForce;
  ProjectionSettings solver;
  // The largest div u dt that the last pressure left for the last step to mend.
  float lastImbalance = 0;
  int stokesIterations = 0;
  // By field, each only while its rate is above zero.
  std::map<std::string_view, ImplicitDiffusion<D>> diffusions;

  Gauges<D> gauges;
};

// Both take in the scene or the solids as they now are. The first returns whether the second is due.
template <int D>
bool adoptStaggered(Staggered<D>& flow, const ScenePtr& scene);
template <int D>
void assemble(Staggered<D>& flow);

template <int D>
bool isViscous(const Staggered<D>& flow) {
  return flow.settings.viscosity > 0;
}
template <int D>
bool heatDiffuses(const Staggered<D>& flow) {
  return flow.heat.diffusivity > 0;
}

// A sweep sees a cell's neighbours, and not the far side of a body, so multigrid then stands in.
template <int D>
bool relaxesWithBodies(const Staggered<D>& flow);

// Each of these three acts for the BDF2 factor times the step's dt. A guess, which may be the field itself, is at how
// the field will end up.
//   T_new - diffusivity dt laplacian T_new = T
template <int D>
void solveConduction(Staggered<D>& flow, const Grid<D>& guess, Bdf2 bdf2 = {});
//   u_new - viscosity dt laplacian u_new = u - dt grad p_last;  a liquid or a creeping flow finds p in the same solve
template <int D>
void solveViscosity(Staggered<D>& flow, const Velocity<D>& guess, Bdf2 bdf2 = {});
//   laplacian p = div u / dt,  u_new = u - dt grad p
template <int D>
void solvePressure(Staggered<D>& flow, Bdf2 bdf2 = {});
// Once the pressure has been found.
template <int D>
void finishSolve(Staggered<D>& flow);

// staggered_reports.cpp
// Where the liquid that lies furthest right along the floor ends.
template <int D>
double frontOf(const Flow<D>& flow, const Grid<D>& level);
// Of how much room something takes, in the names of measures.
template <int D>
constexpr const char* kSizeName = D == 2 ? "area" : "volume";
template <int D>
Measures measuresOf(Staggered<D>& flow);
template <int D>
Names noticesOf(Staggered<D>& flow);

}  // namespace eddy
