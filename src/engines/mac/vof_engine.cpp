// What makes an engine of the volume of fluid: its settings, its state and its picture.
#include <numbers>

#include "engines/drawing.hpp"
#include "engines/flow_fields.hpp"
#include "engines/mac/body_forces.hpp"
#include "engines/mac/liquid_picture.hpp"
#include "engines/mac/vof.hpp"
#include "numerics/fraction_advection.hpp"
#include "numerics/heights.hpp"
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

void adoptWetting(VolumeOfFluid& flow) {
  Wetting& wetting = flow.wetting;
  wetting.angle = flow.tension > 0 ? std::optional(contactAngleOf(flow.mac.contactAngle)) : std::nullopt;
  wetting.down = flow.mac.gravity > 0 ? (1 / flow.mac.gravity) * flow.gravity : Vec2{};
  wetting.anglesOfSolids.clear();
  for (const Solid<2>& solid : flow.solids.bodies())
    wetting.anglesOfSolids.push_back(contactAngleOf(solid.item->contactAngle.value_or(flow.mac.contactAngle)));
  flow.pullOfSurface = nullptr;
  if (flow.tension > 0) flow.pullOfSurface = [&flow](int solid, Vec2 centre) { return pullOn(flow, solid, centre); };
}

// Tension is explicit, so no ripple may cross a cell in one part:  dt^2 < (density + air's) dx^3 / (4 pi tension)
// (Brackbill, Kothe and Zemach 1992). Strong viscosity slows them, and then  dt < viscosity dx / (4 tension)  will do
// (Galusinski and Vigneaux 2008).
void limitParts(VolumeOfFluid& flow) {
  const double dx = flow.fluid.domain.dx;
  const double dt = flow.settings.dt;
  const double inertia = (1 + flow.airDensity()) * dx * dx * dx / (4 * std::numbers::pi);
  const double friction = double{flow.settings.viscosity} *
                          (flow.fluids.properties.liquidViscosity + flow.fluids.properties.airViscosity) * dx / 4;
  const double shortest = dt / VolumeOfFluid::kMostSubsteps;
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
  if (flow.couplesPressure) flow.work.reserve(kStokesGrids<2>);
}

void computeOccupancy(const VolumeOfFluid& flow, Grid<2>& occupancy) {
  assign(flow.pool, occupancy,
         [f = flow.fraction.reader(), v = flow.volumes.reader()](const Quad& q) { return f[q] * v[q]; });
}

}  // namespace

VolumeOfFluid::VolumeOfFluid(const ScenePtr& start, ThreadPool& threads)
    : Staggered(start, threads),
      fraction(fluid.domain),
      volumes(fluid.domain),
      fluids(fluid.domain),
      wetting(work, obstacles()),
      wetCells(fluid.domain),
      surface(fluid.domain) {
  mixture = &fluids;
  energy = [this] { return energyOf(*this); };
  findSurface = [this] {
    findLevel(work, fraction, surface);
    return &surface;
  };
  work.reserve(FractionAdvector<2>::kWorkGrids);
  applyScene(*this, start);
  fillPools(*this);
}

void applyScene(VolumeOfFluid& flow, const ScenePtr& scene) {
  const bool solidsChanged = adoptStaggered(flow, scene);
  const float airDensity = flow.mac.airDensity / flow.mac.density;
  const float perViscosity = isViscous(flow) ? 1 / flow.settings.viscosity : 0;
  flow.fluids.properties = {airDensity, perViscosity * static_cast<float>(scene->value("viscosity")),
                            perViscosity * airDensity * flow.mac.airViscosity};
  flow.projection->setLightness(flow.fluids.lightness, flow.hasAir() ? nullptr : &flow.wetCells);
  flow.drains.adopt(*scene);
  limitParts(flow);
  adoptWetting(flow);
  followInflows(flow);
  const double held = amountIn(flow);
  followSolids(flow);
  fillGhosts(flow);
  // A solid that is put in takes the place of the liquid there.
  if (solidsChanged) flow.amount += amountIn(flow) - held;
  followFractions(flow);
}

Step stepOf(VolumeOfFluid& flow) {
  Step step = stepWith(flow, bindStages(vof::stagesFor(flow), flow, *flow.scene));
  step.substeps = [&flow] { return vof::substeps(flow); };
  return step;
}

State stateOf(VolumeOfFluid& flow) {
  const auto reassemble = [&flow] {
    adoptWetting(flow);
    followInflows(flow);
    followSolids(flow);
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
      const Index<2> at{cell % flow.fraction.nx(), cell / flow.fraction.nx()};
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

void drawPicture(VolumeOfFluid& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture) {
  drawPicture(static_cast<Flow<2>&>(flow), shown, view, picture);
  drawBodies(flow, view, picture);
  const Grid<2>& surface = *flow.findSurface();
  Lease scratch = flow.work.lease();
  if (shown.name == "smoke") {
    computeOccupancy(flow, scratch);
    drawField(flow.pool, scratch, picture);
  }
  // Specks show as mist and foam.
  assign(flow.pool, scratch, [f = flow.fraction.reader(), v = flow.volumes.reader()](const Quad& q) {
    return where(isSpeck<2>(f, q) & (v[q] == 1.0F), min(f[q], 1.0F - f[q]));
  });
  drawLiquid(flow, surface, scratch, view.look, picture);
  picture.hasAir = flow.hasAir();
}

}  // namespace eddy
