#include "engines/items.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "engines/coverage.hpp"
#include "numerics/brush.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// Changes the samples in an item's outline to blend(old value, coverage, position). This stays on one thread, because
// a formula can be evaluated by only one.
template <class Blend>
void paint(const Item& item, const Domain& domain, Grid<2>& grid, double time, const Blend& blend) {
  forEachCovered(item, domain, grid.site(), time,
                 [&, values = grid.writer(), layout = RowLayout(grid)](const Quad& q, Float4 coverage, Vec4x2 points) {
                   const Quad at = layout.quadAt(layout.firstIn(q.j), q.i);
                   values.set(at, coverage > 0.0F ? blend(values[at], coverage, points) : values[at]);
                 });
}

// Moves each field that `target` names this fraction of the way to it.
void drawTowards(const Item& region, const FluidFormulas& target, float fraction, Fluid& fluid,
                 const FieldReadings& readings, double time) {
  fluid.forEach([&](const FieldSpec& field, Grid<2>& grid) {
    if (target[field.key()] == nullptr) return;
    paint(region, fluid.domain, grid, time, [&](Float4 value, Float4 coverage, Vec4x2 points) {
      const Float4 weight = fraction * coverage;
      return (1.0F - weight) * value + weight * evaluate(target, field, points, time, fluid.datumOf(field), &readings);
    });
  });
}

void accelerate(const Item& force, const Domain& domain, Velocity<2>& velocity, const FieldReadings& readings,
                double time, float dt) {
  for (const auto& [grid, formula] : {std::pair{&velocity[kX], &force.ax}, std::pair{&velocity[kY], &force.ay}}) {
    paint(force, domain, *grid, time, [&](Float4 value, Float4 coverage, Vec4x2 points) {
      return value + dt * coverage * readings.evaluate(*formula, points, time);
    });
  }
}

}  // namespace

void setInitialState(const FluidFormulas& initial, Fluid& fluid) { drawTowards(Item(), initial, 1, fluid, {}, 0); }

void applySource(const Item& source, Fluid& fluid, const FieldReadings& readings, double time, float dt) {
  const float fraction = source.fractionIn(dt, time);
  if (fraction != 0) drawTowards(source, source.fluid, fraction, fluid, readings, time);
}

void paintStroke(ThreadPool& pool, const Stroke& stroke, Fluid& fluid) {
  const float cellsPerLength = 1 / fluid.domain.dx;
  forEachPeriodicShift(fluid.domain, stroke.from, [&](Vec2 shift) {
    const Brush brush(cellsPerLength * (stroke.from + shift), cellsPerLength * (stroke.to + shift),
                      cellsPerLength * stroke.radius);
    const auto deposit = [&](Grid<2>& grid, float amount) {
      if (amount == 0) return;
      forEachQuadIn(pool, grid, brush.bounds(), [=, values = grid.writer(), offset = grid.offset()](const Quad& q) {
        values.add(q, amount * brush.swept(q.position(offset)));
      });
    };
    deposit(fluid.velocity[kX], stroke.velocity.x);
    deposit(fluid.velocity[kY], stroke.velocity.y);
    const float smoke = stroke.sweptSmoke + stroke.heldSmoke * brush.weight();
    const std::array tint{1.0F, stroke.color.red, stroke.color.green, stroke.color.blue};
    for (auto& [spec, grid] : fluid.scalars) {
      if (spec->key() == "smoke") deposit(grid, smoke * tint[spec->tint + 1]);
    }
  });
}

Forces::Forces(std::span<const Item> items, const Fluid& fluid) {
  const Domain& domain = fluid.domain;
  for (const Item& item : items) {
    if (item.role != Role::force) continue;
    if (item.variesInTime()) {
      changing_.push_back(&item);
      continue;
    }
    if (steadyAcceleration_[kX].empty()) {
      steadyAcceleration_ = Velocity<2>(domain, fluid.velocity.isStaggered());
    }
    accelerate(item, domain, steadyAcceleration_, {}, 0, 1);
  }
}

void Forces::apply(ThreadPool& pool, Fluid& fluid, const FieldReadings& readings, double time, float dt) const {
  for (const Item* force : changing_) accelerate(*force, fluid.domain, fluid.velocity, readings, time, dt);
  if (steadyAcceleration_[kX].empty()) return;
  addScaled(pool, fluid.velocity[kX], dt, steadyAcceleration_[kX]);
  addScaled(pool, fluid.velocity[kY], dt, steadyAcceleration_[kY]);
}

}  // namespace eddy
