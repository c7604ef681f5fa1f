#pragma once

#include <cmath>
#include <vector>

#include "engines/mac/carrying.hpp"
#include "engines/mac/drains.hpp"
#include "numerics/free_surface.hpp"

namespace eddy {

// A piece of the outline of a tap or an inflow, in cells.
struct InletPiece {
  Vec2 middle;
  // Outwards, and as long as the part of the piece that is wet.
  Vec2 normal;
  // Of the liquid, as the piece sees it.
  Vec2 velocity;
  // Of this piece and all before it.
  double flowSoFar = 0;

  [[nodiscard]] float flow() const { return dot(velocity, normal); }
};

// A liquid with a free surface. Marker particles say where it is, and with FLIP or APIC they carry its velocity too.
struct Liquid : Staggered<2> {
  // After the velocity: a particle's fraction of a quarter cell, how white it is, and then the scalars of `before`.
  static constexpr int kVolume = Particles::kFirstExtra;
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
  Fluid<2> before;
  Particles particles;
  FreeSurface surface;
  Drains drains;
  // For each stretch of each side, then each tap: how many particles it has given.
  std::vector<double> given;
  // Room to work in.
  std::vector<InletPiece> pieces;
  // Zero, or the longest dt that would have done when a step could not be split finely enough.
  float neededDt = 0;
};

// liquid.cpp: the step.
namespace liquid {
extern const Stages<Liquid> kStep;
int substeps(Liquid& flow);
// The surface follows the particles as if dt had passed.
void findSurface(Liquid& flow, float dt);
// liquid_scalars.cpp
void depositScalars(Liquid& flow);
void conductHeat(Liquid& flow);
}  // namespace liquid

// liquid_supply.cpp: the first pools and the pouring tool. Pouring is done between steps, and may allocate.
void fillPools(Liquid& flow);
void makeRoomForFullTank(Liquid& flow);
void pour(Liquid& flow, const Stroke& stroke);
// Call after changing the particles by hand.
void settle(Liquid& flow);

// A particle of this fluid, at a place in cells. It is left out if there is no room.
void addParticle(Liquid& flow, Vec2 place, const FluidFormulas& fluid, double time, float volume = 1);

// inlets.cpp: taps, and inflows that bring liquid.
void adoptInlets(Liquid& flow);
void runInlets(Liquid& flow);
// A tap is full, though it holds no particle.
void addTaps(const Liquid& flow, Grid<2>& occupancy);
std::string inletNotice(Liquid& flow);

// liquid_engine.cpp and liquid_picture.cpp
void assemble(Liquid& flow);
void applyScene(Liquid& flow, const ScenePtr& scene);
Step stepOf(Liquid& flow);
State stateOf(Liquid& flow);
void applyStroke(Liquid& flow, const Stroke& stroke);
Measures measuresOf(Liquid& flow);
Names noticesOf(Liquid& flow);
void drawPicture(Liquid& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture);

}  // namespace eddy
