#pragma once

#include <algorithm>
#include <vector>

#include "engines/engine.hpp"
#include "session/color_scale.hpp"

namespace eddy {

struct StageTime {
  std::string_view name;
  double milliseconds = 0;
};

// One moment of a run, as plain data that another thread can draw.
struct Frame {
  ScenePtr scene;
  Clock clock;
  Picture picture;
  ColorScale scale;
  std::vector<Measure> measures;
  std::string notice;
  // Averaged over recent steps.
  std::vector<StageTime> stageTimes;

  [[nodiscard]] double measure(std::string_view name) const {
    const auto found = std::ranges::find(measures, name, &Measure::name);
    return found == measures.end() ? 0 : found->value;
  }
};

}  // namespace eddy
