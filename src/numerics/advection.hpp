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

  void trace(const Velocity<2>& velocity, Site site, float dt, AdvectionMethod method);
  void carry(Grid<2>& field);
  // Carries the velocity along itself.
  void carryVelocity(Velocity<2>& velocity, float dt, AdvectionMethod method);

  // For a cell of a field at the centres.
  Backtrack explain(const Velocity<2>& velocity, const Grid<2>& field, int i, int j, float dt, AdvectionMethod method);

 private:
  struct Positions {
    Grid<2> x;
    Grid<2> y;

    [[nodiscard]] Vec2 at(int i, int j) const { return {x(i, j), y(i, j)}; }
    void set(int i, int j, Vec2 position) {
      x(i, j) = position.x;
      y(i, j) = position.y;
    }
  };

  void retraceNearSolids(const Velocity<2>& velocity, float cellsPerSpeed);
  template <class Visit>
  void forEachNearSolid(const Visit& visit);
  void brakeAtOutlines(Grid<2>& faces);
  void carryInto(const Grid<2>& field, Grid<2>& result);
  template <Interpolation kKind>
  void gather(const Grid<2>& field, Grid<2>& result);
  void scatter(const Grid<2>& field, Grid<2>& result);

  ThreadPool* pool_;
  const Obstacles* obstacles_;
  NearSolids near_;
  AdvectionMethod method_;
  // Where the fluid at each sample was a step ago, and where it will be a step on.
  Positions departure_;
  Positions arrival_;
  // Zero, except at the samples whose paths come near a solid: there, the share of the way back that was open.
  Grid<2> isNear_;
  Grid<2> predicted_;
  // The range of the samples that each prediction was drawn from.
  Grid<2> lowest_;
  Grid<2> highest_;
  Grid<2> carried_;
  // The new u, held back while the old one is still needed to trace v.
  Grid<2> carriedU_;
};

}  // namespace eddy
