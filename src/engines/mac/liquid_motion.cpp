// How a liquid's particles move: with the flow, freely as spray, and by a shift that keeps them evenly spread.
#include <functional>

#include "engines/mac/liquid.hpp"
#include "numerics/distance.hpp"
#include "numerics/fields.hpp"
#include "numerics/particle_mover.hpp"
#include "numerics/periodic.hpp"

namespace eddy::liquid {
namespace {

// The volume correction need not be exact, or whole: what is left over is seen again in the next step.
constexpr SolverSettings kVolumeSolve{.tolerance = 0.02F, .iterations = 1};
constexpr float kVolumeRelaxation = 0.5F;
// In cells above the surface. No liquid below it whitens.
constexpr float kFoamDepth = -0.1F;

// The film under a body keeps its size on the grid while the body lifts off, so liquid that is sucked in crowds there.
// Shifting it out again would take its momentum, and glue the body down.
template <int D>
void spareFilms(Liquid<D>& flow, Grid<D>& crowding) {
  const float dx = flow.fluid.domain.dx;
  for (const auto& [cell, body, push] : flow.solids.coupling().cuts()) {
    const Shape& shape = flow.solids.bodies()[body].shape;
    const Vec<D> place = shape.place<D>() + nearestImage(flow.fluid.domain, dx * centreOf(cell) - shape.place<D>());
    if (signedDistance(shape, splat(place))[0] / dx < flow.obstacles().distance[cell] - 0.01F) crowding[cell] = 0;
  }
}

// Kugelstadt et al. 2019: a second Poisson solve finds the shift, in cells, that evens the particles out. It moves them
// and leaves their velocity, so it adds no motion. Each reads it where it starts: a cell on, it would bunch them more.
template <int D>
void findShift(Liquid<D>& flow, VectorField<D>& shift) {
  for (Grid<D>& component : shift) clear(flow.pool, component);
  if (!flow.mac.correctsVolume) return;
  flow.surface.computeCrowding(flow.projection->excess());
  spareFilms(flow, flow.projection->excess());
  flow.projection->spreadExcess(kVolumeSolve, kVolumeRelaxation, shift);
  fillHalo(flow.pool, shift, neutralEdges(flow.fluid.domain), 1);
}

// Foam is for looks. Fast liquid that meets the air whitens, and clears in about the time of a fall from the top.
Float4 foamOf(Float4 height, Float4 speedOverFall) {
  return clamp(2.0F * (height - kFoamDepth), 0, 1) * clamp(3.0F * speedOverFall - 0.3F, 0, 1);
}

// Spray of a thick liquid sticks where it lands.
template <int D>
Int4 isOnRoughGround(const Liquid<D>& flow, Vec4<D> points) {
  const Domain& domain = flow.fluid.domain;
  Int4 touches = flow.obstacles().any() ? Sampler(flow.obstacles().distance).at(points) < 0.25F : Int4{};
  for (const Side side : kSides<D>) {
    const Float4 place = points[axisOf(side)];
    const Float4 gap = isLow(side) ? place : static_cast<float>(domain.size<D>()[axisOf(side)]) - place;
    forEachLane(gap < 0.25F, [&](int lane) {
      if (domain.kindAt(side, cellOf(laneOf(points, lane))) == SideKind::noSlip) touches[lane] = -1;
    });
  }
  return touches;
}

}  // namespace

// Waves ride on this. Paths that were traced as if they stood still would be out of step with them, and feed them.
template <int D>
Vec<D> meanVelocityOf(const Liquid<D>& flow) {
  const int count = flow.particles.count();
  return perAxis<D>([&](int axis) {
    const auto sumOfFour = [=, u = flow.particles[Particles<D>::kVelocity + axis]](int four) {
      return sumOfLanes(where(kLaneIndex + kLanes * four < count, load(u + kLanes * four)));
    };
    return static_cast<float>(parallelReduce(flow.pool, (count + kLanes - 1) / kLanes, 1, sumOfFour, std::plus()) /
                              std::max(count, 1));
  });
}

template <int D>
void moveParticles(Liquid<D>& flow, Vec<D> drift) {
  Lease shift = flow.work.leaseVectors(/*isStaggered=*/true);
  findShift(flow, shift);
  // Particles slide along any wall, or a liquid could never wet one.
  fillHalo(flow.pool, flow.fluid.velocity, neutralEdges(flow.fluid.domain));
  const ParticleMover<D> mover(flow.fluid.velocity, flow.obstacles(), flow.dt, flow.settings.particleRule(), drift);
  flow.drains.place(*flow.scene, flow.clock.time, flow.dt);
  const float fallSpeed = flow.fallSpeed();
  const float foamFade = std::exp(-0.9F * flow.dt * fallSpeed / flow.fluid.domain.height());
  flow.particles.forEachFour(
      flow.pool, [=, &flow, &particles = flow.particles, isThick = flow.isThick(), hasSpray = flow.usesGhostFluid(),
                  heightOf = Heights<D>(flow.surface.level), shifts = shift.readers(), strides = shift[kX].strides(),
                  columns = flow.particles.template from<Liquid<D>::kFirstScalar>(0),
                  hasSolids = flow.obstacles().any(), hasDrains = flow.drains.exist(), kick = flow.dt * flow.gravity,
                  setsOffAtOwn = flow.settings.particlePath == ParticlePath::automatic](int first) {
        Vec4<D> position = perAxis<D>([&](int axis) { return load(columns[axis] + first); });
        const OwnCells<D> own(position, strides);
        const Float4 height = heightOf(position, own);
        Vec4<D> velocity = perAxis<D>([&](int axis) { return load(columns[Particles<D>::kVelocity + axis] + first); });
        const Int4 isSpray = hasSpray ? height >= kSprayLevel : Int4{};
        const Int4 isLost = mover.advance(position, velocity, own.between(shifts), isSpray, kick, setsOffAtOwn);
        if (isThick && any(isSpray)) velocity = select(isSpray & isOnRoughGround(flow, position), Vec4<D>{}, velocity);
        if (hasSolids || any(isSpray)) particles.setVelocities(first, velocity);
        particles.moveFour(first, position,
                           hasDrains ? isLost | flow.drains.take(particles.positions(first), position) : isLost);
        float* foam = columns[Liquid<D>::kFoam] + first;
        const Float4 faded = flushTiny(foamFade * load(foam));
        store(foam,
              any(height > kFoamDepth) ? max(foamOf(height, sqrt(lengthSquared(velocity)) / fallSpeed), faded) : faded);
      });
  fillVelocityHalo(flow);
}

EDDY_IN_2D_AND_3D(meanVelocityOf);
EDDY_IN_2D_AND_3D(moveParticles);

}  // namespace eddy::liquid
