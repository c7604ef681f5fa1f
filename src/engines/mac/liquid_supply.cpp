// Where liquid comes from and goes: the scene's first pools, taps, drains and the pouring tool.
#include <numbers>

#include "core/errors.hpp"
#include "engines/coverage.hpp"
#include "engines/mac/liquid.hpp"
#include "engines/mac/seeding.hpp"
#include "numerics/fields.hpp"
#include "numerics/near_solids.hpp"

namespace eddy {
namespace {

// A full tank, and some crowding. When there is no room, taps wait.
constexpr int kLiquidRoomPerCell = 5;
constexpr float kLeastVolume = 0.05F;

// A pool drawn flush with a wall has no surface there, so it is carried on through.
Shape throughWalls(Shape shape, const Domain& domain) {
  if (shape.kind != ShapeKind::box || shape.axis.y != 0) return shape;
  const float beyond = 2 * FreeSurface::kFarthest * domain.dx;
  const auto stretch = [&](float& centre, float& size, float end) {
    const float low = centre - size / 2 < domain.dx / 2 ? -beyond : centre - size / 2;
    const float high = centre + size / 2 > end - domain.dx / 2 ? end + beyond : centre + size / 2;
    centre = (low + high) / 2;
    size = high - low;
  };
  stretch(shape.centre.x, shape.size.x, domain.width());
  stretch(shape.centre.y, shape.size.y, domain.height());
  return shape;
}

void drawFirstSurface(const Scene& scene, Grid<2>& level) {
  const Domain& domain = scene.domain;
  level.fill(FreeSurface::kFarthest);
  const auto unite = [&](Bounds<2> bounds, const auto& distanceAt) {
    const Window window(level.cells(), level.site(), bounds);
    for (int j = window.begin.y; j < window.end.y; ++j) {
      RowLayout(level).visit(j, window.begin.x / kLanes * kLanes, window.end.x,
                             [&, phi = level.writer()](const Quad& q) {
                               const Float4 distance = distanceAt(domain.dx * q.position(level.offset())) / domain.dx;
                               if (any(q.inside & (distance != distance)))
                                 throw InputError("The formula for the initial liquid is not a number everywhere.");
                               phi.set(q, min(phi[q], max(distance, splat(-FreeSurface::kFarthest))));
                             });
    }
  };
  if (scene.initialLiquid) {
    unite(boundsInCells({}, 1, 0), [&](Vec4x2 points) { return -evaluate(*scene.initialLiquid, points, 0); });
  }
  for (const Item& item : scene.items) {
    if (item.role != Role::liquid) continue;
    const Shape pool = throughWalls(item.shape.atTime(0), domain);
    unite(boundsInCells(pool, domain.dx, FreeSurface::kFarthest),
          [&](Vec4x2 points) { return signedDistance(pool, points); });
  }
  fillHalo(level, neutralEdges(domain));
}

void fillCells(Liquid& flow, const Item& tap, double time) {
  const Domain& domain = flow.fluid.domain;
  const auto place = [&](Vec2 position) {
    const int particle = flow.surface.openFractionAt(position) == 1 ? flow.particles.add(position) : -1;
    if (particle < 0) return;
    const auto given = [&](const Formula* formula) {
      return formula ? static_cast<float>(formula->at(domain.dx * position.x, domain.dx * position.y, time)) : 0;
    };
    flow.particles[Particles::kU][particle] = given(tap.fluid["u"]);
    flow.particles[Particles::kV][particle] = given(tap.fluid["v"]);
    flow.particles[Liquid::kVolume][particle] = 1;
  };
  forEachCovered(tap, domain, Site::centre, time, [&](const Quad& q, Float4 coverage, Vec4x2) {
    forEachLane(coverage > 0.0F,
                [&](int lane) { forEachMissing(flow.particles, q.i + lane, q.j, domain.nx, flow.random(), place); });
  });
}

}  // namespace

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
  flow.particles.reserve(scene.has(Role::tap) ? kLiquidRoomPerCell * static_cast<int>(domain.cells())
                                              : Particles::kPerCell * wetCells);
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
      if (const int particle = position ? flow.particles.add(*position) : -1; particle >= 0)
        flow.particles[Liquid::kVolume][particle] = volume;
    }
  }
  flow.particles.sort(flow.pool);
  liquid::findSurface(flow, 0);
  rememberVelocity(flow, flow.before);
  flow.transfer.updateVelocity(flow.particles, flow.before, flow.before, 1, nullptr);
}

void runTapsAndDrains(Liquid& flow) {
  const std::vector<Item>& items = flow.scene->items;
  for (const Item& item : items) {
    // A tap is emptied too before it is filled. Only topping it up would crowd it, and it would give too much.
    if (item.role != Role::drain && item.role != Role::tap) continue;
    flow.particles.forEachFour(flow.pool, [&flow, shape = item.shape.atTime(flow.clock.time),
                                           dx = flow.fluid.domain.dx](int first) {
      const Vec4x2 points = flow.particles.positions(first);
      const Int4 isInside = signedDistance(shape, dx * Vec4x2{floor(points.x) + 0.5F, floor(points.y) + 0.5F}) <= 0.0F;
      store(flow.particles[Particles::kX] + first, isInside ? splat(Particles::kGone) : points.x);
    });
  }
  flow.particles.locate(flow.pool);
  for (const Item& item : items) {
    if (item.role == Role::tap) fillCells(flow, item, flow.clock.time);
  }
  flow.particles.sort(flow.pool);
}

void pour(Liquid& flow, const Stroke& stroke) {
  const Domain& domain = flow.fluid.domain;
  flow.particles.reserve(kLiquidRoomPerCell * static_cast<int>(domain.cells()));
  const Vec2 path = stroke.to - stroke.from;
  Item spout;
  spout.shape = {.kind = ShapeKind::capsule,
                 .x = Formula((stroke.from.x + stroke.to.x) / 2),
                 .y = Formula((stroke.from.y + stroke.to.y) / 2),
                 .radius = Formula(std::max(stroke.radius, domain.dx)),
                 .width = Formula(length(path)),
                 .angle = Formula(std::atan2(path.y, path.x) * 180 / std::numbers::pi)};
  // It leaves as if it had already fallen past the spout, or the stream would thin to nothing.
  const float startTime = flow.mac.gravity > 0 ? 2 * std::sqrt(stroke.radius / flow.mac.gravity) : 0;
  spout.fluid.given["u"] = Formula(stroke.velocity.x + startTime * flow.gravity.x);
  spout.fluid.given["v"] = Formula(stroke.velocity.y + startTime * flow.gravity.y);
  flow.particles.locate(flow.pool);
  fillCells(flow, spout, 0);
  settle(flow);
}

void settle(Liquid& flow) {
  flow.particles.locate(flow.pool);
  flow.particles.sort(flow.pool);
  liquid::findSurface(flow, 0);
}

}  // namespace eddy
