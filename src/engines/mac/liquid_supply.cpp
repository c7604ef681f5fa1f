// Liquid that is put in place at once: the scene's first pools, and the pouring tool.
#include "engines/coverage.hpp"
#include "engines/mac/liquid.hpp"
#include "engines/mac/pools.hpp"
#include "engines/mac/seeding.hpp"
#include "numerics/fields.hpp"
#include "numerics/near_solids.hpp"

namespace eddy {
namespace {

// A full tank, and some crowding. When there is no room, taps wait.
template <int D>
constexpr int kLiquidRoomPerCell = 5 * Particles<D>::kPerCell / 4;
constexpr float kLeastVolume = 0.05F;

// Gives a particle the scalars that the fluid names.
template <int D>
void setScalars(Liquid<D>& flow, int particle, const FluidFormulas& fluid, double time) {
  const Vec4<D> point = splat(flow.fluid.domain.dx * flow.particles.position(particle));
  for (int column = Liquid<D>::kFirstScalar; const auto& [spec, grid] : flow.before.scalars) {
    if (fluid[spec->key()] != nullptr)
      flow.particles[column][particle] = evaluate(fluid, *spec, point, time, flow.fluid.datumOf(*spec))[0];
    ++column;
  }
}

// A later pool covers an earlier one.
template <int D>
void dyePools(Liquid<D>& flow) {
  const Domain& domain = flow.fluid.domain;
  forEachPool<D>(*flow.scene, [&](const Item& item, const Shape& pool) {
    for (int first = 0; !item.fluid.given.empty() && first < flow.particles.count(); first += kLanes) {
      offerPauseAt(first);
      const Int4 isInside = signedDistance(pool, domain.dx * flow.particles.positions(first)) < 0.15F * domain.dx;
      forEachLane(isInside & (kLaneIndex + first < flow.particles.count()),
                  [&](int lane) { setScalars(flow, first + lane, item.fluid, 0); });
    }
  });
}

}  // namespace

template <int D>
void addParticle(Liquid<D>& flow, Vec<D> place, const FluidFormulas& fluid, double time, float volume) {
  const int particle = flow.particles.add(place);
  if (particle < 0) return;
  for (int axis = 0; axis < D; ++axis) {
    if (const Formula* speed = fluid[kComponentNames[axis]])
      flow.particles[Particles<D>::kVelocity + axis][particle] = valueAt(*speed, flow.fluid.domain.dx * place, time);
  }
  flow.particles[Liquid<D>::kVolume][particle] = volume;
  for (int column = Liquid<D>::kFirstScalar; const auto& [spec, grid] : flow.before.scalars)
    flow.particles[column++][particle] = spec->atWalls == AtWalls::held ? flow.ambient() : 0;
  setScalars(flow, particle, fluid, time);
}

template <int D>
void makeRoomForFullTank(Liquid<D>& flow) {
  flow.particles.reserve(kLiquidRoomPerCell<D> * static_cast<int>(flow.fluid.domain.cells()));
}

// A part of a cell that the surface or a solid cuts gets a smaller particle, so the volume is right from the start.
template <int D>
void fillPools(Liquid<D>& flow) {
  const Scene& scene = *flow.scene;
  const Random random(flow.settings.seed);
  const Domain& domain = scene.domain;
  drawFirstSurface(flow.pool, scene, flow.surface.level);
  const Sampler level(flow.surface.level);
  const NearSolids<D> near(flow.obstacles());
  const double wetCells =
      sumOverQuads(flow.pool, flow.surface.level,
                   [phi = flow.surface.level.reader()](const Quad& q) { return where(phi[q] < 1.0F, splat(1)); });
  flow.particles.reserve(Particles<D>::kPerCell * static_cast<int>(wetCells));
  forEachIndex({}, domain.size<D>() - alongEach<D>(1), [&](Index<D> cell) {
    if (cell.x == 0) offerPause();
    for (int slot = 0; slot < Particles<D>::kPerCell && flow.surface.level[cell] < 1; ++slot) {
      const Vec<D> part = partOf(cell, slot);
      const Stencil<D> stencil = level.locate(splat(part));
      const Corners<D> around = level.corners(stencil);
      const float wet = clamp(0.5F - 2.0F * around.blend(stencil.fraction), 0, 1)[0];
      const float volume = wet * flow.surface.openFractionAt(part);
      const Vec<D> inward = -1 * laneOf(around.slope(stencil.fraction), 0);
      const Vec<D> shift =
          wet * jitterAt(part, domain.size<D>(), random) + ((1 - wet) / 4 / std::max(length(inward), 1.0F)) * inward;
      const std::optional<Vec<D>> position = volume > kLeastVolume ? near.escape(part + shift) : std::nullopt;
      if (position) addParticle(flow, *position, scene.initial, 0, volume);
    }
  });
  dyePools(flow);
  flow.particles.sort(flow.pool);
  liquid::findSurface(flow, 0);
  liquid::depositScalars(flow);
  applyBoundaries(flow, kScalars);
  rememberVelocity(flow, flow.before.velocity);
  transferOf(flow).updateVelocity(flow.particles, flow.before.velocity, flow.before.velocity, 1, nullptr);
}

template <int D>
void pour(Liquid<D>& flow, const Stroke& stroke) {
  const Domain& domain = flow.fluid.domain;
  makeRoomForFullTank(flow);
  const Item spout = spoutOf(stroke, flow);
  flow.particles.locate(flow.pool);
  const auto place = [&](Vec<D> position) {
    if (flow.surface.openFractionAt(position) == 1) addParticle(flow, position, spout.fluid, 0);
  };
  forEachCovered<D>(spout, domain, Site::centre, 0, [&](const Quad& q, Float4 coverage, Vec4<D>) {
    forEachLane(coverage > 0.0F, [&](int lane) {
      forEachMissing(flow.particles, q.sample<D>(lane), domain.size<D>(), flow.random(), place);
    });
  });
  settle(flow);
}

template <int D>
void settle(Liquid<D>& flow) {
  flow.particles.locate(flow.pool);
  flow.particles.sort(flow.pool);
  liquid::findSurface(flow, 0);
}

EDDY_IN_2D_AND_3D(addParticle);
EDDY_IN_2D_AND_3D(makeRoomForFullTank);
EDDY_OVERLOAD_IN_2D_AND_3D(void, fillPools, Liquid);
EDDY_IN_2D_AND_3D(pour);
EDDY_OVERLOAD_IN_2D_AND_3D(void, settle, Liquid);

}  // namespace eddy
