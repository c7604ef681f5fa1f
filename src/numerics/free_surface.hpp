#pragma once

#include "core/workspace.hpp"
#include "numerics/obstacles.hpp"
#include "numerics/particles.hpp"

namespace eddy {

// Where a liquid ends. The particles decide that, but counting them is noisy, and a noisy surface never comes to
// rest. So the surface is a level set that the flow carries, that is kept close to the particles' surface,
// and that is relaxed towards it in proportion to the speed.
class FreeSurface {
 public:
  static constexpr float kFarthest = 3;

  FreeSurface(Workspace<2>& work, const Obstacles<2>& obstacles);

  // About the signed distance from each centre to the surface, in cells; negative in the liquid.
  Grid<2> level;
  // The particles' volume around each centre, as a fraction of a cell.
  Grid<2> fill;

  // Call after the obstacles have changed.
  void findCapacity();
  // How much of the quarter cell around a point is not solid.
  [[nodiscard]] float openFractionAt(Vec2 point) const;

  // The velocity's halo must be filled. See `ParticleMover` for the drift.
  void carry(const Velocity<2>& velocity, float dt, Vec2 drift);
  // With `keepsThreads`, a thread thinner than a cell stays liquid, and does not turn to spray.
  void followParticles(const Velocity<2>& velocity, float dt, bool keepsThreads);
  // The rule of Harlow and Welch, and of Foster and Metaxas: a cell with a particle in it is liquid.
  void labelCells(const Particles& particles);

  // How far each cell is from holding what it should. Next to the air only too much counts.
  void computeCrowding(Grid<2>& crowding) const;
  // The fraction of each cell that liquid occupies.
  void computeOccupancy(Grid<2>& occupancy) const;
  // In cells. Deep liquid counts as full, so particles that bunch there lose area. The level is too coarse for jets,
  // films and spray, so near the air the particles' own volume counts.
  [[nodiscard]] double area() const;

 private:
  template <class Value>
  void replaceLevel(const Value& value);
  void redistance(bool wholeCells);

  Workspace<2>* work_;
  const Obstacles<2>* obstacles_;
  // What `fill` would be if all the open space were full.
  Grid<2> capacity_;
};

}  // namespace eddy
