// Carries fields along a flow: dq/dt + u . grad q = 0.
#pragma once

#include <cstdint>

#include "core/thread_pool.hpp"
#include "numerics/halo.hpp"
#include "numerics/interpolation.hpp"

namespace eddy {

enum class AdvectionScheme : std::uint8_t { semiLagrangian, macCormack };

struct AdvectionMethod {
  AdvectionScheme scheme = AdvectionScheme::macCormack;
  Interpolation interpolation = Interpolation::linear;
};

// Trace once for a site, then carry any number of fields that live there. Halos must be filled beforehand, and are
// stale afterwards.
class Advector {
 public:
  Advector(ThreadPool& pool, const Domain& domain);

  void trace(const Velocity& velocity, Site site, float dt, AdvectionMethod method);
  void carry(Grid& field);
  // Carries the velocity along itself.
  void carryVelocity(Velocity& velocity, float dt, AdvectionMethod method);

 private:
  struct Positions {
    Grid x;
    Grid y;
  };

  void carryInto(const Grid& field, Grid& result);
  template <Interpolation kKind>
  void carryWith(const Grid& field, Grid& result);

  ThreadPool* pool_;
  Domain domain_;
  AdvectionMethod method_;
  // Where the fluid at each sample was a step ago, and where it will be a step on.
  Positions departure_;
  Positions arrival_;
  Grid predicted_;
  Grid carried_;
  // The new u, held back while the old one is still needed to trace v.
  Grid carriedU_;
};

}  // namespace eddy
