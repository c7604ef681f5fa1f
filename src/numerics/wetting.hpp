#pragma once

#include <optional>
#include <vector>

#include "core/workspace.hpp"
#include "numerics/obstacles.hpp"

namespace eddy {

// In degrees. The grid cannot hold a thinner wedge of either fluid.
constexpr float kFlattestContact = 15;

// Carries the interface on into walls and solids, as a straight line at the angle that it should meet them at. If it
// meets them at another, it then has a kink there, which tension pulls straight (Afkhami and Bussmann 2008).
class Wetting {
 public:
  Wetting(Workspace<2>& work, const Obstacles<2>& obstacles) : work_(&work), obstacles_(&obstacles) {}

  // In radians, through the liquid: on walls and painted cells, and on each solid by its number. With none, the
  // interface is carried on level instead, across `down`.
  std::optional<float> angle;
  std::vector<float> anglesOfSolids;
  Vec2 down;

  // Call after the obstacles have changed.
  void followSolids();
  // Both need the fractions' halo filled. The first leaves it stale.
  void fillSolids(Grid<2>& fraction) const;
  void fillWalls(Grid<2>& fraction) const;

 private:
  [[nodiscard]] Float4 ghostsAt(const Grid<2>& fraction, Vec4x2 points, Vec4x2 outwards, Float4 reach,
                                Float4 lean) const;

  Workspace<2>* work_;
  const Obstacles<2>* obstacles_;
  // As the obstacles' own, but to voxels as well.
  Grid<2> distance_;
};

}  // namespace eddy
