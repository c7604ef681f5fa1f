#include "engines/mac/smoke_particles.hpp"

#include "engines/mac/seeding.hpp"
#include "numerics/fields.hpp"
#include "numerics/halo.hpp"
#include "numerics/particle_mover.hpp"

namespace eddy {
namespace {

// A cell outside these bounds is refilled or thinned.
constexpr int kFewestInCell = 2;
constexpr int kMostInCell = 7;
constexpr int kSmokeRoomPerCell = 6;

}  // namespace

double SmokeParticles::bytesNeeded(const Domain& domain, bool colored) {
  const int channels = colored ? Fluid::kColoredChannels : 1;
  const auto cells = static_cast<double>(domain.cells());
  return Particles::bytesFor(kSmokeRoomPerCell * cells, channels) +
         sizeof(float) * cells * (Transfer::kGrids + 4 + channels);
}

SmokeParticles::SmokeParticles(Workspace<2>& work, const Obstacles<2>& obstacles, const Fluid& fluid, Random random)
    : pool_(&work.pool),
      obstacles_(&obstacles),
      particles_(fluid.domain, static_cast<int>(fluid.smoke.size()),
                 kSmokeRoomPerCell * static_cast<int>(fluid.domain.cells())),
      transfer_(work, obstacles),
      before_(fluid) {
  reseed(fluid, random);
  transfer_.remember(fluid.velocity, before_.velocity);
}

void SmokeParticles::move(const Fluid& fluid, float dt, float picShare, float fade) {
  transfer_.updateVelocity(particles_, fluid.velocity, before_.velocity, picShare, nullptr);
  for (int channel = 0; channel < std::ssize(fluid.smoke); ++channel) {
    const int column = Particles::kFirstExtra + channel;
    // Decay is in proportion to each particle's own smoke, which no change on the grid could say.
    if (fade != 1) {
      particles_.forEachFour(
          *pool_, [=, values = particles_[column]](int first) { store(values + first, fade * load(values + first)); });
      scale(*pool_, before_.smoke[channel], fade);
    }
    fillHalo(before_.smoke[channel], neutralEdges(fluid.domain));
    transfer_.updateScalar(particles_, column, fluid.smoke[channel], before_.smoke[channel]);
  }
  particles_.forEachFour(*pool_, [this, mover = ParticleMover(fluid.velocity, *obstacles_, dt)](int first) {
    Vec4x2 position = particles_.positions(first);
    const Int4 isLost = mover.advance(position);
    particles_.moveFour(first, position, isLost);
  });
}

void SmokeParticles::reseed(const Fluid& fluid, Random random) {
  const NearSolids<2> near(*obstacles_);
  particles_.locate(*pool_);
  particles_.thin(kMostInCell);
  const auto place = [&](Vec2 wanted) {
    const std::optional<Vec2> position = near.escape(wanted);
    const int particle = position ? particles_.add(*position) : -1;
    if (particle < 0) return;
    particles_[Particles::kU][particle] = near.blendAt(Site::xFace, *position).of(fluid.velocity[kX]);
    particles_[Particles::kV][particle] = near.blendAt(Site::yFace, *position).of(fluid.velocity[kY]);
    const Blend<2> blend = near.blendAt(Site::centre, *position);
    for (int channel = 0; channel < std::ssize(fluid.smoke); ++channel) {
      particles_[Particles::kFirstExtra + channel][particle] = blend.of(fluid.smoke[channel]);
    }
  };
  for (int j = 0; j < fluid.domain.ny; ++j) {
    for (int i = 0; i < fluid.domain.nx; ++i) {
      if (particles_.countIn(i, j) < kFewestInCell && !obstacles_->isSolid({i, j}))
        forEachMissing(particles_, i, j, fluid.domain.nx, random, place);
    }
  }
  particles_.sort(*pool_);
}

void SmokeParticles::deposit(Fluid& fluid, bool withVelocity, Random random) {
  reseed(fluid, random);
  if (withVelocity) {
    transfer_.depositMean(particles_, Particles::kU, Transfer::kOnes, fluid.velocity[kX]);
    transfer_.depositMean(particles_, Particles::kV, Transfer::kOnes, fluid.velocity[kY]);
  }
  for (int channel = 0; channel < std::ssize(fluid.smoke); ++channel) {
    transfer_.depositMean(particles_, Particles::kFirstExtra + channel, Transfer::kOnes, fluid.smoke[channel]);
  }
  transfer_.remember(fluid.velocity, before_.velocity);
  before_.smoke = fluid.smoke;
}

void SmokeParticles::draw(Picture& picture) const {
  for (int particle = 0; particle < particles_.count(); ++particle) {
    picture.dots.push_back(
        {particles_.position(particle), std::max(particles_[Particles::kFirstExtra][particle], 0.0F)});
  }
}

}  // namespace eddy
