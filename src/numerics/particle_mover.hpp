#pragma once

#include "numerics/near_solids.hpp"

namespace eddy {

// Moves particles with a flow by the midpoint rule, four at a time, and keeps them out of solids.
class ParticleMover {
 public:
  ParticleMover(const Velocity<2>& velocity, const Obstacles& obstacles, float cellsPerSpeed)
      : velocity_(&velocity),
        near_(obstacles),
        hasSolids_(obstacles.any()),
        velocityAt_(obstacles.domain, velocity),
        confine_(obstacles.domain),
        size_{static_cast<float>(obstacles.domain.nx), static_cast<float>(obstacles.domain.ny)},
        cellsPerSpeed_(cellsPerSpeed) {}

  // Positions are in cells. Returns the lanes that have left the domain, or that a moving solid has buried.
  [[gnu::always_inline]] Int4 advance(Vec4x2& position) const {
    const Vec4x2 start = position;
    const Vec4x2 firstGuess = cellsPerSpeed_ * velocityAt_(start);
    const Vec4x2 step = cellsPerSpeed_ * velocityAt_(start + 0.5F * firstGuess);
    position = confine_(start + step);
    Int4 isLost{};
    const Float4 reach = max(max(abs(firstGuess.x), abs(firstGuess.y)), max(abs(step.x), abs(step.y)));
    for (int lane = 0; hasSolids_ && lane < kLanes; ++lane) {
      const Vec2 from{start.x[lane], start.y[lane]};
      if (!near_.isWithin(reach[lane], from)) continue;
      const std::optional<Vec2> open = near_.escape(from);
      const Vec2 end = open ? near_.slide(*open, near_.displacement(*velocity_, *open, cellsPerSpeed_)) : from;
      position.x[lane] = end.x;
      position.y[lane] = end.y;
      isLost[lane] = open ? 0 : -1;
    }
    return isLost | isOutside(position);
  }

  // The same for particles that fly at their own velocity, and lose the part of it that a wall or a solid stops.
  Int4 fly(Vec4x2& position, Vec4x2& velocity) const {
    const Vec4x2 start = position;
    const Vec4x2 step = cellsPerSpeed_ * velocity;
    position = confine_(start + step);
    Int4 isLost{};
    for (int lane = 0; hasSolids_ && lane < kLanes; ++lane) {
      const std::optional<Vec2> open = near_.escape({start.x[lane], start.y[lane]});
      const Vec2 end = open ? near_.slide(*open, {step.x[lane], step.y[lane]}) : Vec2();
      position.x[lane] = end.x;
      position.y[lane] = end.y;
      isLost[lane] = open ? 0 : -1;
    }
    // A jump across a periodic side, or out of a solid, is longer than the step, and is not a velocity.
    const Vec4x2 moved = position - start;
    velocity = select(lengthSquared(moved) < 0.999F * lengthSquared(step), (1 / cellsPerSpeed_) * moved, velocity);
    return isLost | isOutside(position);
  }

 private:
  [[nodiscard]] Int4 isOutside(Vec4x2 at) const {
    return (at.x < 0.0F) | (at.x > size_.x) | (at.y < 0.0F) | (at.y > size_.y);
  }

  const Velocity<2>* velocity_;
  NearSolids near_;
  bool hasSolids_;
  VelocitySampler<2> velocityAt_;
  Confiner<2> confine_;
  Vec2 size_;
  float cellsPerSpeed_;
};

}  // namespace eddy
