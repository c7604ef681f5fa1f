#include "engines/items.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "numerics/brush.hpp"
#include "numerics/distance.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// Calls visit(shift), in cells, for each copy of something at `centre` that a periodic domain can hold.
template <class Visit>
void forEachPeriodicCopy(const Domain& domain, Vec2 centre, const Visit& visit) {
  const auto shift = [](bool periodic, float position, int cells, int copy) {
    const auto period = static_cast<float>(cells);
    return periodic ? (static_cast<float>(copy) - std::floor(position / period)) * period : 0;
  };
  const int reachX = domain.periodicX() ? 1 : 0;
  const int reachY = domain.periodicY() ? 1 : 0;
  for (int row = -reachY; row <= reachY; ++row) {
    for (int column = -reachX; column <= reachX; ++column) {
      visit(Vec2{shift(domain.periodicX(), centre.x, domain.nx, column),
                 shift(domain.periodicY(), centre.y, domain.ny, row)});
    }
  }
}

// Where the samples in an item's outline are changed to blend(old value, coverage, position). This stays on one
// thread, because a formula can be evaluated by only one.
template <class Blend>
void paint(const Item& item, const Domain& domain, Grid& grid, double time, const Blend& blend) {
  const Shape shape = item.shape.atTime(time);
  const float softness = item.softness.atTime(time);
  const Bounds bounds = boundsOf(shape);
  const float cellsPerLength = 1 / domain.dx;
  const GridWriter values = grid.writer();
  const auto paintCopy = [&](Vec2 shift) {
    const Vec2 margin{0.01F, 0.01F};
    const Window window(grid,
                        {cellsPerLength * bounds.low + shift - margin, cellsPerLength * bounds.high + shift + margin});
    for (int j = window.bottom; j < window.top; ++j) {
      RowLayout(grid).visit(j, window.left / kLanes * kLanes, window.right, [&](const Quad& q) {
        const Float4 depth = -signedDistance(shape, domain.dx * q.position(grid.offset() - shift));
        const Int4 covered = depth >= 0.0F;
        if (!any(covered)) return;
        const Float4 ramp = softness > 0 ? clamp(depth / softness, 0, 1) : splat(1);
        const Float4 blended =
            blend(values[q], ramp * ramp * (3.0F - 2.0F * ramp), domain.dx * q.position(grid.offset()));
        values.set(q, covered ? blended : values[q]);
      });
    }
  };
  if (shape.kind == ShapeKind::everywhere) {
    paintCopy({});
  } else {
    forEachPeriodicCopy(domain, cellsPerLength * shape.centre, paintCopy);
  }
}

// Moves each field that `target` names this fraction of the way to it.
void drawTowards(const Item& region, const FluidFormulas& target, float fraction, Fluid& fluid, double time) {
  const auto draw = [&](Grid& grid, const auto& targetAt) {
    paint(region, fluid.domain, grid, time, [&](Float4 value, Float4 coverage, Vec4x2 points) {
      const Float4 weight = fraction * coverage;
      return (1.0F - weight) * value + weight * targetAt(points);
    });
  };
  if (target.u) draw(fluid.velocity.u, [&](Vec4x2 points) { return evaluate(*target.u, points, time); });
  if (target.v) draw(fluid.velocity.v, [&](Vec4x2 points) { return evaluate(*target.v, points, time); });
  for (std::size_t channel = 0; target.smoke && channel < fluid.smoke.size(); ++channel) {
    draw(fluid.smoke[channel], [&](Vec4x2 points) { return evaluateSmoke(target, channel, points, time); });
  }
}

void accelerate(const Item& force, const Domain& domain, Velocity& velocity, double time, float dt) {
  for (const auto& [grid, formula] : {std::pair{&velocity.u, &force.ax}, std::pair{&velocity.v, &force.ay}}) {
    paint(force, domain, *grid, time, [&](Float4 value, Float4 coverage, Vec4x2 points) {
      return value + dt * coverage * evaluate(*formula, points, time);
    });
  }
}

}  // namespace

void setInitialState(const FluidFormulas& initial, Fluid& fluid) { drawTowards(Item(), initial, 1, fluid, 0); }

void applySource(const Item& source, Fluid& fluid, double time, float dt) {
  const float fraction = source.rate ? -std::expm1(-source.rate->atTime(time) * dt) : 1;
  if (fraction != 0) drawTowards(source, source.fluid, fraction, fluid, time);
}

void applyStroke(ThreadPool& pool, const Stroke& stroke, Fluid& fluid) {
  const float cellsPerLength = 1 / fluid.domain.dx;
  const Vec2 from = cellsPerLength * stroke.from;
  const Vec2 to = cellsPerLength * stroke.to;
  forEachPeriodicCopy(fluid.domain, from, [&](Vec2 shift) {
    // A thinner brush could slip between the samples.
    const Brush brush(from + shift, to + shift, std::max(cellsPerLength * stroke.radius, 1.5F));
    const auto deposit = [&](Grid& grid, float amount) {
      if (amount == 0) return;
      forEachQuadIn(pool, grid, Window(grid, brush.bounds()),
                    [=, values = grid.writer(), offset = grid.offset()](const Quad& q) {
                      values.add(q, amount * brush.swept(q.position(offset)));
                    });
    };
    deposit(fluid.velocity.u, stroke.velocity.x);
    deposit(fluid.velocity.v, stroke.velocity.y);
    const float smoke = stroke.sweptSmoke + stroke.heldSmoke * brush.share();
    const std::array tint{1.0F, stroke.color.red, stroke.color.green, stroke.color.blue};
    for (std::size_t channel = 0; channel < fluid.smoke.size(); ++channel) {
      deposit(fluid.smoke[channel], smoke * tint[channel]);
    }
  });
}

Forces::Forces(std::span<const Item> items, const Fluid& fluid) {
  const Domain& domain = fluid.domain;
  for (const Item& item : items) {
    if (item.role != Role::force) continue;
    if (item.shape.variesInTime() || item.softness.variesInTime() || item.ax.variesInTime() || item.ay.variesInTime()) {
      changing_.push_back(&item);
      continue;
    }
    if (steadyAcceleration_.u.empty()) {
      steadyAcceleration_ = {{domain.nx, domain.ny, fluid.velocity.u.site()},
                             {domain.nx, domain.ny, fluid.velocity.v.site()}};
    }
    accelerate(item, domain, steadyAcceleration_, 0, 1);
  }
}

void Forces::apply(ThreadPool& pool, Fluid& fluid, double time, float dt) const {
  for (const Item* force : changing_) accelerate(*force, fluid.domain, fluid.velocity, time, dt);
  if (steadyAcceleration_.u.empty()) return;
  addScaled(pool, fluid.velocity.u, dt, steadyAcceleration_.u);
  addScaled(pool, fluid.velocity.v, dt, steadyAcceleration_.v);
}

}  // namespace eddy
