#include "engines/mac/flux_stepper.hpp"

#include <algorithm>
#include <utility>

#include "core/errors.hpp"
#include "numerics/fields.hpp"

namespace eddy {

namespace {

constexpr float kMostFluxSubsteps = 1000;
// The two-step method is unstable if a step is much more than twice as long as the last.
constexpr float kLargestRatio = 2.01F;

// In the order of `Site`.
template <class AnyFluid>
auto trendedFields(AnyFluid& fluid) {
  return std::array{&fluid.temperature, &fluid.velocity[kX], &fluid.velocity[kY]};
}

}  // namespace

FluxStepper::FluxStepper(Workspace<2>& work, const Obstacles<2>& obstacles, const Fluid& fluid)
    : pool_(&work.pool),
      work_(&work),
      obstacles_(&obstacles),
      start_(fluid.domain, true, false, !fluid.temperature.empty()),
      extrapolated_(start_) {}

int FluxStepper::substepsFor(const Velocity<2>& velocity, float dt) {
  const float parts =
      std::ceil(FluxAdvector(*work_, *obstacles_, velocity).fastest() * dt / obstacles_->domain.dx / kFluxCflLimit);
  if (parts > kMostFluxSubsteps)
    throw RunError("The flow is too fast for the flux form, which would split a step into over 1000 parts. Lower dt.");
  return parts > 1 ? static_cast<int>(parts) : 1;
}

void FluxStepper::advect(Fluid& fluid, const Sides& sides, float dt, bool withVelocity) {
  step_ = {dt <= kLargestRatio * lastDt_ ? dt / lastDt_ : 0};
  isUnderWay_ = true;
  const std::array fields = trendedFields(fluid);
  const std::array edges{&sides.forTemperature(), &sides.forU(), &sides.forV()};
  for (std::size_t k = 0; k < fields.size(); ++k) {
    if (fields[k]->empty()) continue;
    step_.extrapolate(*pool_, *fields[k], *trendedFields(start_)[k], *trendedFields(extrapolated_)[k]);
    fillHalo(*trendedFields(extrapolated_)[k], *edges[k]);
  }
  const FluxAdvector later(*work_, *obstacles_, extrapolated_.velocity);
  // Each half is a step of Euler's, so the mean of the two makes no new extreme.
  if (sides.bringSmoke() || maxAbs(*pool_, fluid.smoke[0]) != 0) {
    const FluxAdvector now(*work_, *obstacles_, fluid.velocity);
    Lease halfway = work_->lease();
    for (std::size_t channel = 0; channel < fluid.smoke.size(); ++channel) {
      Grid<2>& smoke = fluid.smoke[channel];
      now.advance(smoke, smoke, 0, dt, halfway);
      sides.apply(halfway, channel);
      later.advance(halfway, smoke, 0.5F, dt / 2, smoke);
    }
  }
  for (std::size_t k = 0; k < (withVelocity ? fields.size() : 1); ++k) {
    if (!fields[k]->empty())
      later.advance(*trendedFields(extrapolated_)[k], *fields[k], step_.inertia(), step_.factor() * dt, *fields[k]);
  }
}

void FluxStepper::finish(const Fluid& fluid, float dt) {
  for (std::size_t k = 0; k < 3; ++k) {
    if (!trendedFields(fluid)[k]->empty())
      recordChange(*pool_, *trendedFields(fluid)[k], *trendedFields(start_)[k], *trendedFields(extrapolated_)[k]);
  }
  // It may have been switched on in the middle of this step.
  lastDt_ = std::exchange(isUnderWay_, false) ? dt : 0;
}

}  // namespace eddy
