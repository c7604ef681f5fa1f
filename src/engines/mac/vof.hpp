#pragma once

#include <vector>

#include "engines/mac/carrying.hpp"
#include "engines/mac/drains.hpp"
#include "numerics/wetting.hpp"

namespace eddy {

// A liquid that is a fraction of each cell (Hirt and Nichols 1981). The rest is a second fluid, called air whatever it
// is; or, if that has no density, nothing.
struct VolumeOfFluid : Staggered<2> {
  // Under a free surface, a cell with no more liquid than this has no pressure.
  static constexpr float kLeastWet = 0.01F;
  static constexpr int kMostSubsteps = 1000;

  VolumeOfFluid(const ScenePtr& start, ThreadPool& threads);

  // Over the liquid's.
  [[nodiscard]] float airDensity() const { return fluids.properties.airDensity; }
  [[nodiscard]] bool hasAir() const { return airDensity() > 0; }

  // In a cell that a solid cuts, it is as if the interface went on through the solid.
  Grid<2> fraction;
  // The part of each cell that is not solid.
  Grid<2> volumes;
  // The liquid that there should be, in cells.
  double amount = 0;
  Mixture fluids;
  Wetting wetting;
  Drains drains;
  // Over the liquid's density. It is less than the scene's if a step could not be split finely enough for that.
  float tension = 0;
  // The longest part of a step that waves on the interface allow.
  float longestPart = 0;
  // See `InterfaceJump`.
  float lead = 0;
  // Along each side: the fraction beyond an inflow, and the fraction of what comes in.
  PerSide<std::vector<float>> beyond;
  PerSide<std::vector<float>> entering;
  // Under a free surface, negative in the cells that have a pressure.
  Grid<2> wetCells;
  // See `findLevel`. It is found only when it is read.
  Grid<2> surface;
};

// vof.cpp: the step.
namespace vof {
const Stages<VolumeOfFluid>& stagesFor(const VolumeOfFluid& flow);
int substeps(VolumeOfFluid& flow);
}  // namespace vof

// vof_fractions.cpp: what keeps the fractions, and all that follows from them, in order.
EdgeRules edgesOf(const VolumeOfFluid& flow, bool isForEntering);
void followInflows(VolumeOfFluid& flow);
void followSolids(VolumeOfFluid& flow);
void fillSideGhosts(VolumeOfFluid& flow);
// Those in solids and taps too.
void fillGhosts(VolumeOfFluid& flow);
[[nodiscard]] double amountIn(const VolumeOfFluid& flow);
// Brings the liquid back to its `amount`, as far as the flow in one part of a step can hide that.
void restoreAmount(VolumeOfFluid& flow);
// The mixture and the pressure equation.
void followFractions(VolumeOfFluid& flow);
// Call after changing the fractions by hand.
void settle(VolumeOfFluid& flow);
Twist pullOn(const VolumeOfFluid& flow, int solid, Vec2 centre);

// vof_supply.cpp: pools, taps and tools.
void fillPools(VolumeOfFluid& flow);
// Gives each tap's cells the dye and heat that it brings.
void fillTaps(VolumeOfFluid& flow);
void applyStroke(VolumeOfFluid& flow, const Stroke& stroke);

// vof_engine.cpp and vof_measures.cpp
void applyScene(VolumeOfFluid& flow, const ScenePtr& scene);
Step stepOf(VolumeOfFluid& flow);
State stateOf(VolumeOfFluid& flow);
void drawPicture(VolumeOfFluid& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture);
double energyOf(VolumeOfFluid& flow);
Measures measuresOf(VolumeOfFluid& flow);
Names noticesOf(VolumeOfFluid& flow);

}  // namespace eddy
