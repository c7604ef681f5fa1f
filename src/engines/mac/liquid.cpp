#include "engines/mac/liquid.hpp"

#include <cmath>
#include <numbers>

#include "numerics/fields.hpp"
#include "numerics/particle_mover.hpp"

namespace eddy {
namespace {

constexpr int kMostSubsteps = 32;
// A particle samples a cell and a half beyond the liquid, from the middle of a path of a few cells.
constexpr int kLayersIntoAir = 4;
// The correction need not be exact: what is left over is seen again in the next step.
constexpr SolverSettings kVolumeSolve{.tolerance = 0.02F, .iterations = 1};
constexpr float kVolumeGain = 0.5F;

}  // namespace

Liquid::Liquid(Workspace<2>& work, const Obstacles<2>& obstacles, Projection<2>& projection, const Scene& scene,
               Random random)
    : pool_(&work.pool),
      work_(&work),
      obstacles_(&obstacles),
      projection_(&projection),
      settings_(scene.read(macTable())),
      particles_(scene.domain, 2, 0),
      transfer_(work, obstacles),
      surface_(work, obstacles),
      before_(scene.domain) {
  seed(scene, random);
  projection.setSurface(surface_.level, usesGhostFluid());
  findSurface(before_, 0);
}

void Liquid::adopt(const MacSettings& settings) {
  settings_ = settings;
  const float tilt = settings.tilt * std::numbers::pi_v<float> / 180;
  gravity_ = settings.gravity * Vec2{std::sin(tilt), -std::cos(tilt)};
  projection_->setSurface(surface_.level, usesGhostFluid());
}

int Liquid::substepsFor(const Velocity<2>& velocity, float dt) const {
  const auto fastestOn = [&](const Grid<2>& faces, const Grid<2>& open) {
    if (!obstacles_->any()) return maxAbs(*pool_, faces);
    return maxAbsOverQuads(*pool_, faces, [values = faces.reader(), fraction = open.reader()](const Quad& q) {
      return where((fraction[q] == 0.0F) | (fraction[q] > kSliverFace), values[q]);
    });
  };
  const float fastest =
      std::max(fastestOn(velocity[kX], obstacles_->open[kX]), fastestOn(velocity[kY], obstacles_->open[kY])) +
      settings_.gravity * dt;
  return static_cast<int>(
      std::clamp<float>(std::ceil(fastest * dt / obstacles_->domain.dx / settings_.cfl), 1, kMostSubsteps));
}

// Kugelstadt et al. 2019: a second pressure-like solve finds the shift that evens the particles out. It moves them
// without changing their velocity, so it adds no motion.
void Liquid::correctVolume(Velocity<2>& carrier, float dt) {
  surface_.computeCrowding(projection_->excess());
  projection_->spreadExcess(kVolumeSolve, kVolumeGain * obstacles_->domain.dx / dt, carrier);
  fillHalo(carrier, neutralEdges(obstacles_->domain));
}

void Liquid::move(const Velocity<2>& velocity, float dt, float picShare) {
  const Domain& domain = obstacles_->domain;
  const bool hasSpray = usesGhostFluid();
  transfer_.updateVelocity(particles_, velocity, before_, picShare, hasSpray ? &surface_.level : nullptr);
  Lease carrier = work_->leaseVectors(/*isStaggered=*/true);
  copy(*pool_, velocity, carrier);
  if (settings_.correctsVolume) correctVolume(carrier, dt);
  const ParticleMover mover(carrier, *obstacles_, dt);
  // Foam is for looks. Fast liquid that meets the air whitens, and clears in about the time of a fall from the top.
  const float fallSpeed = std::sqrt(std::max(settings_.gravity, 1e-9F) * domain.height());
  const float foamFade = std::exp(-0.9F * dt * fallSpeed / domain.height());
  particles_.forEachFour(*pool_, [=, this, level = Sampler(surface_.level), pull = dt * gravity_](int first) {
    const Vec4x2 start = particles_.positions(first);
    const Float4 height = level.at(start);
    Vec4x2 own{load(particles_[Particles::kU] + first), load(particles_[Particles::kV] + first)};
    Vec4x2 end = start;
    const Int4 isLost = mover.advance(end, own, hasSpray ? height >= kSprayLevel : Int4{}, pull);
    store(particles_[Particles::kU] + first, own.x);
    store(particles_[Particles::kV] + first, own.y);
    particles_.moveFour(first, end, isLost);
    const Float4 churn =
        clamp(0.2F + 2.0F * height, 0, 1) * clamp(3.0F * sqrt(lengthSquared(own)) / fallSpeed - 0.3F, 0, 1);
    store(particles_[kFoam] + first, max(churn, flushTiny(foamFade * load(particles_[kFoam] + first))));
  });
  if (hasSpray) surface_.carry(velocity, dt);
}

void Liquid::deposit(Velocity<2>& velocity) {
  for (const auto& [faces, column] :
       {std::pair{&velocity[kX], Particles::kU}, std::pair{&velocity[kY], Particles::kV}}) {
    clear(*pool_, *faces, kUnknown);
    transfer_.depositMean(particles_, column, kVolume, *faces);
    transfer_.extrapolate(*faces, 2);
  }
  transfer_.remember(velocity, before_);
}

void Liquid::findSurface(const Velocity<2>& velocity, float dt) {
  transfer_.depositTotal(particles_, kVolume, surface_.fill);
  usesGhostFluid() ? surface_.followParticles(velocity, dt) : surface_.labelCells(particles_);
  projection_->assemble();
}

void Liquid::addGravity(Velocity<2>& velocity, float dt) const {
  for (const auto& [faces, pull] : {std::pair{&velocity[kX], gravity_.x}, std::pair{&velocity[kY], gravity_.y}}) {
    if (pull != 0)
      forEachQuad(*pool_, *faces,
                  [values = faces->writer(), change = splat(dt * pull)](const Quad& q) { values.add(q, change); });
  }
}

// Only faces that the pressure acted on have a velocity worth keeping, and slivers have none worth spreading.
void Liquid::extrapolate(Velocity<2>& velocity) {
  const auto extend = [&](Grid<2>& faces, const Grid<2>& reached, const Grid<2>& open) {
    Lease extended = work_->lease(faces.site());
    const GridReader gain = reached.reader();
    const GridReader fraction = obstacles_->any() ? open.reader() : gain;
    forEachQuad(*pool_, faces, [=, values = faces.reader(), out = extended.writer()](const Quad& q) {
      out.set(q, ((gain[q] > 0.0F) & (fraction[q] > kSliverFace)) ? values[q] : splat(kUnknown));
    });
    transfer_.extrapolate(extended, kLayersIntoAir);
    forEachQuad(*pool_, faces, [=, values = faces.writer(), spread = extended.reader()](const Quad& q) {
      values.set(q, gain[q] > 0.0F ? values[q] : spread[q]);
    });
  };
  extend(velocity[kX], projection_->faceCoefficients()[kX], obstacles_->open[kX]);
  extend(velocity[kY], projection_->faceCoefficients()[kY], obstacles_->open[kY]);
}

Grid<2> Liquid::occupancy() {
  Grid<2> occupied(obstacles_->domain);
  surface_.computeOccupancy(occupied);
  return occupied;
}

double Liquid::kineticEnergy() const {
  const auto energyOf = [this](int k) {
    const Vec2 velocity{particles_[Particles::kU][k], particles_[Particles::kV][k]};
    return particles_[kVolume][k] * dot(velocity, velocity) / 2;
  };
  return parallelReduce(*pool_, particles_.count(), 1, energyOf, std::plus()) * std::pow(obstacles_->domain.dx, 2) /
         Particles::kPerCell;
}

double Liquid::front() const {
  const Grid<2>& level = surface_.level;
  for (int i = level.nx() - 1; i >= 0; --i) {
    if (level(i, 0) >= 0 || obstacles_->isSolid({i, 0})) continue;
    const bool meetsAir = i + 1 < level.nx() && level(i + 1, 0) >= 0;
    return (i + 0.5 + (meetsAir ? level(i, 0) / (level(i, 0) - level(i + 1, 0)) : 0.5)) * obstacles_->domain.dx;
  }
  return 0;
}

}  // namespace eddy
