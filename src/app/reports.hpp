// What the page alone is told about the scene and the frame on show.
#pragma once

#include "bridge/reports.hpp"
#include "settings/controls.hpp"
#include "ui/lab.hpp"

namespace eddy {

inline std::array<float, 2> pairOf(Vec2 point) { return {point.x, point.y}; }

inline auto cellReport(const CellReport& cell) {
  const auto sampleReport = [](const Backtrack::Sample& sample) {
    return object(member<"i">(sample.i), member<"j">(sample.j), member<"weight">(sample.weight),
                  member<"value">(sample.value));
  };
  return object<"Cell">(
      member<"i">(cell.i), member<"j">(cell.j), member<"flow">(cell.flow), member<"isStaggered">(cell.isStaggered),
      member<"divergence">(cell.divergence), member<"pressure">(cell.pressure), member<"smoke">(cell.smoke),
      member<"departure">(pairOf(cell.track.departure)), member<"stencil">(listOf(cell.track.stencil, sampleReport)),
      member<"neighbours">(cell.neighbours), member<"centre">(cell.centre),
      member<"axes", "Those that run across the picture and up it.">(std::pair(cell.axes.x, cell.axes.y)),
      member<"flowAcross", "In 3D, along the axis that the slice cuts.">(cell.flowAcross),
      member<"neighboursAcross">(cell.neighboursAcross));
}

inline auto readingsReport(const Readings& run, const Pane& pane) {
  const auto reading = [&](const Measure& measure) {
    return object<"Reading">(member<"name">(measure.name), member<"value">(typed<"number | null">(measure.value)),
                             member<"unit">(run.scene->scales.units.of(measure.unit)));
  };
  const Scene& scene = *run.scene;
  return object<"PaneReadings">(
      member<"label">(pane.label), member<"step">(run.clock.step), member<"time">(run.clock.time),
      member<"dt">(scene.value("dt")), member<"dx">(scene.cellWidth), member<"grid">(gridReport(scene.domain)),
      member<"stage", "How many stages of the next step are done, over all of its parts.">(run.moment.stage),
      member<"iteration">(run.moment.iteration), member<"stages">(run.stageNames),
      member<"substeps">(run.clock.substeps), member<"notice">(run.notice),
      member<"measures">(listOf(run.measures, reading)));
}

inline auto frameReport(const Frame& frame, bool isOnGpu) {
  const auto paneReport = [&](const Readings& run) {
    return readingsReport(run, frame.panes[&run - frame.readings.data()]);
  };
  const Readings& chosen = frame.readings[frame.chosen];
  const auto valueIn = [&](const char* key) {
    const Setting* setting = chosen.scene->find(key);
    return setting != nullptr ? setting->text() : "";
  };
  return object<"FrameInfo">(
      member<"panes">(listOf(frame.readings, paneReport)), member<"chosen", "Counted from 0.">(frame.chosen),
      member<"leadingStep">(frame.clock.step), member<"isOnGpu">(isOnGpu),
      member<"replaysUntil", "The step of the last recorded change, until it is reached.">(frame.replaysUntil),
      member<"advection">(valueIn("advection")), member<"interpolation">(valueIn("interpolation")),
      member<"cell">(frame.cell ? std::optional(cellReport(*frame.cell)) : std::nullopt));
}

inline auto settingReport(const Scene& scene, const Setting& setting) {
  const Parameter& parameter = setting.parameter;
  const std::array kinds{"number", "integer", "toggle", "choice", "color"};
  const char* kind = kinds[static_cast<std::size_t>(parameter.kind)];
  const auto choiceReport = [](const Choice& choice) { return std::pair(choice.name, choice.label); };
  return object<"Setting">(member<"key">(parameter.key), member<"label">(parameter.label),
                           member<"value">(valueReport(setting)), member<"isVariable">(setting.isVariable),
                           member<"group">(setting.isVariable ? "Scene" : parameter.group),
                           member<"kind">(typed<"'number' | 'integer' | 'toggle' | 'choice' | 'color'">(kind)),
                           member<"choices", "Each name with its label.">(listOf(parameter.choices, choiceReport)),
                           member<"unit">(parameter.unit), member<"help">(parameter.help),
                           member<"effect">(effectReport(parameter)), member<"applies">(scene.applies(parameter)));
}

inline auto sceneReport(const Lab& lab) {
  const Scene& scene = *lab.scene();
  const auto groupReport = [](const ControlGroup& group) {
    return object<"ControlGroup">(member<"name">(group.name), member<"startsOpen">(group.startsOpen),
                                  member<"keys">(group.keys));
  };
  const auto shown = [&](const Setting& each) { return settingReport(scene, lab.shown(each)); };
  return object<"SceneInfo">(
      member<"link">(lab.link()), member<"openings">(lab.openings()), member<"title">(scene.title),
      member<"caption">(scene.caption), member<"engine">(scene.engine), member<"preset">(scene.preset),
      member<"size">(std::pair(scene.domain.width(), scene.domain.height())),
      member<"depth", "Zero in 2D.">(scene.hasDepth() ? scene.domain.extent<3>().z : 0),
      member<"grid">(gridReport(scene.domain)), member<"hasLiquid">(scene.hasLiquid()),
      member<"usesFractions">(scene.usesFractions()), member<"schema">(schemaReport(*scene.schema)),
      member<"controls">(scene.controls), member<"groups">(listOf(controlGroups(scene), groupReport)),
      member<"settings">(listOf(scene.settings, shown)), member<"document">(typed<"JsonObject">(*scene.document)));
}

inline auto outlineReport(const Shape& shape) {
  std::vector<std::vector<std::array<float, 2>>> rings;
  for (const LineSegment* last = nullptr; const LineSegment& edge : shape.edges) {
    const bool goesOn = last != nullptr && length(edge.from - last->to) == 0;
    (goesOn ? rings.back() : rings.emplace_back()).push_back(pairOf(edge.to));
    last = &edge;
  }
  return object<"Outline">(member<"centre">(pairOf(shape.centre)), member<"axis">(pairOf(shape.axis)),
                           member<"size">(pairOf(shape.size)), member<"radius">(shape.radius),
                           member<"rings", "Of corners, in the item's own axes.">(rings));
}

}  // namespace eddy
