#include "session/destinations.hpp"

#include <algorithm>
#include <cmath>

namespace eddy {

namespace {

Moment after(Moment now, Stride stride) {
  if (stride == Stride::step) return {now.step + 1};
  return stride == Stride::stage ? Moment{now.step, now.stage + 1} : Moment{now.step, now.stage, now.iteration + 1};
}

Moment before(const Session& session, Stride stride) {
  const Moment now = session.moment();
  if (now == Moment()) return now;
  if (stride == Stride::step) return {session.isMidStep() ? now.step : now.step - 1};
  if (now.iteration > 0) return {now.step, now.stage, stride == Stride::iteration ? now.iteration - 1 : 0};
  if (now.stage > 0) return {now.step, now.stage - 1};
  return {now.step - 1, session.clock().substeps * static_cast<int>(session.stageNames().size()) - 1};
}

}  // namespace

Runner::Destination strideAway(Stride stride, bool goesBack) {
  // The goal is fixed when it is first asked for, so that an interruption does not move it.
  return [=, goal = std::optional<Moment>()](Timeline& timeline) mutable {
    if (!goal) goal = goesBack ? before(timeline.session(), stride) : after(timeline.now(), stride);
    return *goal;
  };
}

Runner::Destination firstStepAt(double time) {
  return [time](Timeline& timeline) {
    const Session& session = timeline.session();
    // Rounding in the division must not add a step.
    const double steps = std::ceil((time * (1 - 1e-9) - session.clock().time) / session.dt() - 1e-9);
    return Moment{static_cast<std::int64_t>(std::clamp(static_cast<double>(session.clock().step) + steps, 0.0, 1e15))};
  };
}

}  // namespace eddy
