#include "scene/edits.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "scene/scene_reader.hpp"

namespace eddy {
namespace {

// Five digits are finer than any cell, and keep the link short.
double rounded(double value) { return roundToDigits(value, 5); }

bool isBracketed(std::string_view formula) {
  int depth = 0;
  const auto closes = [&](char letter) { return (depth += (letter == '(') - (letter == ')')) == 0; };
  return formula.starts_with('(') && std::ranges::find_if(formula, closes) + 1 == formula.end();
}

// "(formula) + number" or "(formula) * number". One that already has that form only gets another number.
std::string adjusted(std::string formula, char operation, double number) {
  const std::size_t at = formula.rfind(std::format(") {} ", operation));
  const std::optional<double> earlier = at == std::string::npos ? std::nullopt : parseNumber(formula.substr(at + 4));
  if (earlier && isBracketed(formula.substr(0, at + 1))) {
    number = operation == '+' ? number + *earlier : number * *earlier;
    formula = formula.substr(1, at - 1);
  }
  if (rounded(number) == (operation == '+' ? 0 : 1)) return formula;
  return std::format("({}) {} {}", formula, operation, formatNumber(rounded(number)));
}

// place = place * factor + shift
void adjust(Json& place, double factor, double shift) {
  if (factor == 1 && shift == 0) return;
  if (place.is_array()) {
    for (Json& keyframe : place) adjust(keyframe[1], factor, shift);
  } else if (place.is_string()) {
    place = shift != 0 ? adjusted(place, '+', rounded(shift)) : adjusted(place, '*', factor);
  } else {
    place = rounded((place.is_null() ? 0 : place.get<double>()) * factor + shift);
  }
}

bool isViewpoint(const Setting& setting) {
  constexpr std::array kKeys{"dock",     "tool",         "magnify", "center_x", "center_y", "cell_i",
                             "cell_j",   "pane",         "yaw",     "pitch",    "zoom",     "at_step",
                             "at_stage", "at_iteration", "present", "ui",       "paused",   "slice_at"};
  return std::ranges::any_of(kKeys, [&](const char* key) { return setting.isOwn(key); });
}

}  // namespace

bool isAnEdit(const Scene& from, const Scene& to) {
  const auto agrees = [](const Setting& a, const Setting& b) { return isViewpoint(a) || a.value == b.value; };
  const auto differsIn = [&](const char* part) { return !to.agreesOn(part, from); };
  return !to.runsAs(from) || !std::ranges::equal(from.settings, to.settings, agrees) ||
         physicsOf(from) != physicsOf(to) ||
         std::ranges::any_of(std::array{"preset", "title", "caption", "panes", "plots", "controls", "strokes", "past"},
                             differsIn);
}

ScenePtr withViewpointOf(const Scene& earlier, const Scene& present) {
  Overrides view;
  for (const Setting& setting : present.settings) {
    const Setting* old = isViewpoint(setting) ? earlier.find(setting.name()) : nullptr;
    if (earlier.preset == present.preset && earlier.schema == present.schema && old != nullptr &&
        old->value != setting.value)
      view.push_back({old->parameter.key, setting.text()});
  }
  return withOverrides(earlier, view);
}

ScenePtr withItemReshaped(const Scene& scene, std::size_t item, const Reshaping& change) {
  if (item >= scene.items.size()) throw InputError("That item is no longer in the scene.");
  Json document = *scene.document;
  Json& keys = document["items"][item];
  for (const auto& [key, shift] : {std::pair{"x", change.shift.x}, {"y", change.shift.y}, {"angle", change.turn}}) {
    if (shift != 0) adjust(keys[key], 1, shift);
  }
  if (change.shiftInDepth != 0) {
    if (keys["z"].is_null()) keys["z"] = scene.domain.extent<3>().z / 2;
    adjust(keys["z"], 1, change.shiftInDepth);
  }
  const auto [along, across] = change.stretch;
  if (scene.items[item].shape.mesh && keys["size"].is_null()) keys["size"] = scene.items[item].shape.width.atTime(0);
  if (scene.hasDepth() && keys.contains("depth") && along == across) adjust(keys["depth"], along, 0);
  const float radial = keys.contains("length") ? across : along;
  for (const auto& [key, factor] : {std::pair{"width", along},
                                    {"length", along},
                                    {"chord", along},
                                    {"size", along},
                                    {"height", across},
                                    {"radius", radial}}) {
    if (keys.contains(key)) adjust(keys[key], factor, 0);
  }
  const auto stretch = [&](Json& ring) {
    for (Json& corner : ring) {
      adjust(corner[0], change.stretch.x, 0);
      adjust(corner[1], change.stretch.y, 0);
    }
  };
  // An airfoil's points are in chords.
  if (keys.contains("points") && !keys.contains("chord")) stretch(keys["points"]);
  if (keys.contains("outlines")) std::ranges::for_each(keys["outlines"], stretch);
  return resolveScene(std::move(document), scene.schemas);
}

ScenePtr withCurve(const Scene& scene, const std::string& key, std::span<const Keyframe> frames) {
  Json document = *scene.document;
  Json& curve = document["curves"][key] = Json::array();
  for (const Keyframe frame : frames) curve.push_back({frame.time, frame.value});
  return resolveScene(std::move(document), scene.schemas);
}

Json withRecord(Json document, std::span<const RecordedStroke> strokes, std::span<const PastEvent> past) {
  document.erase("strokes");
  document.erase("past");
  if (!strokes.empty()) document["strokes"] = writeStrokes(strokes);
  if (!past.empty()) document["past"] = writePast(past);
  return document;
}

ScenePtr afterEdit(const Scene& before, const ScenePtr& edited) {
  if (edited->past.empty() || !edited->agreesOn("past", before)) return edited;
  if (physicsOf(*edited) == physicsOf(before) && !edited->needsRestartAfter(before)) return edited;
  std::vector<RecordedStroke> strokes = edited->strokes;
  for (const PastEvent& event : edited->past) {
    if (event.stroke) strokes.push_back({event.at.step, *event.stroke});
  }
  std::ranges::stable_sort(strokes, {}, &RecordedStroke::step);
  return resolveScene(withRecord(*edited->document, strokes, {}), edited->schemas);
}

}  // namespace eddy
