// The copies of a point or a shape that a periodic domain holds.
#pragma once

#include <cmath>

#include "core/domain.hpp"
#include "core/geometry.hpp"

namespace eddy {

// The shortest of the offsets that are the same in a periodic domain.
template <int D>
Vec<D> nearestImage(const Domain& domain, Vec<D> offset) {
  return perAxis<D>([&](int axis) {
    const float period = domain.extent<D>()[axis];
    return domain.isPeriodic(axis) ? offset[axis] - period * std::floor(offset[axis] / period + 0.5F) : offset[axis];
  });
}

// Calls visit(shift), in the scene's units, for each copy of something at `centre` that a periodic domain can hold.
// It has no copies along an axis that it is `endless` along.
template <int D, class Visit>
void forEachPeriodicShift(const Domain& domain, Vec<D> centre, const Visit& visit, Vec<D> endless = {}) {
  const Index<D> reach =
      perAxis<D>([&](int axis) { return domain.isPeriodic(axis) && std::abs(endless[axis]) < 0.99999F ? 1 : 0; });
  forEachIndex(Index<D>{} - reach, reach, [&](Index<D> copy) {
    visit(perAxis<D>([&](int axis) {
      const float period = domain.extent<D>()[axis];
      return reach[axis] > 0 ? (static_cast<float>(copy[axis]) - std::floor(centre[axis] / period)) * period : 0;
    }));
  });
}

template <int D = 2, class Visit>
void forEachPeriodicCopy(const Domain& domain, const Shape& shape, const Visit& visit) {
  if (shape.kind == ShapeKind::everywhere) return visit(shape);
  Vec<D> endless{};
  if constexpr (D == 3) endless = std::isinf(shape.depth) ? shape.axes[kZ] : Vec3{};
  forEachPeriodicShift(domain, shape.place<D>(), [&](Vec<D> shift) { visit(shape.moved(shift)); }, endless);
}

}  // namespace eddy
