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

FluxStepper::FluxStepper(ThreadPool& pool, const Obstacles& obstacles, const Fluid& fluid)
    : pool_(&pool), obstacles_(&obstacles), advector_(pool, obstacles) {
  std::ranges::transform(trendedFields(fluid), trends_.begin(), [](const Grid<2>* field) {
    return field->empty() ? nullptr : std::make_unique<Trend>(*field);
  });
}

int FluxStepper::substepsFor(const Velocity<2>& velocity, float dt) {
  const float parts = std::ceil(advector_.fastestIn(velocity) * dt / obstacles_->domain.dx / FluxAdvector::kCflLimit);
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
    if (!trends_[k]) continue;
    trends_[k]->begin(*pool_, *fields[k], step_);
    fillHalo(trends_[k]->ahead, *edges[k]);
  }
  advectSmoke(fluid, sides, dt);
  for (std::size_t k = 0; k < (withVelocity ? fields.size() : 1); ++k) {
    if (trends_[k]) advector_.advance(trends_[k]->ahead, *fields[k], step_.inertia(), step_.share() * dt, *fields[k]);
  }
}

// Each half is a step of Euler's, so the mean of the two makes no new extreme. It leaves the flow set to `ahead`.
void FluxStepper::advectSmoke(Fluid& fluid, const Sides& sides, float dt) {
  const auto useAhead = [&] { advector_.setFlow(ahead(Site::xFace), ahead(Site::yFace)); };
  if (!sides.bringSmoke() && maxAbs(*pool_, fluid.smoke[0]) == 0) return useAhead();
  Grid<2>& halfway = advector_.scratch();
  for (std::size_t channel = 0; channel < fluid.smoke.size(); ++channel) {
    Grid<2>& smoke = fluid.smoke[channel];
    advector_.setFlow(fluid.velocity[kX], fluid.velocity[kY]);
    advector_.advance(smoke, smoke, 0, dt, halfway);
    sides.apply(halfway, channel);
    useAhead();
    advector_.advance(halfway, smoke, 0.5F, dt / 2, smoke);
  }
}

void FluxStepper::finish(const Fluid& fluid, float dt) {
  for (std::size_t k = 0; k < trends_.size(); ++k) {
    if (trends_[k]) trends_[k]->end(*pool_, *trendedFields(fluid)[k]);
  }
  // It may have been switched on in the middle of this step.
  lastDt_ = std::exchange(isUnderWay_, false) ? dt : 0;
}

}  // namespace eddy
