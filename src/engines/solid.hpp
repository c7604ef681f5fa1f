#pragma once

#include <memory>
#include <vector>

#include "scene/scene.hpp"

namespace eddy {

// In cells. A diagonal's thickness seals a wall of cut faces, at any angle.
constexpr float kThinnestSolid = 1.42F;

// A solid's velocity at the centre of its shape, and its spin in radians per unit time.
template <int D>
struct RigidMotion {
  Vec<D> velocity;
  // In 2D it is about z alone.
  Vec3 spin;

  // At this offset from the centre.
  [[nodiscard]] Vec<D> at(Vec<D> arm) const {
    if constexpr (D == 2)
      return velocity + spin.z * quarterTurn(arm);
    else
      return velocity + cross(spin, arm);
  }
};

// A solid item or a tap, as it now is.
template <int D>
struct Solid {
  const Item* item;
  // Shared, since `shape` points into them.
  std::shared_ptr<const std::vector<LineSegment>> ribs;
  Shape shape{};
  RigidMotion<D> motion{};
  Vec<D> dragged{};

  [[nodiscard]] bool isTap() const { return item->role == Role::tap; }
  [[nodiscard]] bool isFree() const { return item->freedom.has_value(); }
};

}  // namespace eddy
