#include "numerics/ground.hpp"

#include <algorithm>
#include <utility>

namespace eddy {
namespace {

// How far a point that is buried looks for a way out.
constexpr int kDeepest = 256;

template <int D>
int featureOf(Index<D> direction) {
  return 9 * zOf(direction) + 3 * direction.y + direction.x;
}

template <int D>
Vec<D> nearestInCell(Index<D> cell, Vec<D> point) {
  return perAxis<D>([&, low = cornerOf(cell)](int axis) { return std::clamp(point[axis], low[axis], low[axis] + 1); });
}

}  // namespace

template <int D>
Ground<D>::Ground(const Domain& domain, std::vector<bool> painted) : domain_(domain), painted_(std::move(painted)) {
  const Index<D> size = domain.size<D>();
  forEachIndex({}, size, [&](Index<D> corner) {
    if (painted_.empty() && !maxOverAxes<D>([&](int axis) { return corner[axis] == 0 || corner[axis] == size[axis]; }))
      return;
    int around = 0;
    for (int cell = 0; cell < 1 << D; ++cell) around += isSolid(corner - cornerStep<D>(cell)) ? 1 : 0;
    if (around > 0 && around <= 1 << (D - 2)) corners_.push_back(cornerOf(corner));
  });
}

template <int D>
bool Ground<D>::isSolid(Index<D> cell) const {
  const Index<D> size = domain_.size<D>();
  const Index<D> within = perAxis<D>([&](int axis) {
    if (domain_.isPeriodic(axis)) cell[axis] = (cell[axis] % size[axis] + size[axis]) % size[axis];
    return std::clamp(cell[axis], 0, size[axis] - 1);
  });
  bool isOutside = false;
  for (int axis = 0; axis < D; ++axis) {
    if (cell[axis] == within[axis]) continue;
    if (domain_.kindAt(cell[axis] < 0 ? lowSide(axis) : opposite(lowSide(axis)), within) != SideKind::open) return true;
    isOutside = true;
  }
  return !isOutside && !painted_.empty() && painted_[within.y * size.x + within.x];
}

template <int D>
Touch<D> Ground<D>::wayOut(Vec<D> point) const {
  Touch<D> best{along<D>(kY, 1.0F), -kDeepest, 0};
  for (int steps = 1; steps < kDeepest && best.distance < static_cast<float>(1 - steps); ++steps) {
    forEachIndex(alongEach<D>(-1), alongEach<D>(1), [&](Index<D> direction) {
      const Index<D> cell = cellOf(point) + perAxis<D>([&](int axis) { return steps * direction[axis]; });
      const float distance = -length(nearestInCell(cell, point) - point);
      if (distance > best.distance && !isSolid(cell))
        best = {(1 / length(cornerOf(direction))) * cornerOf(direction), distance, featureOf(direction)};
    });
  }
  return best;
}

template <int D>
void Ground<D>::forEachTouch(Vec<D> point, float reach, const std::function<void(const Touch<D>&)>& visit) const {
  // In cells. A point that is further off, or is not a number, has no cell.
  constexpr float kFarthestPoint = 1e8F;
  if (!(length(point) < kFarthestPoint)) return;
  const Index<D> low = cellOf(point - alongEach<D>(reach));
  const Index<D> high = cellOf(point + alongEach<D>(reach));
  if (painted_.empty() &&
      !maxOverAxes<D>([&](int axis) { return low[axis] < 0 || high[axis] >= domain_.size<D>()[axis]; }))
    return;
  const Index<D> own = cellOf(point);
  if (isSolid(own)) return visit(wayOut(point));
  forEachIndex(low, high, [&](Index<D> cell) {
    if (!isSolid(cell)) return;
    const Index<D> out = perAxis<D>([&](int axis) { return std::clamp(own[axis] - cell[axis], -1, 1); });
    if (maxOverAxes<D>([&](int axis) { return out[axis] != 0 && isSolid(cell + along<D>(axis, out[axis])); })) return;
    const Vec<D> offset = point - nearestInCell(cell, point);
    const float distance = length(offset);
    const Vec<D> away = distance > 0 ? offset : cornerOf(out);
    if (distance < reach) visit({(1 / length(away)) * away, distance, featureOf(out)});
  });
}

template class Ground<2>;
template class Ground<3>;

}  // namespace eddy
