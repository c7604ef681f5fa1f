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

// What one run says of itself.
struct Readings {
  ScenePtr scene;
  Clock clock;
  Moment moment;
  std::vector<std::string_view> stageNames;
  std::vector<Measure> measures;
  std::string notice;

  [[nodiscard]] double measure(std::string_view name) const {
    const auto found = std::ranges::find(measures, name, &Measure::name);
    return found == measures.end() ? 0 : found->value;
  }
};

// One picture, and what is needed to draw it.
struct Pane {
  ScenePtr scene;
  std::string label{};
  Picture picture{};
  ColorScale scale{};

  // Whether it is a 3D flow, seen through a camera.
  [[nodiscard]] bool isInBox() const { return !picture.volume.air.empty(); }
  // None for liquid or lit smoke that is drawn as itself, or for a volcano in which nothing glows.
  [[nodiscard]] std::optional<ColorScale> legend() const {
    if (scene->isLandscape()) {
      const bool glows = !picture.landscape.lava.empty() && !scene->read(cameraTable()).isPlain;
      return glows ? std::optional(lavaScale()) : std::nullopt;
    }
    const SpaceSettings space = spaceOf(*scene);
    const bool isLit = isInBox() && !space.hasSlice && !space.showsVortices() && !picture.glow;
    if (isLit && scene->read(viewTable()).colormap == Colormap::automatic) return std::nullopt;
    const bool showsLiquid = picture.liquid.width > 0 && scene->read(viewTable()).field == ViewedField::smoke;
    return showsLiquid ? std::nullopt : std::optional(scale.asLegend());
  }
};

// One moment of a run, as plain data that another thread can draw.
struct Frame {
  // As it is running, and as it was last asked for. They differ until its past has been replayed.
  ScenePtr scene;
  ScenePtr asked;
  std::optional<std::int64_t> replaysUntil;
  // Of the run that leads.
  Clock clock;
  Moment moment;
  // One, unless the scene has panes; then any differences between them.
  std::vector<Pane> panes;
  // For each pane but the differences.
  std::vector<Readings> readings;
  // The pane that `cell` is in, and that a single reading is of.
  std::size_t chosen = 0;
  std::optional<CellReport> cell;
  // Averaged over recent steps.
  std::vector<StageTime> stageTimes;

  [[nodiscard]] double measure(std::string_view name) const { return readings[chosen].measure(name); }
};

}  // namespace eddy
