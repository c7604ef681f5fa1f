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

}  // namespace

double Liquid::bytesNeeded(const Scene& scene) {
  const auto cells = static_cast<double>(scene.domain.cells());
  // With the earlier velocity, the projection's gains, the sorting tables, and the picture in three frames.
  return Particles::bytesFor(kLiquidRoomPerCell * cells, 2) +
         sizeof(float) * cells * (Transfer::kGrids + FreeSurface::kGrids + 2 + 2 + 2 + 12);
}

// A quarter cell that the surface or a solid cuts gets a smaller particle, so the volume is right from the start.
void Liquid::seed(const Scene& scene, Random random) {
  const Domain& domain = scene.domain;
  drawFirstSurface(scene, surface_.level);
  const Sampler level(surface_.level);
  const NearSolids<2> near(*obstacles_);
  int wetCells = 0;
  for (int j = 0; j < domain.ny; ++j)
    wetCells += static_cast<int>(
        std::count_if(surface_.level.row(j), surface_.level.row(j) + domain.nx, [](float phi) { return phi < 1; }));
  particles_.reserve(scene.has(Role::tap) ? kLiquidRoomPerCell * static_cast<int>(domain.cells())
                                          : Particles::kPerCell * wetCells);
  for (int j = 0; j < domain.ny; ++j) {
    for (int slot = 0; slot < Particles::kPerCell * domain.nx; ++slot) {
      if (surface_.level(slot / Particles::kPerCell, j) >= 1) continue;
      const Vec2 quarter = quarterOf(slot / Particles::kPerCell, j, slot % Particles::kPerCell);
      const Stencil<2> stencil = level.locate({splat(quarter.x), splat(quarter.y)});
      const Corners<2> around = level.corners(stencil);
      const float wet = clamp(0.5F - 2.0F * around.blend(stencil.fraction), 0, 1)[0];
      const float volume = wet * surface_.openShareAt(quarter);
      const Vec2 inward{-around.slope(stencil.fraction).x[0], -around.slope(stencil.fraction).y[0]};
      const Vec2 shift =
          wet * jitterAt(quarter, domain.nx, random) + ((1 - wet) / 4 / std::max(length(inward), 1.0F)) * inward;
      const std::optional<Vec2> position = volume > kLeastVolume ? near.escape(quarter + shift) : std::nullopt;
      if (const int particle = position ? particles_.add(*position) : -1; particle >= 0)
        particles_[kVolume][particle] = volume;
    }
  }
  particles_.sort(*pool_);
}

void Liquid::fillCells(const Item& tap, double time, Random random) {
  const Domain& domain = obstacles_->domain;
  const auto place = [&](Vec2 position) {
    const int particle = surface_.openShareAt(position) == 1 ? particles_.add(position) : -1;
    if (particle < 0) return;
    const auto given = [&](const Formula* formula) {
      return formula ? static_cast<float>(formula->at(domain.dx * position.x, domain.dx * position.y, time)) : 0;
    };
    particles_[Particles::kU][particle] = given(tap.fluid["u"]);
    particles_[Particles::kV][particle] = given(tap.fluid["v"]);
    particles_[kVolume][particle] = 1;
  };
  forEachCovered(tap, domain, Site::centre, time, [&](const Quad& q, Float4 coverage, Vec4x2) {
    for (int lane = 0; lane < kLanes; ++lane) {
      if (coverage[lane] > 0) forEachMissing(particles_, q.i + lane, q.j, domain.nx, random, place);
    }
  });
}

void Liquid::supply(std::span<const Item> items, double time, Random random) {
  for (const Item& item : items) {
    // A tap is emptied too before it is filled. Only topping it up would crowd it, and it would give too much.
    if (item.role != Role::drain && item.role != Role::tap) continue;
    particles_.forEachFour(*pool_, [this, shape = item.shape.atTime(time), dx = obstacles_->domain.dx](int first) {
      const Vec4x2 points = particles_.positions(first);
      const Int4 isInside = signedDistance(shape, dx * Vec4x2{floor(points.x) + 0.5F, floor(points.y) + 0.5F}) <= 0.0F;
      store(particles_[Particles::kX] + first, isInside ? splat(Particles::kGone) : points.x);
    });
  }
  particles_.locate(*pool_);
  for (const Item& item : items) {
    if (item.role == Role::tap) fillCells(item, time, random);
  }
  particles_.sort(*pool_);
}

void Liquid::pour(const Stroke& stroke, const Velocity<2>& velocity, Random random) {
  const Domain& domain = obstacles_->domain;
  particles_.reserve(kLiquidRoomPerCell * static_cast<int>(domain.cells()));
  const Vec2 path = stroke.to - stroke.from;
  Item spout;
  spout.shape = {.kind = ShapeKind::capsule,
                 .x = Formula((stroke.from.x + stroke.to.x) / 2),
                 .y = Formula((stroke.from.y + stroke.to.y) / 2),
                 .radius = Formula(std::max(stroke.radius, domain.dx)),
                 .width = Formula(length(path)),
                 .angle = Formula(std::atan2(path.y, path.x) * 180 / std::numbers::pi)};
  // It leaves as if it had already fallen past the spout, or the stream would thin to nothing.
  const float startTime = settings_.gravity > 0 ? 2 * std::sqrt(stroke.radius / settings_.gravity) : 0;
  spout.fluid.given["u"] = Formula(stroke.velocity.x + startTime * gravity_.x);
  spout.fluid.given["v"] = Formula(stroke.velocity.y + startTime * gravity_.y);
  particles_.locate(*pool_);
  fillCells(spout, 0, random);
  settle(velocity);
}

void Liquid::settle(const Velocity<2>& velocity) {
  particles_.locate(*pool_);
  particles_.sort(*pool_);
  findSurface(velocity, 0);
}

}  // namespace eddy
