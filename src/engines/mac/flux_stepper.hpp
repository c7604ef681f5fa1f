#pragma once

#include <memory>
#include "core/snapshot.hpp"
#include "engines/sides.hpp"
#include "numerics/flux_advection.hpp"

namespace eddy {

// `advection=flux`: the explicit half of a `TwoStep` for velocity and temperature, and Heun's method for smoke.
class FluxStepper {
 public:
  static constexpr double kGrids = FluxAdvector::kGrids + 6;

  FluxStepper(ThreadPool& pool, const Obstacles& obstacles, const Fluid& fluid);

  // What a step of dt must be split into to be stable.
  int substepsFor(const Velocity<2>& velocity, float dt);
  // The state has been replaced, so the past says nothing of it.
  void forget() { lastDt_ = 0; }
  [[nodiscard]] bool hasPast() const { return lastDt_ > 0; }

  void keepState(Snapshot& snapshot) {
    snapshot.keep(step_, lastDt_);
    for (const auto& trend : trends_) {
      if (trend) snapshot.keep(trend->ahead);
    }
  }

  // Halos must be filled, and are stale afterwards.
  void advect(Fluid& fluid, const Sides& sides, float dt, bool withVelocity);
  // Call once the step is complete.
  void finish(const Fluid& fluid, float dt);

  // Between those two: the share of dt that the other terms act for, and a guess at how each field will end up.
  [[nodiscard]] float share() const { return step_.share(); }
  [[nodiscard]] const Grid<2>& ahead(Site site) const { return trends_[static_cast<std::size_t>(site)]->ahead; }

 private:
  void advectSmoke(Fluid& fluid, const Sides& sides, float dt);

  ThreadPool* pool_;
  const Obstacles* obstacles_;
  FluxAdvector advector_;
  // Of temperature, u and v, in the order of `Site`.
  std::array<std::unique_ptr<Trend>, 3> trends_;
  TwoStep step_;
  float lastDt_ = 0;
  bool isUnderWay_ = false;
};

}  // namespace eddy
