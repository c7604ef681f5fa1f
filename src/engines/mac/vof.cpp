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

// Dye belongs to the liquid. Under a free surface heat does too. Both are carried on to where a flux may read them.
void spreadScalars(VolumeOfFluid& flow) {
  for (auto& [spec, grid] : flow.fluid.scalars) {
    const bool isInAirToo = spec->transport == Transport::heat && flow.hasAir();
    if ((spec->transport == Transport::dye && !flow.scene->hasDye) || (isInAirToo && !flow.obstacles().any())) continue;
    assign(flow.pool, grid,
           [=, hasSolids = flow.obstacles().any(), kind = flow.obstacles().kind.reader(), f = flow.fraction.reader(),
            values = grid.reader()](const Quad& q) {
             const Int4 isKnown = (isInAirToo ? kAllLanes : f[q] > 0.0F) & (hasSolids ? kind[q] == 0.0F : kAllLanes);
             return isKnown ? values[q] : splat(kUnknown);
           });
    extrapolate(flow.work, grid, 2);
  }
  fillTaps(flow);
}

// Fractions first, and then momentum, heat and dye with their fluxes. A flow that has sped up is carried in several
// turns.
void advect(VolumeOfFluid& flow) {
  advectTracers(flow);
  const float cells = fastestCarrier(flow.pool, flow.obstacles(), flow.fluid.velocity) * flow.dt / flow.fluid.domain.dx;
  const auto turns = static_cast<int>(std::fmin(std::fmax(std::ceil(cells / kFractionCflLimit), 1), 32));
  const auto firstAxis = static_cast<int>((flow.clock.step * flow.clock.substeps + flow.clock.substep) % 2);
  FractionAdvector fluxes(flow.work, flow.obstacles(), flow.fluid.velocity, flow.dt / static_cast<float>(turns),
                          firstAxis);
  if (flow.settings.selfAdvection) extendIntoSolids(flow.work, flow.obstacles(), flow.fluid.velocity);
  for (int turn = 0; turn < turns; ++turn) {
    spreadScalars(flow);
    flow.amount +=
        fluxes.advance(flow.fraction, edgesOf(flow, /*isForEntering=*/true), [&flow] { fillSideGhosts(flow); });
    flow.fluid.forEach([&](const FieldSpec& field, Grid<2>& grid) {
      const bool isDye = field.transport == Transport::dye;
      if (isDye ? flow.scene->hasDye : field.isScalar() || flow.settings.selfAdvection)
        fluxes.carry(grid, flow.sides.rulesFor(field.name), isDye ? kNoMass : std::max(flow.airDensity(), kNoMass));
    });
  }
  for (int tap = flow.solids.firstTap(); tap < std::ssize(flow.solids.bodies()); ++tap) {
    if (!flow.solids.bodies()[tap].item->givesAir)
      flow.amount += flow.solids.flowOf(tap) * flow.dt / std::pow(flow.fluid.domain.dx, 2);
  }
}

// They come after advection, which needs the velocity as the pressure left it.
void addSources(VolumeOfFluid& flow) {
  if (moveSolids(flow)) followSolids(flow);
  applySources(flow);
  followInflows(flow);
  flow.drains.place(*flow.scene, flow.clock.time, flow.dt);
  flow.amount -= flow.drains.empty(flow.fraction, flow.volumes);
}

// The interface is carried on into solids, and the fractions give each face its density.
void followSurface(VolumeOfFluid& flow) {
  fillGhosts(flow);
  restoreAmount(flow);
  followFractions(flow);
}

void conductHeat(VolumeOfFluid& flow) { solveConduction(flow, flow.fluid["temperature"]); }

// Beyond an open side is still air, whose pressure is zero at the highest corner of the domain.
void addPressureOfStillAir(VolumeOfFluid& flow) {
  const Domain& domain = flow.fluid.domain;
  const Vec2 highest = Vec2{domain.width(), domain.height()} - flow.lowestCorner();
  const Vec2 weight =
      perAxis<2>([&](int axis) { return domain.isPeriodic(axis) ? 0 : flow.airDensity() * flow.gravity[axis]; });
  for (const Side side : kSides<2>) {
    const int axis = axisOf(side);
    forEachOnSide(domain.size<2>(), side, [&](Index<2> cell) {
      if (domain.kindAt(side, cell) != SideKind::open) return;
      const Index<2> face = isLow(side) ? cell : cell + stepTowards<2>(side);
      const float pressure = dot(weight, domain.dx * (cornerOf(face) + offsetOf<2>(faceOf(axis))) - highest);
      flow.fluid.velocity[axis][face] +=
          (isLow(side) ? 2.0F : -2.0F) * flow.dt / domain.dx * flow.fluids.lightness[axis][face] * pressure;
    });
  }
}

// `applyForces` has lifted both fluids as it would the liquid.
void addLiftOfAir(VolumeOfFluid& flow, const Grid<2>& temperature) {
  Grid<2>& faces = flow.fluid.velocity[kY];
  forEachQuad(flow.pool, faces,
              [lift = (flow.mac.airExpansion - 1) * flow.heat.expansion * flow.dt, ambient = flow.ambient(),
               t = SiteReader(temperature, faces.site()), f = SiteReader(flow.fraction, faces.site()),
               light = flow.fluids.lightness[kY].reader(),
               v = faces.writer()](const Quad& q) { v.add(q, lift * (1.0F - f[q] * light[q]) * (t[q] - ambient)); });
}

// u += dt (f + g + tension curvature grad f / density)
void addForces(VolumeOfFluid& flow) {
  applyForces(flow, flow.dt);
  pushInterface<2>(flow.work, flow.obstacles(), flow.fraction, flow.fluids.fraction,
                   {flow.tension, (1 - flow.airDensity()) * flow.gravity, flow.lead}, flow.fluids.lightness, flow.dt,
                   flow.fluid.velocity);
  addGravity(flow);
  if (!flow.hasAir()) return;
  addPressureOfStillAir(flow);
  if (flow.scene->hasHeat() && flow.mac.airExpansion != 1) addLiftOfAir(flow, flow.fluid["temperature"]);
}

void diffuseVelocity(VolumeOfFluid& flow) { solveViscosity(flow, flow.fluid.velocity); }

// div(grad p / density) = div u / dt. The tolerance is for a whole step, so its parts share it.
void project(VolumeOfFluid& flow) {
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
void extrapolate(VolumeOfFluid& flow) { extendIntoAir(flow, 2); }

// Weak viscosity comes before the forces, so that it sees nothing that the pressure is about to undo. Strong viscosity
// is found with the pressure, after them.
Stages<VolumeOfFluid> listStages(bool couplesPressure) {
  Stages<VolumeOfFluid> stages{
      {"advect", advect},
      {"sources", addSources},
      {"surface", followSurface, kNothing},
      {.name = "conduct", .run = conductHeat, .changes = kScalars, .when = heatDiffuses<2>, .scalar = "temperature"},
      {"diffuse", diffuseVelocity, kVelocity, isViscous<2>},
      {"forces", addForces, kVelocity},
      {.name = "project", .run = project, .changes = kVelocity, .afterSolve = finishSolve<2>},
      {"extrapolate", extrapolate, kVelocity, [](const VolumeOfFluid& flow) { return !flow.hasAir(); }},
  };
  const auto diffuse = std::ranges::find(stages, "diffuse", &Stage<VolumeOfFluid>::name);
  if (couplesPressure) std::iter_swap(diffuse, diffuse + 1);
  return stages;
}

}  // namespace

const Stages<VolumeOfFluid>& stagesFor(const VolumeOfFluid& flow) {
  static const std::array lists{listStages(false), listStages(true)};
  return lists[flow.couplesPressure ? 1 : 0];
}

int substeps(VolumeOfFluid& flow) {
  const float dt = flow.settings.dt;
  const float speed = fastestCarrier(flow.pool, flow.obstacles(), flow.fluid.velocity) +
                      std::min(flow.mac.gravity * dt, flow.fallSpeed()) / 2;
  const float parts = std::ceil(speed * dt / flow.fluid.domain.dx / kUsualCfl);
  if (parts > VolumeOfFluid::kMostSubsteps)
    throw RunError("The flow is too fast for this dt: a step would have to be split into over 1000 parts. Lower dt.");
  return static_cast<int>(
      std::clamp<float>(std::fmax(parts, std::ceil(dt / flow.longestPart)), 1, VolumeOfFluid::kMostSubsteps));
}

}  // namespace eddy::vof
