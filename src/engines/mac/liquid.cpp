// A liquid under a free surface, as in "Animating Sand as a Fluid" (Zhu and Bridson 2005) and Bridson's notes:
//
//   du/dt + u . grad u = g + f + div(stress),   div u = 0   in the liquid,   stress n = 0 on its surface
//   stress = viscosity (grad u + grad u^T) - p
//   dT/dt + u . grad T = sources + diffusivity laplacian T,   and no heat crosses the surface
//
// Particles mark the liquid and carry its velocity, dye and heat. The grid takes the forces and the pressure, and hands
// back the change.
#include "engines/mac/liquid.hpp"

#include <functional>

#include "numerics/distance.hpp"
#include "numerics/fields.hpp"
#include "numerics/particle_mover.hpp"

namespace eddy::liquid {
namespace {

constexpr int kMostSubsteps = 32;
// A particle samples a cell and a half beyond the liquid, from the middle of a path of a few cells.
constexpr int kLayersIntoAir = 4;
// The volume correction need not be exact, or whole: what is left over is seen again in the next step.
constexpr SolverSettings kVolumeSolve{.tolerance = 0.02F, .iterations = 1};
constexpr float kVolumeRelaxation = 0.5F;

void addSources(Liquid& flow) {
  if (moveSolids(flow)) assemble(flow);
  applySources(flow);
}

// The film under a body keeps its size on the grid while the body lifts off, so liquid that is sucked in crowds there.
// Shifting it out again would take its momentum, and glue the body down.
void spareFilms(Liquid& flow, Grid<2>& crowding) {
  const float dx = flow.fluid.domain.dx;
  for (const auto& [cell, body, push] : flow.solids.coupling().cuts()) {
    const Shape& shape = flow.solids.bodies()[body].shape;
    const Vec2 place = shape.centre + nearestImage(flow.fluid.domain, dx * centreOf(cell) - shape.centre);
    if (signedDistance(shape, splat(place))[0] / dx < flow.obstacles().distance[cell] - 0.01F) crowding[cell] = 0;
  }
}

// Kugelstadt et al. 2019: a second Poisson solve finds the shift, in cells, that evens the particles out. It moves them
// and leaves their velocity, so it adds no motion. Each reads it where it starts: a cell on, it would bunch them more.
void findShift(Liquid& flow, VectorField<2>& shift) {
  for (Grid<2>& component : shift) clear(flow.pool, component);
  if (!flow.mac.correctsVolume) return;
  flow.surface.computeCrowding(flow.projection->excess());
  spareFilms(flow, flow.projection->excess());
  flow.projection->spreadExcess(kVolumeSolve, kVolumeRelaxation, shift);
  fillHalo(shift, neutralEdges(flow.fluid.domain));
}

// Foam is for looks. Fast liquid that meets the air whitens, and clears in about the time of a fall from the top.
Float4 foamOf(Float4 faded, Float4 height, Float4 speedOverFall) {
  return max(clamp(0.2F + 2.0F * height, 0, 1) * clamp(3.0F * speedOverFall - 0.3F, 0, 1), flushTiny(faded));
}

// Spray of a thick liquid sticks where it lands.
Int4 isOnRoughGround(const Liquid& flow, Vec4x2 points) {
  const Domain& domain = flow.fluid.domain;
  Int4 touches = flow.obstacles().any() ? Sampler(flow.obstacles().distance).at(points) < 0.25F : Int4{};
  for (const Side side : kSides<2>) {
    const Float4 place = points[axisOf(side)];
    const Float4 gap = isLow(side) ? place : static_cast<float>(domain.size<2>()[axisOf(side)]) - place;
    forEachLane(gap < 0.25F, [&](int lane) {
      if (domain.kindAt(side, cellOf(laneOf(points, lane))) == SideKind::noSlip) touches[lane] = -1;
    });
  }
  return touches;
}

// Waves ride on this. Paths that were traced as if they stood still would be out of step with them, and feed them.
Vec2 meanVelocityOf(const Liquid& flow) {
  const int count = flow.particles.count();
  return perAxis<2>([&](int axis) {
    const auto sumOfFour = [=, u = flow.particles[Particles::kU + axis]](int four) {
      return sumOfLanes(where(kLaneIndex + kLanes * four < count, load(u + kLanes * four)));
    };
    return static_cast<float>(parallelReduce(flow.pool, (count + kLanes - 1) / kLanes, 1, sumOfFour, std::plus()) /
                              std::max(count, 1));
  });
}

// dx/dt = u(x), except for spray, which flies by itself.
void moveParticles(Liquid& flow, Vec2 drift) {
  Lease shift = flow.work.leaseVectors(/*isStaggered=*/true);
  findShift(flow, shift);
  // Particles slide along any wall, or a liquid could never wet one.
  fillHalo(flow.fluid.velocity, neutralEdges(flow.fluid.domain));
  const ParticleMover<2> mover(flow.fluid.velocity, flow.obstacles(), flow.dt, flow.settings.particleRule(), drift);
  flow.drains.place(*flow.scene, flow.clock.time, flow.dt);
  const float fallSpeed = flow.fallSpeed();
  const float foamFade = std::exp(-0.9F * flow.dt * fallSpeed / flow.fluid.domain.height());
  flow.particles.forEachFour(
      flow.pool, [=, &flow, &particles = flow.particles, isThick = flow.isThick(), hasSpray = flow.usesGhostFluid(),
                  level = Sampler(flow.surface.level), shiftAt = VelocitySampler<2>(flow.fluid.domain, shift),
                  kick = flow.dt * flow.gravity](int first) {
        Vec4x2 position = particles.positions(first);
        Vec4x2 velocity{load(particles[Particles::kU] + first), load(particles[Particles::kV] + first)};
        const Float4 height = level.at(position);
        const Int4 isSpray = hasSpray ? height >= kSprayLevel : Int4{};
        const Int4 isLost = mover.advance(position, velocity, shiftAt(position), isSpray, kick);
        if (isThick && any(isSpray)) velocity = select(isSpray & isOnRoughGround(flow, position), Vec4x2{}, velocity);
        store(particles[Particles::kU] + first, velocity.x);
        store(particles[Particles::kV] + first, velocity.y);
        particles.moveFour(first, position, isLost | flow.drains.take(particles.positions(first), position));
        float* foam = particles[Liquid::kFoam] + first;
        store(foam, foamOf(foamFade * load(foam), height, sqrt(lengthSquared(velocity)) / fallSpeed));
      });
  fillVelocityHalo(flow);
}

// Each face takes the mean velocity of the particles near it, weighted by their volume.
void transferToGrid(Liquid& flow) {
  Velocity<2>& velocity = flow.fluid.velocity;
  for (int axis = 0; axis < 2; ++axis) {
    clear(flow.pool, velocity[axis], kUnknown);
    transferOf(flow).depositMean(flow.particles, Particles::kU + axis, Liquid::kVolume, velocity[axis]);
    extrapolate(flow.work, velocity[axis], 2, flow.straightLayers());
  }
}

// Grid to particles, which Bridson puts at the end of the step before; move them; particles to grid. FLIP hands on the
// change since `before`. With a grid scheme they are only markers, and the grid carries
// itself.
void advect(Liquid& flow) {
  advectTracers(flow);
  extendIntoSolids(flow);
  const Grid<2>* level = flow.usesGhostFluid() ? &flow.surface.level : nullptr;
  transferOf(flow).updateVelocity(flow.particles, flow.fluid.velocity, flow.before.velocity, flow.picWeight(), level);
  updateScalars(flow, flow.particles, Liquid::kFirstScalar, flow.before);
  const Vec2 drift = flow.settings.particlePath == ParticlePath::automatic ? meanVelocityOf(flow) : Vec2{};
  moveParticles(flow, drift);
  if (flow.usesGhostFluid()) flow.surface.carry(flow.fluid.velocity, flow.dt, drift);
  flow.particles.locate(flow.pool);
  runInlets(flow);
  flow.particles.sort(flow.pool);
  depositScalars(flow);
  if (flow.settings.selfAdvection)
    flow.settings.usesParticles() ? transferToGrid(flow) : advectVelocity(flow, flow.settings.velocityMethod());
  rememberVelocity(flow, flow.before.velocity);
}

// The particles say which cells are liquid, and the pressure equation is assembled for those.
void followSurface(Liquid& flow) { findSurface(flow, flow.dt); }

// u += dt (f + g)
void addForces(Liquid& flow) {
  applyForces(flow, flow.dt);
  addGravity(flow);
}

// Viscosity and pressure together, with no stress on the surface. See numerics/stokes.hpp.
void diffuseVelocity(Liquid& flow) { solveViscosity(flow, flow.fluid.velocity); }

// u -= dt grad p, in the liquid alone. After viscosity, this only removes what that solve has left.
void project(Liquid& flow) { solvePressure(flow); }

// Particles at the surface sample the air too, so the velocity is carried out there.
void extrapolate(Liquid& flow) { extendIntoAir(flow, kLayersIntoAir, flow.straightLayers()); }

}  // namespace

const Stages<Liquid> kStep{
    {"sources", addSources},
    {"advect", advect},
    {"surface", followSurface, kVelocity},
    {.name = "conduct", .run = conductHeat, .changes = kScalars, .when = heatDiffuses<2>, .scalar = "temperature"},
    {"forces", addForces, kVelocity},
    {"diffuse", diffuseVelocity, kVelocity, isViscous<2>},
    {.name = "project", .run = project, .changes = kVelocity, .afterSolve = finishSolve<2>},
    {"extrapolate", extrapolate, kVelocity},
};

void findSurface(Liquid& flow, float dt) {
  transferOf(flow).depositTotal(flow.particles, Liquid::kVolume, flow.surface.fill);
  flow.usesGhostFluid() ? flow.surface.followParticles(flow.fluid.velocity, dt, flow.isThick())
                        : flow.surface.labelCells(flow.particles);
  flow.projection->assemble();
}

// A step is split so that nothing moves more than `cfl` cells in one part. A sliver's speed moves nothing.
int substeps(Liquid& flow) {
  const Obstacles<2>& solids = flow.obstacles();
  const float fastest = maxOverAxes<2>([&](int axis) {
    const Grid<2>& faces = flow.fluid.velocity[axis];
    return maxAbsOverQuads(
        flow.pool, faces,
        [hasSolids = solids.any(), u = faces.reader(), open = solids.open[axis].reader()](const Quad& q) {
          return where(hasSolids ? (open[q] == 0.0F) | (open[q] > kSliverFace) : kAllLanes, u[q]);
        });
  });
  const float dt = flow.settings.dt;
  const float cells = (fastest + flow.mac.gravity * dt) * dt / flow.fluid.domain.dx;
  if (cells / flow.mac.cfl > kMostSubsteps && flow.neededDt == 0) {
    // The root of (fastest + gravity dt) dt = the distance that all the parts may cover.
    const float reach = kMostSubsteps * flow.mac.cfl * flow.fluid.domain.dx;
    flow.neededDt = 2 * reach / (fastest + std::sqrt(fastest * fastest + 4 * flow.mac.gravity * reach));
  }
  return static_cast<int>(std::clamp<float>(std::ceil(cells / flow.mac.cfl), 1, kMostSubsteps));
}

}  // namespace eddy::liquid
