#pragma once

#include "core/geometry.hpp"
#include "core/grid.hpp"
#include "core/thread_pool.hpp"

namespace eddy {

// A solid's velocity at the centre of its shape, and its spin in radians per unit time.
struct RigidMotion {
  Vec2 velocity;
  float spin = 0;
};

// Solids as the grid sees them. Describe them between `begin` and `finish`; the grids exist only after that.
class Obstacles {
 public:
  // What `kind` holds. A smooth solid owns the cells whose centres it covers.
  static constexpr float kSmooth = 1;
  static constexpr float kVoxel = 2;
  // Signed distances are known this many cells from an outline, and are cut off beyond.
  static constexpr float kBand = 4;
  static constexpr double kGrids = 9;

  explicit Obstacles(const Domain& domain) : domain(domain) {}

  void begin();
  void addShape(ThreadPool& pool, const Shape& shape, RigidMotion rigid, bool asVoxels);
  void addCells(int j, int first, int count);
  void finish(ThreadPool& pool);
  void removeAll() { any_ = false; }

  [[nodiscard]] bool any() const { return any_; }
  [[nodiscard]] bool isSolid(int i, int j) const { return any_ && kind(i, j) != 0; }

  // The share of a cell that is fluid, and of each face round it that is open.
  [[nodiscard]] float volumeOf(int i, int j) const;
  [[nodiscard]] float opening(int i, int j, Side side) const {
    if (!any_) return 1;
    return isVertical(side) ? open[kX](i + (side == kRight ? 1 : 0), j) : open[kY](i, j + (side == kTop ? 1 : 0));
  }
  [[nodiscard]] bool coversCorner(int i, int j) const { return any_ && cornerDistance_(i, j) <= 0; }

  // Within solids the fluid moves with them, and holds no smoke.
  void impose(ThreadPool& pool, Velocity<2>& velocity) const;
  void clearInside(ThreadPool& pool, Grid<2>& cells) const;
  // Spares a cell whose centre is covered if some of it is open.
  void clearShutCells(ThreadPool& pool, Grid<2>& cells) const;

  Domain domain;
  Grid<2> kind;
  // The fraction of each face that fluid can cross (Batty, Bertails and Bridson 2007).
  Velocity<2> open;
  // The solids' own velocity on the faces in and beside them: on a cut face, at the middle of its closed part.
  Velocity<2> motion;
  // From each centre, in cells: to the outline of a smooth solid, and in king's moves to the nearest solid cell.
  Grid<2> distance;
  Grid<2> clearance;
  // For the cells in and beside a shape: how many shapes were added before it. Elsewhere -1.
  Grid<2> owner;

 private:
  void addCopy(ThreadPool& pool, const Shape& shape, RigidMotion rigid, bool asVoxels);
  void findOpenFractions(ThreadPool& pool);
  void findClearance();

  Grid<2> cornerDistance_;
  bool any_ = false;
  int shapes_ = 0;
};

}  // namespace eddy
