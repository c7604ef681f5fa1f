// A liquid under a free surface, as in "Animating Sand as a Fluid" (Zhu and Bridson 2005) and Bridson's notes:
//
//   du/dt + u . grad u = g + f + div(stress),   div u = 0   in the liquid,   stress n = 0 on its surface
//   stress = viscosity (grad u + grad u^T) - p
//   dT/dt + u . grad T = sources + diffusivity laplacian T,   and no heat crosses the surface
//
// Particles mark the liquid and carry its velocity, dye and heat. The grid takes the forces and the pressure, and hands
// back the change.
#include "engines/mac/liquid.hpp"

#include "numerics/extrapolation.hpp"
#include "numerics/fields.hpp"

namespace eddy::liquid {
namespace {

constexpr int kMostSubsteps = 32;
// A particle samples a cell and a half beyond the liquid, from the middle of a path of a few cells.
constexpr int kLayersIntoAir = 4;

// Solids move, and sources act.
template <int D>
void addSources(Liquid<D>& flow) {
  if (moveSolids(flow)) assemble(flow);
  applySources(flow);
}

// Each face takes the mean velocity of the particles near it, weighted by their volume.
template <int D>
void transferToGrid(Liquid<D>& flow) {
  Velocity<D>& velocity = flow.fluid.velocity;
  for (int axis = 0; axis < D; ++axis) {
    flow.depositor.findMean(flow.particles, Particles<D>::kVelocity + axis, Liquid<D>::kVolume, velocity[axis],
                            kUnknown);
    extrapolate(flow.work, velocity[axis], 2, flow.straightLayers());
  }
}

// Grid to particles, which Bridson puts at the end of the step before; move them; particles to grid. FLIP hands on the
// change since `before`. With a grid scheme they are only markers, and the grid carries itself.
template <int D>
void advect(Liquid<D>& flow) {
  advectTracers(flow);
  extendIntoSolids(flow);
  const Grid<D>* level = flow.usesGhostFluid() ? &flow.surface.level : nullptr;
  transferOf(flow).updateVelocity(flow.particles, flow.fluid.velocity, flow.before.velocity, flow.picWeight(), level);
  updateScalars(flow, flow.particles, Liquid<D>::kFirstScalar, flow.before);
  const Vec<D> drift = flow.settings.particlePath == ParticlePath::automatic ? meanVelocityOf(flow) : Vec<D>{};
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
template <int D>
void followSurface(Liquid<D>& flow) {
  findSurface(flow, flow.dt);
}

// u += dt (f + g)
template <int D>
void addForces(Liquid<D>& flow) {
  applyForces(flow, flow.dt);
  addGravity(flow);
}

// Viscosity and pressure together, with no stress on the surface. See numerics/stokes.hpp.
template <int D>
void diffuseVelocity(Liquid<D>& flow) {
  solveViscosity(flow, flow.fluid.velocity);
}

// u -= dt grad p, in the liquid alone. After viscosity, this only removes what that solve has left.
template <int D>
void project(Liquid<D>& flow) {
  solvePressure(flow);
}

// Particles at the surface sample the air too, so the velocity is carried out there.
template <int D>
void extrapolate(Liquid<D>& flow) {
  extendIntoAir(flow, kLayersIntoAir, flow.straightLayers());
}

}  // namespace

template <int D>
const Stages<Liquid<D>>& stages() {
  static const Stages<Liquid<D>> kStep{
      {"sources", addSources<D>},
      {"advect", advect<D>},
      {"surface", followSurface<D>, kNothing},
      {.name = "conduct", .run = conductHeat<D>, .changes = kScalars, .when = heatDiffuses<D>, .scalar = "temperature"},
      {"forces", addForces<D>, kVelocity},
      {"diffuse", diffuseVelocity<D>, kVelocity, isViscous<D>},
      {.name = "project", .run = project<D>, .changes = kVelocity, .afterSolve = finishSolve<D>},
      {"extrapolate", extrapolate<D>, kVelocity},
  };
  return kStep;
}

template <int D>
void findSurface(Liquid<D>& flow, float dt) {
  flow.depositor.findTotal(flow.particles, Liquid<D>::kVolume, flow.surface.fill);
  flow.usesGhostFluid() ? flow.surface.followParticles(flow.fluid.velocity, dt, flow.isThick())
                        : flow.surface.labelCells(flow.particles);
  flow.projection->assemble();
}

// A step is split so that nothing moves more than `cfl` cells in one part. A sliver's speed moves nothing.
template <int D>
int substeps(Liquid<D>& flow) {
  const Obstacles<D>& solids = flow.obstacles();
  const float fastest = maxOverAxes<D>([&](int axis) {
    const Grid<D>& faces = flow.fluid.velocity[axis];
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
  // Contact holds a body up a part late. If it could fall far in one, it would pump the film that lies under it.
  constexpr float kLongestFall = 0.4F;
  const float forBodies =
      flow.solids.free().all.empty() ? 0 : dt * std::sqrt(flow.mac.gravity / (kLongestFall * flow.fluid.domain.dx));
  return static_cast<int>(std::clamp<float>(std::ceil(std::max(cells / flow.mac.cfl, forBodies)), 1, kMostSubsteps));
}

EDDY_IN_2D_AND_3D(stages);
EDDY_IN_2D_AND_3D(findSurface);
EDDY_IN_2D_AND_3D(substeps);

}  // namespace eddy::liquid
