#include "scene/dependencies.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <set>

namespace eddy {
namespace {

using NameSet = std::set<std::string>;

const Json& partOf(const Json& whole, const std::string& key) {
  static const Json kAbsent;
  return whole.contains(key) ? whole.at(key) : kAbsent;
}

// Adds each name in a part's formulas, and those that the scene's own formula for that name holds.
void addNames(const Json& part, const Json& document, NameSet& names) {
  if (part.is_structured()) {
    for (const auto& [key, child] : part.items()) {
      if (std::ranges::count(Names{"role", "shape", "name", "label"}, key) == 0) addNames(child, document, names);
    }
  }
  for (const std::string& name : part.is_string() ? wordsIn(lowerCase(part.get<std::string>())) : Names()) {
    if (!names.insert(name).second) continue;
    const Json& variable = partOf(partOf(document, "variables"), name);
    const Json& formula = variable.is_null() ? partOf(partOf(document, "parameters"), name) : variable;
    if (formula.is_string()) addNames(formula, document, names);
  }
}

// Other probes and rakes only look on.
Json itemsThatMatter(const Json& document, const std::string& probe) {
  Json items = Json::array();
  for (const Json& item : partOf(document, "items")) {
    const Json& role = partOf(item, "role");
    if ((role != "probe" && role != "rake") || partOf(item, "name") == probe) items.push_back(item);
  }
  return items;
}

// The first thing that makes the scene another flow than the preset; empty if nothing does.
std::string departureFrom(const Json& preset, const Scene& scene, const std::string& probe, const NameSet& allowed) {
  const Json& document = *scene.document;
  for (const char* part : {"domain", "initial", "painted", "scales"}) {
    if (partOf(document, part) != partOf(preset, part)) return part;
  }
  if (itemsThatMatter(document, probe) != itemsThatMatter(preset, probe)) return "items";
  for (const auto& [name, usual] : partOf(preset, "variables").items()) {
    if (!usual.is_object() && partOf(partOf(document, "variables"), name) != usual) return name;
  }
  for (const Setting& setting : scene.settings) {
    const std::string name = setting.name();
    const bool isNumerical = name == "resolution" || name == "dt" || name == "solids" || name == "color";
    if (setting.parameter.group != "Physics" || isNumerical || allowed.contains(name)) continue;
    const Json& usual = partOf(partOf(preset, "parameters"), name);
    if (usual.is_null() ? setting.value != setting.parameter.initial
                        : usual != partOf(partOf(document, "parameters"), name))
      return name;
  }
  return "";
}

}  // namespace

void markRestartingKeys(Scene& scene) {
  const Json& document = *scene.document;
  NameSet names;
  const auto add = [&](const Json& part) { addNames(part, document, names); };
  add(partOf(document, "initial"));
  for (const char* size : {"width", "height", "depth"}) add(partOf(partOf(document, "domain"), size));
  for (const Json& part : partOf(document, "domain")) {
    if (!part.is_array()) continue;
    for (const Json& stretch : part) add(Json::array({partOf(stretch, "from"), partOf(stretch, "to")}));
  }
  for (std::size_t k = 0; k < scene.items.size(); ++k) {
    if (scene.items[k].isPool()) add(document.at("items").at(k));
  }
  // Either of these would change how a liquid of particles is carried.
  for (auto& setting : scene.settings) {
    if ((setting.isOwn("surface_tension") || setting.isOwn("air_density")) && scene.hasLiquid() &&
        !scene.usesFractions())
      setting.parameter.effect = Effect::restart;
  }
  for (const Setting& setting : scene.settings) {
    if (setting.parameter.effect == Effect::restart) add(partOf(partOf(document, "parameters"), setting.name()));
  }
  for (auto& [parameter, value, isVariable] : scene.settings) {
    if (parameter.effect == Effect::live && parameter.isNumeric() && names.contains(parameter.key))
      parameter.effect = Effect::restart;
  }
}

void dropMarksOfOtherSetUps(Scene& scene, const Json& preset) {
  const Json& usual = partOf(preset, "plots");
  for (std::size_t k = 0; k < scene.plots.size(); ++k) {
    PlotSpec& plot = scene.plots[k];
    const Json& marks = partOf(scene.document->at("plots").at(k), "published");
    const auto hasThem = [&](const Json& other) { return partOf(other, "published") == marks; };
    if (plot.published.empty() || std::ranges::none_of(usual, hasThem)) continue;
    NameSet allowed;
    for (const Json& part : {marks, partOf(preset, "controls")}) addNames(part, Json(), allowed);
    const std::string departure = departureFrom(preset, scene, plot.probe, allowed);
    if (departure.empty()) continue;
    plot.note =
        std::format("{} is left out: it holds for the preset's own {}.", plot.published.front().label, departure);
    plot.published.clear();
  }
}

}  // namespace eddy
