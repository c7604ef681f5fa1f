// Carries fields along a flow: dq/dt + u . grad q = 0.
#pragma once

#include <cstdint>
#include <vector>

#include "core/thread_pool.hpp"
#include "numerics/halo.hpp"
#include "numerics/near_solids.hpp"

namespace eddy {

// The last three trace nothing: see `transfer.hpp` for particles, and `flux_advection.hpp`.
enum class AdvectionScheme : std::uint8_t { semiLagrangian, macCormack, forward, flip, apic, flux };
enum class Backtrace : std::uint8_t { midpoint, euler };

struct AdvectionMethod {
  AdvectionScheme scheme = AdvectionScheme::macCormack;
  Interpolation interpolation = Interpolation::linear;
  Backtrace backtrace = Backtrace::midpoint;
};

// How one cell's new value is found. Positions are in cells.
struct Backtrack {
  struct Sample {
    int i;
    int j;
    float weight;
    float value;
  };
  Vec2 midpoint;
  Vec2 departure;
  // For a limited cubic, the weights are those before its limiter.
  std::vector<Sample> stencil;
};

// Trace once for a site, then carry any number of fields that live there. Halos must be filled beforehand, and are
// stale afterwards. Each four-lane pass is followed by one that redoes the samples near a solid.
class Advector {
 public:
  static constexpr double kGrids = 10;

  Advector(ThreadPool& pool, const Obstacles& obstacles);

  // The first trace does this too, but a step must not allocate.
  void allocate();

  void trace(const Velocity& velocity, Site site, float dt, AdvectionMethod method);
  void carry(Grid& field);
  // Carries the velocity along itself.
  void carryVelocity(Velocity& velocity, float dt, AdvectionMethod method);

  // For a cell of a field at the centres.
  Backtrack explain(const Velocity& velocity, const Grid& field, int i, int j, float dt, AdvectionMethod method);

 private:
  struct Positions {
    Grid x;
    Grid y;

    [[nodiscard]] Vec2 at(int i, int j) const { return {x(i, j), y(i, j)}; }
    void set(int i, int j, Vec2 position) {
      x(i, j) = position.x;
      y(i, j) = position.y;
    }
  };

  void retraceNearSolids(const Velocity& velocity, float cellsPerSpeed);
  template <class Visit>
  void forEachNearSolid(const Visit& visit);
  void brakeAtOutlines(Grid& faces);
  void carryInto(const Grid& field, Grid& result);
  template <Interpolation kKind>
  void gather(const Grid& field, Grid& result);
  void scatter(const Grid& field, Grid& result);

  ThreadPool* pool_;
  const Obstacles* obstacles_;
  NearSolids near_;
  AdvectionMethod method_;
  // Where the fluid at each sample was a step ago, and where it will be a step on.
  Positions departure_;
  Positions arrival_;
  // Zero, except at the samples whose paths come near a solid: there, the share of the way back that was open.
  Grid isNear_;
  Grid predicted_;
  // The range of the samples that each prediction was drawn from.
  Grid lowest_;
  Grid highest_;
  Grid carried_;
  // The new u, held back while the old one is still needed to trace v.
  Grid carriedU_;
};

}  // namespace eddy
