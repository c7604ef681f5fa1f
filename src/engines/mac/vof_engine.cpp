// What makes an engine of the volume of fluid: its settings and its state.
#include <numbers>

#include "engines/flow_fields.hpp"
#include "engines/mac/vof.hpp"
#include "numerics/fraction_advection.hpp"
#include "numerics/interface_level.hpp"
#include "numerics/stokes.hpp"

namespace eddy {
namespace {

// Of viscosity dt / dx^2. Below it, the error of taking viscosity and pressure in turn is about that of the grid.
constexpr float kStrongViscosity = 1;
// Of a part over sqrt(dx / gravity). The shortest wave is unstable above 2 / sqrt(pi).
constexpr double kGravityWaveCfl = 0.7;
// With it, there is no lead once viscosity / sqrt(density tension dx) is about 0.05.
constexpr double kLeadPerFriction = 20;

float contactAngleOf(double degrees) {
  return static_cast<float>(radiansOf(std::clamp<double>(degrees, kFlattestContact, 180 - kFlattestContact)));
}

template <int D>
void adoptWetting(VolumeOfFluid<D>& flow) {
  Wetting<D>& wetting = flow.wetting;
  wetting.angle = flow.tension > 0 ? std::optional(contactAngleOf(flow.mac.contactAngle)) : std::nullopt;
  wetting.down = flow.mac.gravity > 0 ? (1 / flow.mac.gravity) * flow.gravity : Vec<D>{};
  wetting.anglesOfSolids.clear();
  for (const Solid<D>& solid : flow.solids.bodies())
    wetting.anglesOfSolids.push_back(contactAngleOf(solid.item->contactAngle.value_or(flow.mac.contactAngle)));
  flow.tensionForce = nullptr;
  if (flow.tension > 0)
    flow.tensionForce = [&flow](int solid, Vec<D> centre) { return tensionForceOn(flow, solid, centre); };
}

template <int D>
void followSurroundings(VolumeOfFluid<D>& flow) {
  adoptWetting(flow);
  followInflows(flow);
  followSolids(flow);
}

// Tension is explicit, so no ripple may cross a cell in one part:  dt^2 < (density + air's) dx^3 / (4 pi tension)
// (Brackbill, Kothe and Zemach 1992). Strong viscosity slows them, and then  dt < viscosity dx / (4 tension)  will do
// (Galusinski and Vigneaux 2008).
template <int D>
void limitParts(VolumeOfFluid<D>& flow) {
  const double dx = flow.fluid.domain.dx;
  const double dt = flow.settings.dt;
  const double inertia = (1 + flow.airDensity()) * dx * dx * dx / (4 * std::numbers::pi);
  const double friction = double{flow.settings.viscosity} *
                          (flow.fluids.properties.liquidViscosity + flow.fluids.properties.airViscosity) * dx / 4;
  const double shortest = dt / VolumeOfFluid<D>::kMostSubsteps;
  const double tension =
      std::min<double>(flow.mac.tension / flow.mac.density, std::max(inertia / shortest, friction) / shortest);
  flow.tension = static_cast<float>(tension);
  flow.longestPart = static_cast<float>(std::min(dt, kGravityWaveCfl * std::sqrt(dx / flow.mac.gravity)));
  flow.lead = 0;
  if (tension > 0) {
    const double ripple = std::sqrt(inertia / tension);
    flow.longestPart = std::min(flow.longestPart, static_cast<float>(std::max(ripple, friction / tension)));
    // Errors in curvature feed ripples. Where viscosity is too weak to damp them, a lead does (Denner et al. 2017).
    flow.lead = static_cast<float>(std::max(ripple - kLeadPerFriction * friction / tension, 0.0) / 2);
  }
  flow.couplesPressure = flow.settings.viscosity * flow.longestPart > kStrongViscosity * dx * dx;
  if (flow.couplesPressure) flow.work.reserve(kStokesGrids<D>);
}

}  // namespace

template <int D>
VolumeOfFluid<D>::VolumeOfFluid(const ScenePtr& start, ThreadPool& threads)
    : Staggered<D>(start, threads),
      fraction(fluid.domain),
      volumes(fluid.domain),
      fluids(fluid.domain),
      wetting(work, this->obstacles()),
      wetCells(fluid.domain),
      surface(fluid.domain) {
  this->mixture = &fluids;
  this->energy = [this] { return energyOf(*this); };
  this->findSurface = [this] {
    findLevel(work, fraction, surface);
    return &surface;
  };
  work.reserve(FractionAdvector<D>::kWorkGrids);
  applyScene(*this, start);
  fillPools(*this);
}

template <int D>
void applyScene(VolumeOfFluid<D>& flow, const ScenePtr& scene) {
  const bool solidsChanged = adoptStaggered(flow, scene);
  const float airDensity = flow.mac.airDensity / flow.mac.density;
  const float perViscosity = isViscous(flow) ? 1 / flow.settings.viscosity : 0;
  flow.fluids.properties = {airDensity, perViscosity * static_cast<float>(scene->value("viscosity")),
                            perViscosity * airDensity * flow.mac.airViscosity};
  flow.projection->setLightness(flow.fluids.lightness, flow.hasAir() ? nullptr : &flow.wetCells);
  flow.drains.adopt(*scene);
  limitParts(flow);
  const double held = amountIn(flow);
  followSurroundings(flow);
  fillGhosts(flow);
  // A solid that is put in takes the place of the liquid there.
  if (solidsChanged) flow.amount += amountIn(flow) - held;
  followFractions(flow);
}

template <int D>
Step stepOf(VolumeOfFluid<D>& flow) {
  Step step = stepWith(flow, bindStages(vof::stagesFor(flow), flow, *flow.scene));
  step.substeps = [&flow] { return vof::substeps(flow); };
  return step;
}

template <int D>
State stateOf(VolumeOfFluid<D>& flow) {
  const auto reassemble = [&flow] {
    followSurroundings(flow);
    followFractions(flow);
  };
  State state = listState(flow, reassemble, "tracers");
  flow.gauges.addSurfaces(state);
  const auto read = [&flow] {
    Lease occupancy = flow.work.lease();
    computeOccupancy(flow, occupancy);
    return toArray(occupancy, occupancy.samples());
  };
  // A value that is written as it was read leaves its cell alone.
  const auto write = [&flow](std::span<const float> data) {
    bool hasChanged = false;
    for (int cell = 0; cell < std::ssize(data); ++cell) {
      const Index<D> size = flow.fraction.cells();
      const Index<D> at = withZ<D>(Index<2>{cell % size.x, cell / size.x % size.y}, cell / size.x / size.y);
      if (data[cell] == flow.fraction[at] * flow.volumes[at]) continue;
      flow.fraction[at] = std::clamp(data[cell] / std::max(flow.volumes[at], 1e-6F), 0.0F, 1.0F);
      hasChanged = true;
    }
    if (!hasChanged) return;
    settle(flow);
    restartChecks(flow);
  };
  state.add({"liquid", read, write, [&flow](StateHash& hash) { hash.add(flow.fraction); }});
  state.addHidden(flow.fraction, flow.amount, flow.gauges.shedding, flow.stokesIterations);
  return state;
}

template struct VolumeOfFluid<2>;
template struct VolumeOfFluid<3>;
EDDY_OVERLOAD_IN_2D_AND_3D(void, applyScene, VolumeOfFluid, const ScenePtr&);
EDDY_OVERLOAD_IN_2D_AND_3D(Step, stepOf, VolumeOfFluid);
EDDY_OVERLOAD_IN_2D_AND_3D(State, stateOf, VolumeOfFluid);

}  // namespace eddy
