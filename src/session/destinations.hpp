// The moments that a user can ask to go to.
#pragma once

#include <cstdint>

#include "session/runner.hpp"

namespace eddy {

enum class Stride : std::uint8_t { step, stage, iteration };

// One stride on or back from wherever the run then is.
Runner::Destination strideAway(Stride stride, bool goesBack);
// The first step that reaches a time.
Runner::Destination firstStepAt(double time);

}  // namespace eddy
