#include "scene/edits.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "scene/scene_reader.hpp"

namespace eddy {
namespace {

// Five digits are finer than any cell, and keep the link short.
double rounded(double value) { return parseNumber(std::format("{:.5g}", value)).value_or(0); }

void add(Json& place, double shift) {
  if (place.is_array()) {
    for (Json& keyframe : place) add(keyframe[1], shift);
  } else if (place.is_string()) {
    place = std::format("({}) + {}", place.get<std::string>(), formatNumber(rounded(shift)));
  } else {
    place = rounded((place.is_null() ? 0 : place.get<double>()) + shift);
  }
}

}  // namespace

ScenePtr withItemShifted(const Scene& scene, std::size_t item, Vec2 shift) {
  Json document = *scene.document;
  add(document["items"][item]["x"], shift.x);
  add(document["items"][item]["y"], shift.y);
  return resolveScene(std::move(document), scene.schemas);
}

ScenePtr withCurve(const Scene& scene, const std::string& key, std::span<const Keyframe> frames) {
  Json document = *scene.document;
  Json& curve = document["curves"][key] = Json::array();
  for (const Keyframe frame : frames) curve.push_back({frame.time, frame.value});
  return resolveScene(std::move(document), scene.schemas);
}

}  // namespace eddy
