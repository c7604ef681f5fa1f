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
template <int D, class Blend>
void paint(const Item& item, const Domain& domain, Grid<D>& grid, double time, const Blend& blend) {
  forEachCovered<D>(item, domain, grid.site(), time,
                    [&, values = grid.writer()](const Quad& q, Float4 coverage, Vec4<D> points) {
                      Quad at = grid.quadAt(q.sample<D>(0));
                      at.inside = q.inside;
                      values.set(at, coverage > 0.0F ? blend(values[at], coverage, points) : values[at]);
                    });
}

// Moves each field that `target` names this fraction of the way to it.
template <int D>
void drawTowards(const Item& region, const FluidFormulas& target, float fraction, Fluid<D>& fluid,
                 const FieldReadings<D>& readings, double time) {
  fluid.forEach([&](const FieldSpec& field, Grid<D>& grid) {
    if (target[field.key()] == nullptr) return;
    paint(region, fluid.domain, grid, time, [&](Float4 value, Float4 coverage, Vec4<D> points) {
      const Float4 weight = fraction * coverage;
      return (1.0F - weight) * value + weight * evaluate(target, field, points, time, fluid.datumOf(field), &readings);
    });
  });
}

template <int D>
void accelerate(const Item& force, const Domain& domain, Velocity<D>& velocity, const FieldReadings<D>& readings,
                double time, float dt) {
  for (int axis = 0; axis < D; ++axis) {
    paint(force, domain, velocity[axis], time, [&](Float4 value, Float4 coverage, Vec4<D> points) {
      return value + dt * coverage * readings.evaluate(force.acceleration[axis], points, time);
    });
  }
}

}  // namespace

template <int D>
void setInitialState(const FluidFormulas& initial, Fluid<D>& fluid) {
  drawTowards(Item(), initial, 1, fluid, {}, 0);
}

template <int D>
void applySource(const Item& source, Fluid<D>& fluid, const FieldReadings<D>& readings, double time, float dt) {
  const float fraction = source.fractionIn(dt, time);
  if (fraction != 0) drawTowards(source, source.fluid, fraction, fluid, readings, time);
}

template <int D>
void paintStroke(ThreadPool& pool, const Stroke& stroke, Fluid<D>& fluid) {
  const float cellsPerLength = 1 / fluid.domain.dx;
  const auto [from, to, velocity] = stroke.endsAndVelocity<D>();
  forEachPeriodicShift(fluid.domain, from, [&](Vec<D> shift) {
    const Brush<D> brush(cellsPerLength * (from + shift), cellsPerLength * (to + shift),
                         cellsPerLength * stroke.radius);
    const auto deposit = [&](Grid<D>& grid, float amount) {
      if (amount == 0) return;
      forEachQuadIn(pool, grid, brush.bounds(), [=, values = grid.writer(), offset = grid.offset()](const Quad& q) {
        values.add(q, amount * brush.swept(q.position(offset)));
      });
    };
    for (int axis = 0; axis < D; ++axis) deposit(fluid.velocity[axis], velocity[axis]);
    const float smoke = stroke.sweptSmoke + stroke.heldSmoke * brush.weight();
    const std::array tint{1.0F, stroke.color.red, stroke.color.green, stroke.color.blue};
    for (auto& [spec, grid] : fluid.scalars) {
      if (spec->key() == "smoke") deposit(grid, smoke * tint[spec->tint + 1]);
    }
  });
}

template <int D>
Forces<D>::Forces(std::span<const Item> items, const Fluid<D>& fluid) {
  const Domain& domain = fluid.domain;
  for (const Item& item : items) {
    if (item.role != Role::force) continue;
    if (item.variesInTime()) {
      changing_.push_back(&item);
      continue;
    }
    if (steadyAcceleration_[kX].empty()) {
      steadyAcceleration_ = Velocity<D>(domain, fluid.velocity.isStaggered());
    }
    accelerate(item, domain, steadyAcceleration_, {}, 0, 1);
  }
}

template <int D>
void Forces<D>::apply(ThreadPool& pool, Fluid<D>& fluid, const FieldReadings<D>& readings, double time,
                      float dt) const {
  for (const Item* force : changing_) accelerate(*force, fluid.domain, fluid.velocity, readings, time, dt);
  if (steadyAcceleration_[kX].empty()) return;
  for (int axis = 0; axis < D; ++axis) addScaled(pool, fluid.velocity[axis], dt, steadyAcceleration_[axis]);
}

template class Forces<2>;
template class Forces<3>;
EDDY_IN_2D_AND_3D(setInitialState);
EDDY_IN_2D_AND_3D(applySource);
EDDY_IN_2D_AND_3D(paintStroke);

}  // namespace eddy
