#include "scene/past.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "scene/panes.hpp"

namespace eddy {
namespace {

using Pointer = Json::json_pointer;

constexpr std::array kPlainParts{"variables", "domain", "items", "painted", "curves", "scales"};
// A patch of more is written as one of whole parts.
constexpr std::size_t kMostInPatch = 200;
// No pointer goes deeper, so that patches cannot nest a document without end.
constexpr int kDeepestPointer = 3;

bool haveSameKeys(const Json& a, const Json& b) { return Entry(&a, "").keys() == Entry(&b, "").keys(); }

void addDifferences(const Json& from, const Json& to, const Pointer& place, int depth, Json& patch) {
  if (from == to) return;
  // A variable may use those above it, so their order must be kept.
  const bool isOrdered = place == Pointer("/variables");
  if (depth > 0 && from.is_object() && to.is_object() && (!isOrdered || haveSameKeys(from, to))) {
    for (const auto& [key, value] : from.items())
      addDifferences(value, to.value(key, Json()), place / key, depth - 1, patch);
    for (const auto& [key, value] : to.items()) {
      if (!from.contains(key) && !value.is_null()) patch[(place / key).to_string()] = value;
    }
  } else if (depth > 0 && place == Pointer("/items") && from.is_array() && from.size() == to.size()) {
    for (std::size_t k = 0; k < from.size() && patch.size() <= kMostInPatch; ++k)
      addDifferences(from[k], to[k], place / k, depth - 1, patch);
  } else {
    patch[place.to_string()] = to;
  }
}

// Null unless some pane has physics of its own.
Json physicsOfPanes(const Scene& scene) {
  Json panes = Json::array();
  for (const PaneSpec& pane : scene.panes) {
    Json& own = panes.emplace_back(Json::object());
    for (const auto& [key, value] : pane.overrides) {
      const Parameter& parameter = scene.setting(key).parameter;
      if (parameter.effect != Effect::view) own[key] = asJson(parameter, parameter.parse(value));
    }
  }
  return std::ranges::all_of(panes, &Json::empty) ? Json() : panes;
}

Moment readMoment(const Entry& entry) {
  const auto count = [&](const char* key, double most) {
    const double value = entry[key].number({}, 0);
    if (!(value >= 0 && value <= most) || value != std::floor(value))
      entry[key].reject(std::format("it must be a whole number from 0 to {:.0e}.", most));
    return value;
  };
  return {static_cast<std::int64_t>(count("step", 1e12)), static_cast<int>(count("stage", 1e6)),
          static_cast<int>(count("iteration", 1e9))};
}

}  // namespace

std::vector<PastEvent> readPast(const Entry& entry) {
  std::vector<PastEvent> past;
  for (const Entry& each : entry.elements(kMaxPastEvents)) {
    each.allowOnly({"step", "stage", "iteration", "was", "stroke"});
    PastEvent event{readMoment(each)};
    if (!past.empty() && event.at.step < past.back().at.step)
      each["step"].reject("the past must be in the order of its steps.");
    if (each["stroke"].isGiven() == each["was"].isObject())
      each.reject(R"(it must have either "was", an object, or "stroke".)");
    if (each["stroke"].isGiven()) event.stroke = readStroke(each["stroke"], 0);
    if (each["was"].isGiven()) event.was = std::make_shared<const Json>(each["was"].json());
    past.push_back(std::move(event));
  }
  return past;
}

Json writePast(std::span<const PastEvent> past) {
  Json rows = Json::array();
  for (const auto& [at, was, stroke] : past) {
    Json& row = rows.emplace_back(Json{{"step", at.step}});
    if (at.stage > 0) row["stage"] = at.stage;
    if (at.iteration > 0) row["iteration"] = at.iteration;
    if (was) row["was"] = *was;
    if (stroke) row["stroke"] = writeStroke(*stroke, Json::array());
  }
  return rows;
}

Json physicsOf(const Scene& scene) {
  const Json& document = *scene.document;
  Json physics{{"parameters", Json::object()}};
  const Entry given = Entry(&document, "")["parameters"];
  for (const Setting& setting : scene.settings) {
    const Parameter& parameter = setting.parameter;
    if (setting.isVariable || parameter.effect == Effect::view) continue;
    const Entry entry = given[setting.name()];
    const bool isFormula = parameter.isNumeric() && entry.isText();
    if (isFormula || setting.value != parameter.initial)
      physics["parameters"][setting.name()] = isFormula ? entry.json() : asJson(parameter, setting.value);
  }
  for (const char* part : kPlainParts) {
    if (document.contains(part) && !document.at(part).empty()) physics[part] = document.at(part);
  }
  if (Json panes = physicsOfPanes(scene); !panes.is_null()) physics["panes"] = std::move(panes);
  return physics;
}

Json withPhysics(const Scene& scene, const Json& physics) {
  Json document = physics;
  for (const char* part : {"preset", "engine", "title", "caption", "initial", "strokes"}) {
    if (scene.document->contains(part)) document[part] = scene.document->at(part);
  }
  if (!scene.panes.empty() && physics.value("panes", Json()) == physicsOfPanes(scene))
    document["panes"] = scene.document->at("panes");
  for (const Setting& setting : scene.settings) {
    if (setting.parameter.effect == Effect::view && setting.value != setting.parameter.initial)
      document["parameters"][setting.name()] = asJson(setting.parameter, setting.value);
  }
  return document;
}

Json patchBetween(const Json& from, const Json& to) {
  Json patch = Json::object();
  addDifferences(from, to, Pointer(), kDeepestPointer, patch);
  if (patch.size() <= kMostInPatch) return patch;
  patch.clear();
  addDifferences(from, to, Pointer(), 1, patch);
  return patch;
}

Json applyPatch(Json& physics, const Json& patch) {
  Json inverse = Json::object();
  for (const auto& [path, value] : patch.items()) {
    const auto refusal = [&] {
      return InputError(std::format("The scene's past names {}, which it cannot change.", quote(path)));
    };
    const auto isLongNumber =
        std::ranges::search_n(path, 9, true, {}, [](char each) { return each >= '0' && each <= '9'; });
    if (!path.starts_with('/') || path.find('~') != std::string::npos ||
        std::ranges::count(path, '/') > kDeepestPointer || (path.starts_with("/items/") && isLongNumber))
      throw refusal();
    const Pointer place(path);
    const Json* whole = physics.contains(place.parent_pointer()) ? &physics.at(place.parent_pointer()) : nullptr;
    const bool isThere = whole != nullptr && physics.contains(place);
    if (whole == nullptr || !(whole->is_object() || isThere) || (path == "/parameters" && !value.is_object()))
      throw refusal();
    inverse[path] = isThere ? physics.at(place) : Json();
    if (value.is_null() && whole->is_object()) {
      physics.at(place.parent_pointer()).erase(place.back());
    } else {
      physics[place] = value;
    }
  }
  return inverse;
}

}  // namespace eddy
