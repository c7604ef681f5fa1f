#pragma once

#include <array>

#include "engines/volcano/swarm.hpp"
#include "engines/volcano/terrain.hpp"
#include "engines/volcano/volcano_settings.hpp"
#include "numerics/poisson_solver.hpp"

namespace eddy {

// Incompressible air in a cube over the ground, on a staggered grid: a cell holds the velocity across its low x, y and
// z faces. The terrain is solid. The outermost cells are the open sky, with zero pressure and the wind's velocity.
class Air {
 public:
  static constexpr int kCubes = 17;

  Air(ThreadPool& pool, int n, float width, Vec2 wind);

  void advect(float dt);
  // Smoke that is still hot lifts the air that it is in.
  void addForces(const Swarm& smoke, const VolcanoSettings& settings, Vec2 wind);
  SolveReport project(const Terrain& terrain, const VolcanoSettings& settings);

  // Points and velocities are in the scene's units.
  [[nodiscard, gnu::always_inline]] Vec4x3 velocityAt(Vec4x3 points) const {
    return velocityInCells((1 / dx_) * points);
  }
  // Fills `divergence` with div u dt, and returns the largest magnitude.
  float computeDivergence(float dt);

  std::array<Cube, 3> velocity;
  Cube pressure;
  Cube divergence;

 private:
  [[nodiscard, gnu::always_inline]] Vec4x3 velocityInCells(Vec4x3 at) const {
    const Vec4x3 centred = at - splat3(0.5F, 0.5F, 0.5F);
    return {velocity[0].at({at.x, centred.y, centred.z}), velocity[1].at({centred.x, at.y, centred.z}),
            velocity[2].at({centred.x, centred.y, at.z})};
  }
  [[nodiscard]] Int4 isSky(Vec4x3 cell) const;
  void gatherHeat(const Swarm& smoke);
  void findConfinement();
  void subtractGradient(const Cube& potential, float factor);
  int solve(float tolerance, int iterations);

  ThreadPool* pool_;
  int n_;
  float dx_;
  // In memory, to the next cell along each axis.
  std::array<int, 3> stride_;
  // One in a cell that is not solid, and in one that is neither solid nor sky.
  Cube isOpen_;
  Cube isSolved_;
  Cube heat_;
  Cube crowd_;
  // The carried velocity, and then the confinement's force.
  std::array<Cube, 3> next_;
  std::array<Cube, 3> vorticity_;
  Cube correction_;
  Cube direction_;
};

}  // namespace eddy
