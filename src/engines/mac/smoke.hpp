#pragma once

#include <memory>

#include "engines/mac/fire.hpp"
#include "engines/mac/smoke_particles.hpp"
#include "engines/mac/staggered.hpp"
#include "numerics/bdf2.hpp"

namespace eddy {

// What BDF2 remembers of the velocity and of heat.
struct FluxHistory {
  explicit FluxHistory(const Flow& flow)
      : start(flow.fluid.domain, true, *flow.scene, Transport::heat),
        extrapolated(flow.fluid.domain, true, *flow.scene, Transport::heat) {}

  Fluid start;
  // Between steps, it holds the last step's change.
  Fluid extrapolated;
  Bdf2 bdf2;
  // For each dye in order: what the move of the solids has taken from its total, for advection to give back.
  std::array<double, kFields.size()> taken{};
  // Zero if there is no past to go by.
  float lastDt = 0;
  bool isUnderWay = false;
};

// A fluid that fills its domain. Its scheme can change in mid-run, so one state serves two lists of stages.
struct Smoke : Staggered {
  Smoke(const ScenePtr& start, ThreadPool& threads);

  // Only in a scene with fuel.
  std::unique_ptr<Fire> fire;
  // Each only while its scheme is in use.
  std::unique_ptr<SmokeParticles> particles;
  std::unique_ptr<FluxHistory> history;
};

// Fuel that is hot enough turns into heat and soot.
inline void burnFire(Smoke& flow) { burn(flow, *flow.fire); }

namespace smoke {
extern const Stages<Smoke> kStep;
}  // namespace smoke

namespace flux_form {
extern const Stages<Smoke> kStep;
// A `later` and a present flow, and smoke that is halfway.
constexpr int kWorkGrids = 6;
int substeps(Smoke& flow);
}  // namespace flux_form

void applyScene(Smoke& flow, const ScenePtr& scene);
Step stepOf(Smoke& flow);
State stateOf(Smoke& flow);
Measures measuresOf(Smoke& flow);
Names noticesOf(Smoke& flow);
void applyStroke(Smoke& flow, const Stroke& stroke);
void drawPicture(Smoke& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture);

}  // namespace eddy
