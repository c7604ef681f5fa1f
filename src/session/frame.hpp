#pragma once

#include <algorithm>
#include <compare>
#include <optional>
#include <vector>

#include "engines/engine.hpp"
#include "engines/inspection.hpp"
#include "session/color_scale.hpp"
#include "session/stepper.hpp"

namespace eddy {

struct StageTime {
  std::string_view name;
  double milliseconds = 0;
};

// One picture, and what is needed to draw it.
struct Pane {
  ScenePtr scene;
  std::string label{};
  Picture picture{};
  ColorScale scale{};

  // None for a liquid that is drawn as itself.
  [[nodiscard]] std::optional<ColorScale> legend() const {
    if (scene->isLandscape()) return lavaScale();
    const bool showsLiquid = picture.liquid.width > 0 && scene->read(viewTable()).field == ViewedField::smoke;
    return showsLiquid ? std::nullopt : std::optional(scale);
  }
};

// One moment of a run, as plain data that another thread can draw.
struct Frame {
  ScenePtr scene;
  Clock clock;
  Moment moment;
  // One, unless the scene has panes.
  std::vector<Pane> panes;
  std::optional<CellReport> cell;
  std::vector<std::string_view> stageNames;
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
