#pragma once

#include "core/workspace.hpp"
#include "numerics/obstacles.hpp"

namespace eddy {

// Of (|u| + |v| + |w|) dt / dx. Beyond it, extrapolated BDF2 amplifies waves about four cells long.
constexpr float kFluxCflLimit = 0.45F;

// From the upwind one of the middle two of four samples, to the face between them. It is of third order where they are
// smooth. The backward and forward differences limit it, so the value is never outside the middle two (Koren 1993).
inline Float4 limitedRise(Int4 isForward, Float4 a, Float4 b, Float4 c, Float4 d) {
  const Float4 upwind = isForward ? b : c;
  const Float4 backward = upwind - (isForward ? a : d);
  const Float4 forward = (isForward ? c : b) - upwind;
  const Float4 slope = (backward + 2.0F * forward) * (1.0F / 6);
  return clamp(slope, min(max(backward, forward), Float4{}), max(min(backward, forward), Float4{}));
}

// In a gap narrower than the stencil, advection can make energy as fast as the fluid crosses a cell. This takes as much
// away, as a loss of head:  du/dt = -|w| w / dx,  where w is the velocity past the solids.
template <int D>
void brakeInGaps(ThreadPool& pool, const Obstacles<D>& obstacles, float dt, Velocity<D>& velocity);

// Fluid that an open side takes in starts from rest, so its fluxes there must carry no momentum, or an eddy that
// reaches the side would feed itself. With ghosts g, QUICK reads (5 g + 3 u) / 8 there, which is zero at g = -0.6 u.
template <int D>
void stillBeyondOpenSides(Velocity<D>& velocity, const Domain& domain);

// dq/dt + div(u q) = 0 on a staggered grid. What leaves one control volume enters the next, so q is conserved.
template <int D>
class FluxAdvector {
 public:
  FluxAdvector(Workspace<D>& work, const Obstacles<D>& obstacles, const Velocity<D>& velocity);

  // The largest sum, in any cell, of the speeds along its axes.
  [[nodiscard]] float fastest() const;
  // to = from + inertia (carried - from) - dt div(u carried), where `to` may be `from`. The halo of `carried` must be
  // filled. Velocities are read on faces by QUICK (Leonard 1979), and scalars by Koren's limiter (1993).
  void advance(const Grid<D>& carried, const Grid<D>& from, float inertia, float dt, Grid<D>& to) const;
  // Where a solid has just moved, the flow has not yet been projected round it. This adds dt q div u there, so that an
  // even scalar stays even, and returns the sum that it added.
  double offsetDivergence(const Grid<D>& carried, float dt, Grid<D>& to) const;

 private:
  Workspace<D>* work_;
  const Obstacles<D>* obstacles_;
  // Through each face, by fluid and solid together.
  Lease<Velocity<D>, D> flow_;
};

}  // namespace eddy
