#pragma once

#include <memory>
#include <vector>

#include "scene/scene.hpp"

namespace eddy {

// A solid's velocity at the centre of its shape, and its spin in radians per unit time.
struct RigidMotion {
  Vec2 velocity;
  float spin = 0;

  // At this offset from the centre.
  [[nodiscard]] Vec2 at(Vec2 arm) const { return velocity + spin * Vec2{-arm.y, arm.x}; }
};

// A solid item or a tap, as it now is.
struct Solid {
  const Item* item;
  // Shared, since `shape` points into them.
  std::shared_ptr<const std::vector<LineSegment>> ribs;
  Shape shape{};
  RigidMotion motion{};
  Vec2 dragged{};

  [[nodiscard]] bool isTap() const { return item->role == Role::tap; }
  [[nodiscard]] bool isFree() const { return item->freedom.has_value(); }
};

}  // namespace eddy
