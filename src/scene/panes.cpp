#include "scene/panes.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "scene/text.hpp"

namespace eddy {

namespace {

// What a pane has for each key that the panes differ in.
std::string usualLabel(const PaneSpec& pane, std::span<const PaneSpec> panes, const Scene& scene) {
  std::string label;
  for (const Setting& setting : scene.settings) {
    const Parameter& parameter = setting.parameter;
    const auto own = [&](const PaneSpec& each) {
      return std::ranges::find(each.overrides, parameter.key, &Override::key);
    };
    if (std::ranges::all_of(panes, [&](const PaneSpec& each) { return own(each) == each.overrides.end(); })) continue;
    const double value = own(pane) == pane.overrides.end() ? setting.value : parameter.parse(own(pane)->value);
    const auto choice = std::ranges::find(parameter.choices, value, &Choice::value);
    const std::string state = value != 0 ? "on" : "off";
    label += " · ";
    label += choice != parameter.choices.end()
                 ? choice->label
                 : parameter.label + " " + (parameter.kind == ValueKind::toggle ? state : parameter.format(value));
  }
  return label.empty() ? label : label.substr(std::string(" · ").size());
}

}  // namespace

std::vector<PaneSpec> readPanes(const Entry& entry, const Scene& scene) {
  std::vector<PaneSpec> panes;
  for (const Entry& pane : entry.elements(kMaxPanes)) {
    PaneSpec& spec = panes.emplace_back(pane["label"].text(""), Overrides());
    for (const std::string& key : pane.keys()) {
      if (key == "label") continue;
      const Parameter& parameter = scene.setting(key).parameter;
      spec.overrides.push_back({parameter.key, parameter.format(parameter.parse(pane[key].asTyped()))});
    }
  }
  if (panes.size() == 1) panes.emplace_back();
  for (PaneSpec& pane : panes) {
    if (pane.label.empty()) pane.label = usualLabel(pane, panes, scene);
  }
  return panes;
}

std::optional<std::size_t> takePanePrefix(std::string& key) {
  const std::size_t dot = key.find('.');
  if (!key.starts_with("pane") || dot == std::string::npos) return std::nullopt;
  const auto pane = static_cast<std::size_t>(key[4] - '1');
  if (dot != 5 || pane >= kMaxPanes)
    throw InputError(std::format("{} names no pane: they are pane1 to pane{}.", quote(key), kMaxPanes));
  key.erase(0, dot + 1);
  return pane;
}

void writeToPane(Json& document, std::size_t pane, const std::string& key, const Json& value) {
  const std::vector<Entry> present = Entry(&document, "")["panes"].elements(kMaxPanes);
  if (pane < present.size() && !present[pane].isObject()) present[pane].reject("it must be an object, in { and }.");
  Json& panes = document["panes"];
  while (panes.size() <= pane) panes.push_back(Json::object());
  panes[pane][key] = value;
}

std::optional<std::string> pairsBetweenPanes(const Json& from, const Json& to) {
  Json built{{"panes", from.value("panes", Json::array())}};
  const Json wanted = to.value("panes", Json::array());
  std::string pairs;
  for (std::size_t pane = 0; wanted.is_array() && pane < wanted.size(); ++pane) {
    for (const auto& [key, value] : wanted[pane].items()) {
      const bool isThere = pane < built["panes"].size() && built["panes"][pane].value(key, Json()) == value;
      if (isThere || key == "label" || value.is_null()) continue;
      writeToPane(built, pane, key, value);
      std::string typed = value.is_boolean() ? std::to_string(value.get<int>()) : Entry(&value, key).asTyped();
      std::erase_if(typed, [](char letter) { return letter == '#' || letter == ' '; });
      pairs += std::format("&pane{}.{}={}", pane + 1, key, typed);
    }
  }
  return built["panes"] == wanted ? std::optional(pairs) : std::nullopt;
}

Json asJson(const Parameter& parameter, double value) {
  if (parameter.kind == ValueKind::toggle) return value != 0;
  return parameter.isNumeric() ? Json::parse(formatNumber(value)) : Json(parameter.format(value));
}

}  // namespace eddy
