#pragma once

#include <memory>
#include <vector>

#include "scene/scene.hpp"

namespace eddy {

// In cells. A diagonal's thickness seals a wall of cut faces, at any angle.
constexpr float kThinnestSolid = 1.42F;

// A solid's velocity at the centre of its shape, and its spin in radians per unit time.
struct RigidMotion {
  Vec2 velocity;
  float spin = 0;

  // At this offset from the centre.
  [[nodiscard]] Vec2 at(Vec2 arm) const { return velocity + spin * quarterTurn(arm); }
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
