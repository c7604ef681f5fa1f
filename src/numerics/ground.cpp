#include "numerics/ground.hpp"

#include <algorithm>
#include <utility>

namespace eddy {
namespace {

// How far a point that is buried looks for a way out.
constexpr int kDeepest = 256;

int featureOf(Index<2> direction) { return 3 * direction.y + direction.x; }

Vec2 nearestInCell(Index<2> cell, Vec2 point) {
  return perAxis<2>([&, low = cornerOf(cell)](int axis) { return std::clamp(point[axis], low[axis], low[axis] + 1); });
}

}  // namespace

Ground::Ground(const Domain& domain, std::vector<bool> painted) : domain_(domain), painted_(std::move(painted)) {
  for (int j = 0; j <= domain.ny; ++j) {
    const int stride = painted_.empty() && j % domain.ny != 0 ? domain.nx : 1;
    for (int i = 0; i <= domain.nx; i += stride) {
      int around = 0;
      for (int cell = 0; cell < 4; ++cell) around += isSolid({i - cell % 2, j - cell / 2}) ? 1 : 0;
      if (around == 1) corners_.push_back(cornerOf<2>({i, j}));
    }
  }
}

bool Ground::isSolid(Index<2> cell) const {
  const Index<2> size = domain_.size<2>();
  const Index<2> within = perAxis<2>([&](int axis) {
    if (domain_.isPeriodic(axis)) cell[axis] = (cell[axis] % size[axis] + size[axis]) % size[axis];
    return std::clamp(cell[axis], 0, size[axis] - 1);
  });
  bool isOutside = false;
  for (int axis = 0; axis < 2; ++axis) {
    if (cell[axis] == within[axis]) continue;
    if (domain_.kindAt(cell[axis] < 0 ? lowSide(axis) : opposite(lowSide(axis)), within) != SideKind::open) return true;
    isOutside = true;
  }
  return !isOutside && !painted_.empty() && painted_[within.y * size.x + within.x];
}

Touch Ground::wayOut(Vec2 point) const {
  Touch best{{0, 1}, -kDeepest, 0};
  for (int steps = 1; steps < kDeepest && best.distance < static_cast<float>(1 - steps); ++steps) {
    for (int k = 0; k < 9; ++k) {
      const Index<2> direction{k % 3 - 1, k / 3 - 1};
      const Index<2> cell = cellOf(point) + Index<2>{steps * direction.x, steps * direction.y};
      const float distance = -length(nearestInCell(cell, point) - point);
      if (distance > best.distance && !isSolid(cell))
        best = {(1 / length(cornerOf(direction))) * cornerOf(direction), distance, featureOf(direction)};
    }
  }
  return best;
}

void Ground::forEachTouch(Vec2 point, float reach, const std::function<void(const Touch&)>& visit) const {
  const Index<2> low = cellOf(point - Vec2{reach, reach});
  const Index<2> high = cellOf(point + Vec2{reach, reach});
  if (painted_.empty() && std::min(low.x, low.y) >= 0 && high.x < domain_.nx && high.y < domain_.ny) return;
  const Index<2> own = cellOf(point);
  if (isSolid(own)) return visit(wayOut(point));
  for (int j = low.y; j <= high.y; ++j) {
    for (int i = low.x; i <= high.x; ++i) {
      const Index<2> cell{i, j};
      if (!isSolid(cell)) continue;
      const Index<2> out = perAxis<2>([&](int axis) { return std::clamp(own[axis] - cell[axis], -1, 1); });
      if ((out.x != 0 && isSolid({i + out.x, j})) || (out.y != 0 && isSolid({i, j + out.y}))) continue;
      const Vec2 offset = point - nearestInCell(cell, point);
      const float distance = length(offset);
      const Vec2 away = distance > 0 ? offset : cornerOf(out);
      if (distance < reach) visit({(1 / length(away)) * away, distance, featureOf(out)});
    }
  }
}

}  // namespace eddy
