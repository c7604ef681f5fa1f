// Carries fields along a flow by tracing it: dq/dt + u . grad q = 0.
#pragma once

#include <cstdint>
#include <optional>

#include "core/workspace.hpp"
#include "numerics/near_solids.hpp"
#include "numerics/reach.hpp"

namespace eddy {

// The last three trace nothing: see `transfer.hpp` for particles, and `flux_advection.hpp`.
enum class AdvectionScheme : std::uint8_t { semiLagrangian, macCormack, forward, flip, apic, flux };

struct AdvectionMethod {
  AdvectionScheme scheme = AdvectionScheme::macCormack;
  Interpolation interpolation = Interpolation::linear;
  Backtrace backtrace = Backtrace::midpoint;
};

// In place of a site: trace the centres alone, and let each face take the mean of the two paths beside it.
constexpr std::optional<Site> kEverySite;

// The paths through the samples at one site, traced once to carry any number of fields that live there. Halos must be
// filled beforehand, and are stale afterwards. Each four-lane pass is followed by one that redoes the samples near a
// solid.
template <int D>
class Advector {
 public:
  // Two ends of each path and its open fraction; a prediction and its upper bound; and a new velocity.
  static constexpr int kWorkGrids = 2 * D + 1 + 2 + D;
  // With shared paths, the old velocity can go a component at a time.
  static constexpr int kSharedWorkGrids = kWorkGrids - (D - 1);

  // Whether to trace for `kEverySite`. Beside a solid, each sample needs a path of its own.
  static bool sharesPaths(const Obstacles<D>& obstacles, const Velocity<D>& velocity, AdvectionMethod method) {
    return method.backtrace == Backtrace::shared && method.scheme != AdvectionScheme::forward &&
           velocity.isStaggered() && !obstacles.any();
  }

  // If a reach is given, nothing but zeros may arrive outside it, and no path is traced there.
  Advector(Workspace<D>& work, const Obstacles<D>& obstacles, const Velocity<D>& velocity, std::optional<Site> site,
           float dt, AdvectionMethod method, const Reach<D>* within = nullptr);

  void carry(Grid<D>& field);
  // The same, with another interpolation and another reach than the paths were traced with.
  void carry(Grid<D>& field, Interpolation interpolation, const Reach<D>* within);
  // Carries a velocity along itself.
  static void carryVelocity(Workspace<D>& work, const Obstacles<D>& obstacles, Velocity<D>& velocity, float dt,
                            AdvectionMethod method);

  // In cells.
  [[nodiscard]] Vec<D> departureOf(Index<D> sample) const { return pointAt(departure_, sample); }
  [[nodiscard]] bool isNearSolid(Index<D> sample) const {
    return obstacles_->hasBarriers() && openFraction_[sample] != 0;
  }

 private:
  static Vec<D> pointAt(const VectorField<D>& points, Index<D> sample) {
    return perAxis<D>([&](int axis) { return points[axis][sample]; });
  }

  template <class Body>
  void forEachRow(const Grid<D>& shape, const Body& body) const;
  template <class Body>
  void forEachStrip(const Grid<D>& shape, const Body& body) const;
  template <class Kernel>
  void forEachTraced(const Grid<D>& shape, const Kernel& kernel) const;
  void retraceNearSolids(const Velocity<D>& velocity, float cellsPerSpeed);
  template <class Visit>
  void forEachNearSolid(const Visit& visit);
  void carryInto(const Grid<D>& field, Grid<D>& result);
  template <Interpolation kKind>
  void gather(const Grid<D>& field, Grid<D>& result);
  void scatter(const Grid<D>& field, Grid<D>& result);

  Workspace<D>* work_;
  const Obstacles<D>* obstacles_;
  NearSolids<D> near_;
  AdvectionMethod method_;
  const Reach<D>* within_;
  bool isShared_;
  // Where the fluid at each sample was a step ago, and where it will be a step on. Shared paths hold half the way to
  // each instead, which has no jump at a periodic side.
  Lease<VectorField<D>, D> departure_;
  Lease<VectorField<D>, D> arrival_;
  // For a path that comes near a solid, the fraction of the way back that was open. Zero for all others.
  Lease<Grid<D>, D> openFraction_;
};

}  // namespace eddy
