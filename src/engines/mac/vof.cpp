// Two fluids as one, whose density and viscosity follow the liquid's fraction f (Tryggvason, Scardovelli and Zaleski
// 2011):
//
//   df/dt + div(u f) = 0,   div u = 0
//   d(density u)/dt + div(density u u) = density (g + f) + tension curvature grad f + div(stress)
//   stress = viscosity (grad u + grad u^T) - p
//
// The interface moves with the last velocity, and then pulls on the next, as in leapfrog, so its waves keep their
// energy. A free surface is the limit of air with no mass, in which the pressure is zero.
#include "engines/mac/vof.hpp"

#include "core/errors.hpp"
#include "engines/mac/body_forces.hpp"
#include "numerics/fraction_advection.hpp"
#include "numerics/interface_forces.hpp"

namespace eddy::vof {
namespace {

// Parts are chosen from the speed at the start of a step, so they leave room for it to grow.
constexpr float kUsualCfl = 0.8F * kFractionCflLimit;
// The density of air that is to count for nothing.
constexpr float kNoMass = 1e-6F;

// Fractions first, and then momentum, heat and dye with their fluxes. A flow that has sped up is carried in several
// turns.
template <int D>
void advect(VolumeOfFluid<D>& flow) {
  advectTracers(flow);
  const float cells = fastestCarrier(flow.pool, flow.obstacles(), flow.fluid.velocity) * flow.dt / flow.fluid.domain.dx;
  const auto turns = static_cast<int>(std::fmin(std::fmax(std::ceil(cells / kFractionCflLimit), 1), 32));
  const auto firstAxis = static_cast<int>((flow.clock.step * flow.clock.substeps + flow.clock.substep) % D);
  FractionAdvector fluxes(flow.work, flow.obstacles(), flow.fluid.velocity, flow.dt / static_cast<float>(turns),
                          firstAxis);
  if (flow.settings.selfAdvection) extendIntoSolids(flow.work, flow.obstacles(), flow.fluid.velocity);
  for (int turn = 0; turn < turns; ++turn) {
    spreadScalars(flow);
    flow.amount +=
        fluxes.advance(flow.fraction, edgesOf(flow, /*isForEntering=*/true), [&flow] { fillSideGhosts(flow); });
    flow.fluid.forEach([&](const FieldSpec& field, Grid<D>& grid) {
      const bool isDye = field.transport == Transport::dye;
      if (isDye ? flow.scene->hasDye : field.isScalar() || flow.settings.selfAdvection)
        fluxes.carry(grid, flow.sides.rulesFor(field.name), isDye ? kNoMass : std::max(flow.airDensity(), kNoMass));
    });
  }
  for (int tap = flow.solids.firstTap(); tap < std::ssize(flow.solids.bodies()); ++tap) {
    if (!flow.solids.bodies()[tap].item->givesAir)
      flow.amount += flow.solids.flowOf(tap) * flow.dt / std::pow(flow.fluid.domain.dx, D);
  }
}

// They come after advection, which needs the velocity as the pressure left it.
template <int D>
void addSources(VolumeOfFluid<D>& flow) {
  if (moveSolids(flow)) followSolids(flow);
  applySources(flow);
  followInflows(flow);
  flow.drains.place(*flow.scene, flow.clock.time, flow.dt);
  flow.amount -= flow.drains.empty(flow.fraction, flow.volumes);
}

// The interface is carried on into solids, and the fractions give each face its density.
template <int D>
void followSurface(VolumeOfFluid<D>& flow) {
  fillGhosts(flow);
  restoreAmount(flow);
  followFractions(flow);
}

template <int D>
void conductHeat(VolumeOfFluid<D>& flow) {
  solveConduction(flow, flow.fluid["temperature"]);
}

// u += dt (f + g + tension curvature grad f / density)
template <int D>
void addForces(VolumeOfFluid<D>& flow) {
  applyForces(flow, flow.dt);
  pushInterface<D>(flow.work, flow.obstacles(), flow.fraction, flow.fluids.fraction,
                   {flow.tension, (1 - flow.airDensity()) * flow.gravity, flow.lead}, flow.fluids.lightness, flow.dt,
                   flow.fluid.velocity);
  addGravity(flow);
  if (flow.hasAir()) addForcesOfAir(flow);
}

template <int D>
void diffuseVelocity(VolumeOfFluid<D>& flow) {
  solveViscosity(flow, flow.fluid.velocity);
}

// div(grad p / density) = div u / dt. The tolerance is for a whole step, so its parts share it.
template <int D>
void project(VolumeOfFluid<D>& flow) {
  prepareBodies(flow, {});
  flow.lastSolve = {};
  if (!flow.settings.project) return;
  ProjectionSettings settings = flow.solver;
  settings.tolerance /= static_cast<float>(std::min(flow.clock.substeps, 32));
  settings.isGuessApplied = flow.couplesPressure;
  settings.fewestIterations = 1;
  solveForPressure(flow, flow.fluid.velocity, flow.dt, settings);
}

// Liquid that enters an empty cell goes on through it in the same step.
template <int D>
void extrapolate(VolumeOfFluid<D>& flow) {
  extendIntoAir(flow, 2);
}

// Weak viscosity comes before the forces, so that it sees nothing that the pressure is about to undo. Strong viscosity
// is found with the pressure, after them.
template <int D>
Stages<VolumeOfFluid<D>> listStages(bool couplesPressure) {
  Stages<VolumeOfFluid<D>> stages{
      {"advect", advect<D>},
      {"sources", addSources<D>},
      {"surface", followSurface<D>, kNothing},
      {.name = "conduct", .run = conductHeat<D>, .changes = kScalars, .when = heatDiffuses<D>, .scalar = "temperature"},
      {"diffuse", diffuseVelocity<D>, kVelocity, isViscous<D>},
      {"forces", addForces<D>, kVelocity},
      {.name = "project", .run = project<D>, .changes = kVelocity, .afterSolve = finishSolve<D>},
      {"extrapolate", extrapolate<D>, kVelocity, [](const VolumeOfFluid<D>& flow) { return !flow.hasAir(); }},
  };
  const auto diffuse = std::ranges::find(stages, "diffuse", &Stage<VolumeOfFluid<D>>::name);
  if (couplesPressure) std::iter_swap(diffuse, diffuse + 1);
  return stages;
}

}  // namespace

template <int D>
const Stages<VolumeOfFluid<D>>& stagesFor(const VolumeOfFluid<D>& flow) {
  static const std::array lists{listStages<D>(false), listStages<D>(true)};
  return lists[flow.couplesPressure ? 1 : 0];
}

template <int D>
int substeps(VolumeOfFluid<D>& flow) {
  const float dt = flow.settings.dt;
  const float speed = fastestCarrier(flow.pool, flow.obstacles(), flow.fluid.velocity) +
                      std::min(flow.mac.gravity * dt, flow.fallSpeed()) / 2;
  const float parts = std::ceil(speed * dt / flow.fluid.domain.dx / kUsualCfl);
  if (parts > VolumeOfFluid<D>::kMostSubsteps)
    throw RunError("The flow is too fast for this dt: a step would have to be split into over 1000 parts. Lower dt.");
  return static_cast<int>(
      std::clamp<float>(std::fmax(parts, std::ceil(dt / flow.longestPart)), 1, VolumeOfFluid<D>::kMostSubsteps));
}

EDDY_IN_2D_AND_3D(stagesFor);
EDDY_IN_2D_AND_3D(substeps);

}  // namespace eddy::vof
