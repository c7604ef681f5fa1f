#pragma once

#include <memory>

#include "engines/mac/fire.hpp"
#include "engines/mac/smoke_particles.hpp"
#include "engines/mac/staggered.hpp"
#include "numerics/bdf2.hpp"
#include "numerics/flux_advection.hpp"

namespace eddy {

// What BDF2 remembers of the velocity and of heat.
template <int D>
struct FluxHistory {
  explicit FluxHistory(const Flow<D>& flow)
      : start(flow.fluid.domain, true, *flow.scene, Transport::heat),
        extrapolated(flow.fluid.domain, true, *flow.scene, Transport::heat) {}

  Fluid<D> start;
  // Between steps, it holds the last step's change.
  Fluid<D> extrapolated;
  Bdf2 bdf2;
  // For each dye in order: what the move of the solids has taken from its total, for advection to give back.
  std::array<double, kFields.size()> taken{};
  // Zero if there is no past to go by.
  float lastDt = 0;
  bool isUnderWay = false;
};

// A fluid that fills its domain. Its scheme can change in mid-run, so one state serves two lists of stages.
template <int D>
struct Smoke : Staggered<D> {
  Smoke(const ScenePtr& start, ThreadPool& threads);

  // Only in a scene with fuel.
  std::unique_ptr<Fire<D>> fire;
  // Each only while its scheme is in use.
  std::unique_ptr<SmokeParticles<D>> particles;
  std::unique_ptr<FluxHistory<D>> history;
};

// Fuel that is hot enough turns into heat and soot.
template <int D>
void burnFire(Smoke<D>& flow) {
  burn(flow, *flow.fire);
}

namespace smoke {
template <int D>
const Stages<Smoke<D>>& stages();
}  // namespace smoke

namespace flux_form {
template <int D>
const Stages<Smoke<D>>& stages();
// D for each of two advectors, one for the predicted dye, and one for scratch.
template <int D>
constexpr int kWorkGrids = 2 * D + 2;
template <int D>
int substeps(Smoke<D>& flow);
// flux_dye.cpp
template <int D>
void sweepSolids(Smoke<D>& flow);
template <int D>
void advectDyes(Smoke<D>& flow, const FluxAdvector<D>& later);
}  // namespace flux_form

template <int D>
void applyScene(Smoke<D>& flow, const ScenePtr& scene);
template <int D>
Step stepOf(Smoke<D>& flow);
template <int D>
State stateOf(Smoke<D>& flow);
template <int D>
Measures measuresOf(Smoke<D>& flow);
template <int D>
Names noticesOf(Smoke<D>& flow);
template <int D>
void applyStroke(Smoke<D>& flow, const Stroke& stroke);
template <int D>
void drawPicture(Smoke<D>& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture);

}  // namespace eddy
