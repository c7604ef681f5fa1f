#pragma once

#include <vector>

#include "engines/mac/carrying.hpp"
#include "engines/mac/drains.hpp"
#include "numerics/wetting.hpp"

namespace eddy {

// A liquid that is a fraction of each cell (Hirt and Nichols 1981). The rest is a second fluid, called air whatever it
// is; or, if that has no density, nothing.
template <int D>
struct VolumeOfFluid : Staggered<D> {
  using Flow<D>::fluid, Flow<D>::work;

  // Under a free surface, a cell with no more liquid than this has no pressure.
  static constexpr float kLeastWet = 0.01F;
  static constexpr int kMostSubsteps = 1000;

  VolumeOfFluid(const ScenePtr& start, ThreadPool& threads);

  // Over the liquid's.
  [[nodiscard]] float airDensity() const { return fluids.properties.airDensity; }
  [[nodiscard]] bool hasAir() const { return airDensity() > 0; }

  // In a cell that a solid cuts, it is as if the interface went on through the solid.
  Grid<D> fraction;
  // The part of each cell that is not solid.
  Grid<D> volumes;
  // The liquid that there should be, in cells.
  double amount = 0;
  Mixture<D> fluids;
  Wetting<D> wetting;
  Drains<D> drains;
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
  Grid<D> wetCells;
  // See `findLevel`. It is found only when it is read.
  Grid<D> surface;
};

// vof.cpp: the step.
namespace vof {
template <int D>
const Stages<VolumeOfFluid<D>>& stagesFor(const VolumeOfFluid<D>& flow);
template <int D>
int substeps(VolumeOfFluid<D>& flow);
}  // namespace vof

// vof_fractions.cpp: what keeps the fractions, and all that follows from them, in order.
template <int D>
EdgeRules edgesOf(const VolumeOfFluid<D>& flow, bool isForEntering);
template <int D>
void followInflows(VolumeOfFluid<D>& flow);
template <int D>
void followSolids(VolumeOfFluid<D>& flow);
template <int D>
void fillSideGhosts(VolumeOfFluid<D>& flow);
// Those in solids and taps too.
template <int D>
void fillGhosts(VolumeOfFluid<D>& flow);
template <int D>
[[nodiscard]] double amountIn(const VolumeOfFluid<D>& flow);
// The part of each cell that is liquid.
template <int D>
void computeOccupancy(const VolumeOfFluid<D>& flow, Grid<D>& occupancy);
// Brings the liquid back to its `amount`, as far as the flow in one part of a step can hide that.
template <int D>
void restoreAmount(VolumeOfFluid<D>& flow);
// The mixture and the pressure equation.
template <int D>
void followFractions(VolumeOfFluid<D>& flow);
// Call after changing the fractions by hand.
template <int D>
void settle(VolumeOfFluid<D>& flow);

// vof_forces.cpp
template <int D>
void addForcesOfAir(VolumeOfFluid<D>& flow);
template <int D>
Screw<D> tensionForceOn(const VolumeOfFluid<D>& flow, int solid, Vec<D> centre);

// vof_supply.cpp: pools, taps and tools.
template <int D>
void fillPools(VolumeOfFluid<D>& flow);
template <int D>
void spreadScalars(VolumeOfFluid<D>& flow);
template <int D>
void applyStroke(VolumeOfFluid<D>& flow, const Stroke& stroke);

// vof_engine.cpp, vof_measures.cpp and liquid_picture.cpp
template <int D>
void applyScene(VolumeOfFluid<D>& flow, const ScenePtr& scene);
template <int D>
Step stepOf(VolumeOfFluid<D>& flow);
template <int D>
State stateOf(VolumeOfFluid<D>& flow);
template <int D>
void drawPicture(VolumeOfFluid<D>& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture);
template <int D>
double energyOf(VolumeOfFluid<D>& flow);
template <int D>
Measures measuresOf(VolumeOfFluid<D>& flow);
template <int D>
Names noticesOf(VolumeOfFluid<D>& flow);

}  // namespace eddy
