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
constexpr int kLiquidRoomPerCell = 5;
constexpr float kLeastVolume = 0.05F;

// Gives a particle the scalars that the fluid names.
void setScalars(Liquid& flow, int particle, const FluidFormulas& fluid, double time) {
  const Vec4x2 point = splat(flow.fluid.domain.dx * flow.particles.position(particle));
  for (int column = Liquid::kFirstScalar; const auto& [spec, grid] : flow.before.scalars) {
    if (fluid[spec->key()] != nullptr)
      flow.particles[column][particle] = evaluate(fluid, *spec, point, time, flow.fluid.datumOf(*spec))[0];
    ++column;
  }
}

// A later pool covers an earlier one.
void dyePools(Liquid& flow) {
  const Domain& domain = flow.fluid.domain;
  forEachPool(*flow.scene, [&](const Item& item, const Shape& pool) {
    for (int first = 0; !item.fluid.given.empty() && first < flow.particles.count(); first += kLanes) {
      const Int4 isInside = signedDistance(pool, domain.dx * flow.particles.positions(first)) < 0.15F * domain.dx;
      forEachLane(isInside & (kLaneIndex + first < flow.particles.count()),
                  [&](int lane) { setScalars(flow, first + lane, item.fluid, 0); });
    }
  });
}

}  // namespace

void addParticle(Liquid& flow, Vec2 place, const FluidFormulas& fluid, double time, float volume) {
  const int particle = flow.particles.add(place);
  if (particle < 0) return;
  const Vec2 point = flow.fluid.domain.dx * place;
  for (int axis = 0; axis < 2; ++axis) {
    if (const Formula* speed = fluid[axis == kX ? "u" : "v"])
      flow.particles[Particles::kU + axis][particle] = static_cast<float>(speed->at(point.x, point.y, time));
  }
  flow.particles[Liquid::kVolume][particle] = volume;
  for (int column = Liquid::kFirstScalar; const auto& [spec, grid] : flow.before.scalars)
    flow.particles[column++][particle] = spec->atWalls == AtWalls::held ? flow.ambient() : 0;
  setScalars(flow, particle, fluid, time);
}

void makeRoomForFullTank(Liquid& flow) {
  flow.particles.reserve(kLiquidRoomPerCell * static_cast<int>(flow.fluid.domain.cells()));
}

// A quarter cell that the surface or a solid cuts gets a smaller particle, so the volume is right from the start.
void fillPools(Liquid& flow) {
  const Scene& scene = *flow.scene;
  const Random random(flow.settings.seed);
  const Domain& domain = scene.domain;
  drawFirstSurface(scene, flow.surface.level);
  const Sampler level(flow.surface.level);
  const NearSolids<2> near(flow.obstacles());
  int wetCells = 0;
  for (int j = 0; j < domain.ny; ++j)
    wetCells += static_cast<int>(std::count_if(flow.surface.level.row(j), flow.surface.level.row(j) + domain.nx,
                                               [](float phi) { return phi < 1; }));
  flow.particles.reserve(Particles::kPerCell * wetCells);
  for (int j = 0; j < domain.ny; ++j) {
    for (int slot = 0; slot < Particles::kPerCell * domain.nx; ++slot) {
      if (flow.surface.level(slot / Particles::kPerCell, j) >= 1) continue;
      const Vec2 quarter = quarterOf(slot / Particles::kPerCell, j, slot % Particles::kPerCell);
      const Stencil<2> stencil = level.locate(splat(quarter));
      const Corners<2> around = level.corners(stencil);
      const float wet = clamp(0.5F - 2.0F * around.blend(stencil.fraction), 0, 1)[0];
      const float volume = wet * flow.surface.openFractionAt(quarter);
      const Vec2 inward = -1 * laneOf(around.slope(stencil.fraction), 0);
      const Vec2 shift =
          wet * jitterAt(quarter, domain.nx, random) + ((1 - wet) / 4 / std::max(length(inward), 1.0F)) * inward;
      const std::optional<Vec2> position = volume > kLeastVolume ? near.escape(quarter + shift) : std::nullopt;
      if (position) addParticle(flow, *position, scene.initial, 0, volume);
    }
  }
  dyePools(flow);
  flow.particles.sort(flow.pool);
  liquid::findSurface(flow, 0);
  liquid::depositScalars(flow);
  applyBoundaries(flow, kScalars);
  rememberVelocity(flow, flow.before.velocity);
  transferOf(flow).updateVelocity(flow.particles, flow.before.velocity, flow.before.velocity, 1, nullptr);
}

void pour(Liquid& flow, const Stroke& stroke) {
  const Domain& domain = flow.fluid.domain;
  makeRoomForFullTank(flow);
  const Item spout = spoutOf(stroke, flow);
  flow.particles.locate(flow.pool);
  const auto place = [&](Vec2 position) {
    if (flow.surface.openFractionAt(position) == 1) addParticle(flow, position, spout.fluid, 0);
  };
  forEachCovered(spout, domain, Site::centre, 0, [&](const Quad& q, Float4 coverage, Vec4x2) {
    forEachLane(coverage > 0.0F,
                [&](int lane) { forEachMissing(flow.particles, q.i + lane, q.j, domain.nx, flow.random(), place); });
  });
  settle(flow);
}

void settle(Liquid& flow) {
  flow.particles.locate(flow.pool);
  flow.particles.sort(flow.pool);
  liquid::findSurface(flow, 0);
}

}  // namespace eddy
