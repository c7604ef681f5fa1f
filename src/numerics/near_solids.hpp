// Sampling and moving beside solids, one point at a time, where the four-lane kernels would read or step through
// them. Points are in cells.
#pragma once

#include <array>
#include <optional>

#include "numerics/interpolation.hpp"
#include "numerics/obstacles.hpp"

namespace eddy {

// The four samples around a point. Each loses as much of its weight as a solid hides of it, and the rest share that.
struct Blend {
  std::array<int, 4> i;
  std::array<int, 4> j;
  std::array<float, 4> weight;

  [[nodiscard]] float of(const Grid<2>& grid) const;
  // The value, held within the samples that count.
  [[nodiscard]] float limit(float value, const Grid<2>& grid) const;
};

struct Path {
  Vec2 end;
  // One, unless a smooth outline has stopped it: then about the share of its way that it went.
  float share;
};

class NearSolids {
 public:
  explicit NearSolids(const Obstacles& obstacles) : obstacles_(&obstacles), confine_(obstacles.domain) {}

  [[nodiscard]] Blend blendAt(Site site, Vec2 point) const;
  // How far the flow moves a point, by the midpoint rule.
  [[nodiscard]] Vec2 displacement(const Velocity<2>& velocity, Vec2 point, float cellsPerSpeed) const;

  // Where the flow takes the fluid at a sample, by the midpoint rule or else by Euler's.
  [[nodiscard]] Path follow(const Velocity<2>& velocity, Site site, int i, int j, float cellsPerSpeed,
                            bool midpoint) const;
  // The component of a solid's velocity that lives at a face's site, for a point on its outline.
  [[nodiscard]] float motionAt(Site site, Vec2 point) const;

  // Goes as far along a displacement as it can without entering a solid cell, and slides along any that it meets.
  [[nodiscard]] Vec2 walk(Vec2 from, Vec2 displacement) const;
  // The same for a particle, which can go right up to a smooth outline.
  [[nodiscard]] Vec2 slide(Vec2 from, Vec2 displacement) const;
  // The point if it is in the open, else a place close by that is; nothing if it is buried deep.
  [[nodiscard]] std::optional<Vec2> escape(Vec2 point) const;

  // Whether anything within this many cells of a point may be solid.
  [[nodiscard]] bool isWithin(float reach, Vec2 point) const { return at(obstacles_->clearance, point) < reach + 2; }

 private:
  [[nodiscard]] Vec2 confined(Vec2 point) const;
  [[nodiscard]] float sayOf(Site site, int i, int j) const;
  [[nodiscard]] Vec2 flowAt(const Velocity<2>& velocity, Vec2 point) const;
  [[nodiscard]] Vec2 startOf(Site site, int i, int j) const;
  [[nodiscard]] std::optional<Vec2> pushOut(Vec2 point) const;
  template <class Step>
  Vec2 inSmallSteps(Vec2 from, Vec2 displacement, const Step& step) const;
  [[nodiscard]] Vec2 avoidCells(Vec2 from, Vec2 step, float blockingKind) const;

  static float at(const Grid<2>& grid, Vec2 point) {
    return grid(static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y)));
  }

  const Obstacles* obstacles_;
  Confiner<2> confine_;
};

}  // namespace eddy
