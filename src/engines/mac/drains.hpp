#pragma once

#include <algorithm>
#include <vector>

#include "core/parallel.hpp"
#include "numerics/distance.hpp"
#include "numerics/periodic.hpp"
#include "scene/scene.hpp"

namespace eddy {

// A scene's drains, each with its copies across periodic sides. They take a particle whose path touches them.
template <int D>
class Drains {
 public:
  void adopt(const Scene& scene) {
    domain_ = scene.domain;
    constexpr int kMostCopies = D == 2 ? 9 : 27;
    copies_.reserve(kMostCopies * std::ranges::count(scene.items, Role::drain, &Item::role));
  }

  // For the step that starts at this time.
  void place(const Scene& scene, double time, float dt) {
    copies_.clear();
    for (const Item& item : scene.items) {
      if (item.role != Role::drain) continue;
      const Shape shape = thickened(item.shape.atTime(time + dt), domain_.dx);
      const Vec<D> travel = (1 / domain_.dx) * (shape.place<D>() - item.shape.atTime(time).place<D>());
      forEachPeriodicCopy<D>(domain_, shape, [&](const Shape& copy) { copies_.push_back({copy, travel}); });
    }
  }

  [[nodiscard]] bool exist() const { return !copies_.empty(); }
  // Positions are in cells.
  [[nodiscard]] Int4 take(Vec4<D> from, Vec4<D> to) const {
    Int4 isTaken{};
    for (const auto& [shape, travel] : copies_) {
      const Vec4<D> path = withoutJumps(to - from) - splat(travel);
      const auto distanceAt = [&](float back) {
        return signedDistance(shape, domain_.dx * (to - back * path)) / domain_.dx;
      };
      const Float4 reach = sqrt(lengthSquared(path));
      if (all(distanceAt(0) > reach + kSpacing)) continue;
      // Wherever the path crosses the outline, a sample is within half a spacing of it.
      const float steps = maxOfLanes(clamp(floor(reach / kSpacing) + 1.0F, 1, 4096));
      for (int k = 0; k <= static_cast<int>(steps); ++k)
        isTaken |= distanceAt(static_cast<float>(k) / steps) <= kSpacing / 2;
    }
    return isTaken;
  }

  // Takes the liquid from the cells whose centres they cover, and returns how much that was, in cells.
  double empty(Grid<D>& fraction, const Grid<D>& volumes) const {
    double taken = 0;
    for (const Copy& drain : copies_) {
      forEachQuadIn(fraction, boundsInCells<D>(drain.shape, domain_.dx, 1), [&, f = fraction.writer()](const Quad& q) {
        const Int4 isTaken =
            q.inside & (signedDistance(drain.shape, domain_.dx * q.position(fraction.offset())) <= 0.0F);
        taken += sumOfLanes(where(isTaken, f[q] * volumes.reader()[q]));
        f.set(q, where(~isTaken, f[q]));
      });
    }
    return taken;
  }

  // Liquid falls into a drain only if that empties whole cells, where the pressure is then zero.
  [[nodiscard]] bool isOneTooThinUnder(const Grid<D>& level) const {
    return std::ranges::any_of(copies_, [&](const Copy& drain) {
      bool isUnderLiquid = false;
      bool hasAir = false;
      forEachQuadIn(level, boundsInCells<D>(drain.shape, domain_.dx, 1), [&, phi = level.reader()](const Quad& q) {
        const Float4 distance = signedDistance(drain.shape, domain_.dx * q.position(level.offset())) / domain_.dx;
        isUnderLiquid |= any(q.inside & (distance < 1.0F) & (phi[q] < 0.0F));
        hasAir |= any(q.inside & (distance < -0.75F));
      });
      return isUnderLiquid && !hasAir;
    });
  }

 private:
  static constexpr float kSpacing = 0.25F;

  struct Copy {
    Shape shape;
    Vec<D> travel;
  };

  [[nodiscard]] Vec4<D> withoutJumps(Vec4<D> path) const {
    return perAxis<D>([&](int axis) {
      const auto period = static_cast<float>(domain_.size<D>()[axis]);
      return domain_.isPeriodic(axis) ? path[axis] - period * floor(path[axis] / period + 0.5F) : path[axis];
    });
  }

  Domain domain_;
  std::vector<Copy> copies_;
};

}  // namespace eddy
