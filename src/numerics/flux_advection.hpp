#pragma once

#include "numerics/obstacles.hpp"
#include "numerics/two_step.hpp"

namespace eddy {

// dq/dt + div(u q) = 0 on a staggered grid. What leaves one control volume enters the next, so q is conserved.
class FluxAdvector {
 public:
  static constexpr double kGrids = 3;
  // Of (|u| + |v|) dt / dx. Beyond it, the two-step method amplifies waves about four cells long.
  static constexpr float kCflLimit = 0.45F;

  FluxAdvector(ThreadPool& pool, const Obstacles& obstacles);

  // Takes the flow that does the carrying.
  void setFlow(const Grid<2>& u, const Grid<2>& v);
  // The same, and returns the largest |u| + |v| in any cell.
  float fastestIn(const Velocity<2>& velocity);

  // to = from + inertia (carried - from) - dt div(u carried), where `to` may be `from`. The halo of `carried` must be
  // filled. Velocities are read on faces by QUICK (Leonard 1979), and scalars by Koren's limiter (1993).
  void advance(const Grid<2>& carried, const Grid<2>& from, float inertia, float dt, Grid<2>& to) const;

  // For the first half of Heun's method.
  Grid<2>& scratch() { return scratch_; }

 private:
  void advanceFaces(const Grid<2>& carried, const Grid<2>& from, float inertia, float dt, Grid<2>& to) const;

  ThreadPool* pool_;
  const Obstacles* obstacles_;
  // Through each face, by fluid and solid together.
  Velocity<2> flow_;
  Grid<2> scratch_;
};

}  // namespace eddy
