#pragma once

#include <memory>
#include "core/snapshot.hpp"
#include "engines/sides.hpp"
#include "numerics/bdf2.hpp"
#include "numerics/flux_advection.hpp"

namespace eddy {

// `advection=flux`: the explicit half of a `Bdf2` for velocity and temperature, and Heun's method for smoke.
class FluxStepper {
 public:
  static constexpr double kGrids = 9;

  FluxStepper(Workspace<2>& work, const Obstacles<2>& obstacles, const Fluid& fluid);

  // What a step of dt must be split into to be stable.
  int substepsFor(const Velocity<2>& velocity, float dt);
  // The state has been replaced, so the past says nothing of it.
  void forget() { lastDt_ = 0; }
  [[nodiscard]] bool hasPast() const { return lastDt_ > 0; }

  void keepState(Snapshot& snapshot) { snapshot.keep(step_, lastDt_, extrapolated_); }

  // Halos must be filled, and are stale afterwards.
  void advect(Fluid& fluid, const Sides& sides, float dt, bool withVelocity);
  // Call once the step is complete.
  void finish(const Fluid& fluid, float dt);

  // Between those two: the share of dt that the other terms act for, and a guess at how each field will end up.
  [[nodiscard]] float share() const { return step_.factor(); }
  [[nodiscard]] const Grid<2>& ahead(Site site) const {
    return site == Site::centre ? extrapolated_.temperature : extrapolated_.velocity[axisOf(site)];
  }

 private:
  ThreadPool* pool_;
  Workspace<2>* work_;
  const Obstacles<2>* obstacles_;
  Fluid start_;
  Fluid extrapolated_;
  Bdf2 step_;
  float lastDt_ = 0;
  bool isUnderWay_ = false;
};

}  // namespace eddy
