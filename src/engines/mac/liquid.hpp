#pragma once

#include <cmath>

#include "engines/mac/staggered.hpp"
#include "numerics/free_surface.hpp"

namespace eddy {

// A liquid with a free surface. Marker particles say where it is, and with FLIP or APIC they carry its velocity too.
struct Liquid : Staggered {
  // After the velocity: a particle's fraction of a quarter cell, and how white it is.
  static constexpr int kVolume = Particles::kFirstExtra;
  static constexpr int kFoam = kVolume + 1;

  Liquid(const ScenePtr& start, ThreadPool& threads);

  [[nodiscard]] bool usesGhostFluid() const { return mac.surface == SurfaceMethod::ghostFluid; }
  // About the speed of a fall from the top.
  [[nodiscard]] float fallSpeed() const { return std::sqrt(std::max(mac.gravity, 1e-9F) * fluid.domain.height()); }

  Vec2 gravity;
  Particles particles;
  FreeSurface surface;
  // The grid's velocity as the particles last left it.
  Velocity<2> before;
};

// liquid.cpp: the step.
namespace liquid {
extern const Stages<Liquid> kStep;
int substeps(const Liquid& flow);
// The surface follows the particles as if dt had passed.
void findSurface(Liquid& flow, float dt);
}  // namespace liquid

// liquid_supply.cpp: where it comes from and goes. Pouring is done between steps, and may allocate.
void fillPools(Liquid& flow);
void runTapsAndDrains(Liquid& flow);
void pour(Liquid& flow, const Stroke& stroke);
// Call after changing the particles by hand.
void settle(Liquid& flow);

// liquid_engine.cpp and liquid_picture.cpp
void assemble(Liquid& flow);
void applyScene(Liquid& flow, const ScenePtr& scene);
Step stepOf(Liquid& flow);
State stateOf(Liquid& flow);
void applyStroke(Liquid& flow, const Stroke& stroke);
Measures measuresOf(Liquid& flow);
std::string noticeOf(const Liquid& flow);
void drawPicture(Liquid& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture);

}  // namespace eddy
