#include "engines/items.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "engines/coverage.hpp"
#include "numerics/brush.hpp"
#include "numerics/fields.hpp"
#include "numerics/periodic.hpp"

namespace eddy {
namespace {

// What painting needs, whatever the item.
template <int D>
struct Canvas {
  ThreadPool& pool;
  const Domain& domain;
  const FieldReadings<D>& readings;
  double time;
};

// q = (1 - removed coverage) q + added coverage (formula - datum) tint
struct Paint {
  float removed;
  float added;
  const Formula* formula;
  const Formula* tint = nullptr;
  double datum = 0;
};

template <int D>
void paint(const Canvas<D>& canvas, const Item& item, const Paint& with, Grid<D>& grid) {
  constexpr int kWeight = 4;
  const auto& [pool, domain, readings, time] = canvas;
  const float softness = item.softness.atTime(time);
  const RowLayout layout(grid);
  const auto paintStrip = [&, offset = grid.offset(), values = grid.writer()](const Shape& shape, const Strip& strip) {
    BatchValues coverage;
    Int4 isCovered{};
    strip.visit([&](const Quad& q, int k) {
      coverage[k] =
          shape.kind == ShapeKind::everywhere ? splat(1) : coverageAt(shape, softness, domain.dx * q.position(offset));
      isCovered |= coverage[k] > 0.0F;
    });
    if (!any(isCovered)) return;
    const BatchValues given = readings.evaluate(*with.formula, strip, grid.site(), domain.dx, time, with.datum);
    const BatchValues tint =
        with.tint != nullptr ? readings.evaluate(*with.tint, strip, grid.site(), domain.dx, time) : given;
    strip.visit([&](const Quad& q, int k) {
      const Float4 target = with.tint != nullptr ? given[k] * tint[k] : given[k];
      const Float4 blended = (1.0F - with.removed * coverage[k]) * values[q] + with.added * coverage[k] * target;
      store(values.origin + q.index, (q.inside & (coverage[k] > 0.0F)) ? blended : values[q]);
    });
  };
  forEachPeriodicCopy<D>(domain, item.shape.atTime(time), [&](const Shape& shape) {
    forEachRowIn(pool, grid, boundsInCells<D>(shape, domain.dx, 0.01F), kWeight, [&](int row, int begin, int end) {
      layout.visitStrips(row, begin, end, kQuadsInBatch, [&](const Strip& strip) { paintStrip(shape, strip); });
    });
  });
}

// Moves each field that `target` names this fraction of the way to it.
template <int D>
void drawTowards(const Canvas<D>& canvas, const Item& region, const FluidFormulas& target, float fraction,
                 Fluid<D>& fluid) {
  fluid.forEach([&](const FieldSpec& field, Grid<D>& grid) {
    const Formula* tint = field.tint < 0 ? nullptr : &target.color[field.tint];
    if (const Formula* formula = target[field.key()])
      paint(canvas, region, {fraction, fraction, formula, tint, fluid.datumOf(field)}, grid);
  });
}

template <int D>
void accelerate(const Canvas<D>& canvas, const Item& force, float dt, Velocity<D>& velocity) {
  for (int axis = 0; axis < D; ++axis) {
    const Formula& formula = force.acceleration[axis];
    if (formula.variesInSpace() || formula.atTime(canvas.time) != 0)
      paint(canvas, force, {0, dt, &formula}, velocity[axis]);
  }
}

}  // namespace

template <int D>
void setInitialState(ThreadPool& pool, const FluidFormulas& initial, Fluid<D>& fluid) {
  drawTowards<D>({pool, fluid.domain, {}, 0}, Item(), initial, 1, fluid);
}

template <int D>
void applySource(ThreadPool& pool, const Item& source, Fluid<D>& fluid, const FieldReadings<D>& readings, double time,
                 float dt) {
  const float fraction = source.fractionIn(dt, time);
  if (fraction != 0) drawTowards<D>({pool, fluid.domain, readings, time}, source, source.fluid, fraction, fluid);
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
Forces<D>::Forces(ThreadPool& pool, std::span<const Item> items, const Fluid<D>& fluid) {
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
    accelerate<D>({pool, domain, {}, 0}, item, 1, steadyAcceleration_);
  }
}

template <int D>
void Forces<D>::apply(ThreadPool& pool, Fluid<D>& fluid, const FieldReadings<D>& readings, double time,
                      float dt) const {
  for (const Item* force : changing_) accelerate<D>({pool, fluid.domain, readings, time}, *force, dt, fluid.velocity);
  if (steadyAcceleration_[kX].empty()) return;
  for (int axis = 0; axis < D; ++axis) addScaled(pool, fluid.velocity[axis], dt, steadyAcceleration_[axis]);
}

template class Forces<2>;
template class Forces<3>;
EDDY_IN_2D_AND_3D(setInitialState);
EDDY_IN_2D_AND_3D(applySource);
EDDY_IN_2D_AND_3D(paintStroke);

}  // namespace eddy
