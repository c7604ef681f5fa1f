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

SmokeParticles::SmokeParticles(Staggered<2>& flow)
    : before(flow.fluid.domain, /*isStaggered=*/true, *flow.scene, Transport::dye),
      particles(before.domain, static_cast<int>(before.scalars.size()),
                kSmokeRoomPerCell * static_cast<int>(before.domain.cells())),
      flow_(&flow) {
  reseed(Random(flow.settings.seed));
  remember();
}

void SmokeParticles::remember() {
  rememberVelocity(*flow_, before.velocity);
  for (auto& [spec, grid] : before.scalars) copy(flow_->pool, flow_->fluid[spec->name], grid);
}

void SmokeParticles::move() {
  const Fluid<2>& fluid = flow_->fluid;
  ThreadPool& pool = flow_->pool;
  transferOf(*flow_).updateVelocity(particles, fluid.velocity, before.velocity, flow_->picWeight(), nullptr);
  updateScalars(*flow_, particles, Particles::kFirstExtra, before);
  particles.forEachFour(pool, [this, mover = ParticleMover(fluid.velocity, flow_->obstacles(), flow_->dt,
                                                           flow_->settings.particleRule())](int first) {
    Vec4x2 position = particles.positions(first);
    const Int4 isLost = mover.advance(position);
    particles.moveFour(first, position, isLost);
  });
}

void SmokeParticles::reseed(Random random) {
  const Fluid<2>& fluid = flow_->fluid;
  const NearSolids near(flow_->obstacles());
  particles.locate(flow_->pool);
  particles.thin(kMostInCell);
  const auto place = [&](Vec2 wanted) {
    const std::optional<Vec2> position = near.escape(wanted);
    const int particle = position ? particles.add(*position) : -1;
    if (particle < 0) return;
    for (int axis = 0; axis < 2; ++axis)
      particles[Particles::kU + axis][particle] = near.blendAt(faceOf(axis), *position).of(fluid.velocity[axis]);
    const Blend blend = near.blendAt(Site::centre, *position);
    for (int column = Particles::kFirstExtra; const Fluid<2>::Scalar& dye : before.scalars)
      particles[column++][particle] = blend.of(fluid[dye.spec->name]);
  };
  for (int j = 0; j < fluid.domain.ny; ++j) {
    for (int i = 0; i < fluid.domain.nx; ++i) {
      if (particles.countIn(i, j) < kFewestInCell && !flow_->obstacles().isSolid({i, j}))
        forEachMissing(particles, i, j, fluid.domain.nx, random, place);
    }
  }
  particles.sort(flow_->pool);
}

void SmokeParticles::deposit(bool withVelocity, Random random) {
  if (flow_->mac.reseeds) {
    reseed(random);
  } else {
    particles.locate(flow_->pool);
    particles.sort(flow_->pool);
  }
  int column = Particles::kU;
  before.forEach([&](const FieldSpec& field, const Grid<2>&) {
    if (field.isScalar() || withVelocity)
      transferOf(*flow_).depositMean(particles, column, Transfer::kOnes, flow_->fluid[field.name]);
    ++column;
  });
  remember();
}

}  // namespace eddy
