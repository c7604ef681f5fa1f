#pragma once

#include <cmath>
#include <vector>

#include "engines/mac/carrying.hpp"
#include "engines/mac/drains.hpp"
#include "numerics/free_surface.hpp"

namespace eddy {

// A piece of the outline of a tap or an inflow, in cells.
template <int D>
struct InletPiece {
  Vec<D> middle;
  // Outwards, and as long as the size of the part of the piece that is wet.
  Vec<D> normal;
  // Of the liquid, as the piece sees it.
  Vec<D> velocity;
  // Of this piece and all before it.
  double flowSoFar = 0;

  [[nodiscard]] float flow() const { return dot(velocity, normal); }
};

// A liquid with a free surface. Marker particles say where it is, and with FLIP or APIC they carry its velocity too.
template <int D>
struct Liquid : Staggered<D> {
  using Flow<D>::fluid, Flow<D>::obstacles, Flow<D>::settings, Flow<D>::work, Staggered<D>::fallSpeed,
      Staggered<D>::mac;

  // After the velocity: a particle's fraction of its part of a cell, how white it is, and then the scalars of `before`.
  static constexpr int kVolume = Particles<D>::kFirstExtra;
  static constexpr int kFoam = kVolume + 1;
  static constexpr int kFirstScalar = kFoam + 1;

  Liquid(const ScenePtr& start, ThreadPool& threads);

  [[nodiscard]] bool usesGhostFluid() const { return mac.surface == SurfaceMethod::ghostFluid; }
  // Whether viscosity holds a falling thread of a cell's width together: its Reynolds number is below 20.
  [[nodiscard]] bool isThick() const { return 20 * settings.viscosity > fallSpeed() * fluid.domain.dx; }
  // Its velocity is then smooth enough to follow into the air, where viscosity would damp any kink. But FLIP would add
  // the step from the particles' plain mean to that slope again and again.
  [[nodiscard]] int straightLayers() const { return isThick() && settings.advection != AdvectionScheme::flip ? 2 : 0; }

  // The grid as the particles last left it, with the scalars that they carry.
  Fluid<D> before;
  Particles<D> particles;
  Depositor<D> depositor;
  FreeSurface<D> surface;
  Drains<D> drains;
  // For each stretch of each side, then each tap: how many particles it has given.
  std::vector<double> given;
  // Room to work in.
  std::vector<InletPiece<D>> pieces;
  // Zero, or the longest dt that would have done when a step could not be split finely enough.
  float neededDt = 0;
};

// liquid.cpp: the step.
namespace liquid {
template <int D>
const Stages<Liquid<D>>& stages();
template <int D>
int substeps(Liquid<D>& flow);
// The surface follows the particles as if dt had passed.
template <int D>
void findSurface(Liquid<D>& flow, float dt);
// liquid_motion.cpp
template <int D>
Vec<D> meanVelocityOf(const Liquid<D>& flow);
// dx/dt = u(x), traced in the frame of the drift. Spray flies by itself.
template <int D>
void moveParticles(Liquid<D>& flow, Vec<D> drift);
// liquid_scalars.cpp
template <int D>
void depositScalars(Liquid<D>& flow);
template <int D>
void conductHeat(Liquid<D>& flow);
}  // namespace liquid

// liquid_supply.cpp: the first pools and the pouring tool. Pouring is done between steps, and may allocate.
template <int D>
void fillPools(Liquid<D>& flow);
template <int D>
void makeRoomForFullTank(Liquid<D>& flow);
template <int D>
void pour(Liquid<D>& flow, const Stroke& stroke);
// Call after changing the particles by hand.
template <int D>
void settle(Liquid<D>& flow);

// A particle of this fluid, at a place in cells. It is left out if there is no room.
template <int D>
void addParticle(Liquid<D>& flow, Vec<D> place, const FluidFormulas& fluid, double time, float volume = 1);

// inlets.cpp: taps, and inflows that bring liquid.
template <int D>
void adoptInlets(Liquid<D>& flow);
template <int D>
void runInlets(Liquid<D>& flow);
// A tap is full, though it holds no particle.
template <int D>
void addTaps(const Liquid<D>& flow, Grid<D>& occupancy);
template <int D>
std::string inletNotice(Liquid<D>& flow);

// liquid_engine.cpp and liquid_picture.cpp
template <int D>
void assemble(Liquid<D>& flow);
template <int D>
void applyScene(Liquid<D>& flow, const ScenePtr& scene);
template <int D>
Step stepOf(Liquid<D>& flow);
template <int D>
State stateOf(Liquid<D>& flow);
template <int D>
void applyStroke(Liquid<D>& flow, const Stroke& stroke);
template <int D>
Measures measuresOf(Liquid<D>& flow);
template <int D>
Names noticesOf(Liquid<D>& flow);
template <int D>
void drawPicture(Liquid<D>& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture);

}  // namespace eddy
