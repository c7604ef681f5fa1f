#include "session/destinations.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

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
  const int stages = session.clock().substeps * static_cast<int>(session.stageNames().size());
  const int iteration = stride == Stride::iteration ? session.iterationsBefore() : 0;
  return now.stage > 0 ? Moment{now.step, now.stage - 1, iteration} : Moment{now.step - 1, stages - 1, iteration};
}

}  // namespace

Runner::Destination strideAway(Stride stride, bool goesBack) {
  return Runner::fixedOnce([=](Timeline& timeline) {
    return goesBack ? before(timeline.session(), stride) : after(timeline.now(), stride);
  });
}

Runner::Destination firstStepAt(double time) {
  // A recorded change may alter dt on the way, so the last of it is gone a step at a time.
  return [time, hasSetOut = false](Timeline& timeline) mutable {
    const Session& session = timeline.session();
    const double slack = 1e-9 * (time + session.dt());
    if (!std::exchange(hasSetOut, true) && session.clock().time - session.dt() >= time - slack)
      return Moment{session.stepBefore(time)};
    const bool isThere = session.clock().time >= time - slack;
    return Moment{session.clock().step + (isThere ? 0 : 1)};
  };
}

}  // namespace eddy
