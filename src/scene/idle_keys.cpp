#include "scene/idle_keys.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>

namespace eddy {
namespace {

// What the key needs and this scene lacks; empty if it acts.
std::string needOf(const Scene& scene, const Parameter& parameter) {
  const Condition& when = parameter.when;
  const bool isOfParticles = parameter.key == "surface" && parameter.format(scene.value("surface")) != "vof";
  if ((parameter.isNotForFractions || isOfParticles) && scene.usesFractions())
    return "a liquid of particles, with no surface tension or second fluid";
  if (!scene.applies(parameter)) {
    if (when.values == aboveZero("").values && !scene.hasLiquid()) return "liquid";
    if (when.key == kLiquidCondition) return "liquid";
    if (when.key == withHeat().key) return "a temperature somewhere";
    if (when.key == withFuel().key) return "fuel somewhere";
    if (when.key == withDye().key) return "smoke somewhere, to dye the liquid";
    return std::format("{} to be {}", when.key, listAlternatives(when.values));
  }
  if (parameter.key != "interpolation" && parameter.key != "backtrace") return "";
  const Setting& advection = scene.setting("advection");
  const std::string scheme = advection.text();
  const bool usesParticles = scheme == "flip" || scheme == "apic";
  const bool traces = scene.hasLiquid() ? !usesParticles : scheme != "flux" && (!usesParticles || scene.hasHeat());
  return traces ? "" : "advection to be semi-lagrangian or maccormack";
}

bool givesColor(const Json& part) {
  if (part.is_object() && part.contains("color") && (part.contains("role") ? part["role"] != "solid" : true))
    return true;
  return part.is_structured() && std::ranges::any_of(part, givesColor);
}

// In degrees or kelvin, an ambient temperature that is left at zero is a slip.
std::string forgottenAmbient(const Scene& scene) {
  const double warmth = scene.initialInMiddle("temperature");
  const auto isAmbientTap = [](const Item& item) {
    return item.role == Role::tap && item.fluid["temperature"] == nullptr;
  };
  bool bringsAmbient =
      std::ranges::any_of(scene.items, isAmbientTap) || (scene.domain.has(SideKind::open) && !scene.hasLiquid());
  for (const Side side : scene.domain.everySide()) {
    for (int k = 0; k < std::ssize(scene.sides[side]); ++k)
      bringsAmbient |=
          scene.domain.sides[side][k] == SideKind::inflow && scene.sides[side][k].fluid["temperature"] == nullptr;
  }
  if (!bringsAmbient || !(std::abs(warmth) >= 10)) return "";
  return std::format("The fluid starts at a temperature of {:.5g}, but what comes in is at 0. Set ambient.", warmth);
}

// Each way in which the texts of a part spell a name.
void addSpellings(const Json& part, std::string_view name, Names& spellings) {
  if (part.is_structured()) {
    for (const Json& child : part) addSpellings(child, name, spellings);
  }
  for (const std::string& word : part.is_string() ? wordsIn(part.get<std::string>()) : Names()) {
    if (lowerCase(word) == name && std::ranges::count(spellings, word) == 0) spellings.push_back(word);
  }
}

// "U - u" is zero if U is a variable, since that hides the field.
std::string hiddenField(const Scene& scene) {
  const Json& document = *scene.document;
  for (const std::string& name : Entry(&document, "")["variables"].keys()) {
    Names spellings;
    for (const char* part : {"domain", "initial", "items"}) {
      if (scene.schema->find(name) != nullptr && document.contains(part))
        addSpellings(document.at(part), name, spellings);
    }
    if (spellings.size() > 1)
      return std::format(
          "Formulas ignore letter case, so {} and {} are both the variable, and not the field. Rename the variable.",
          spellings[0], spellings[1]);
  }
  return "";
}

std::string ignoredMotion(const Scene& scene) {
  for (const Item& item : scene.items) {
    if (!item.freedom) continue;
    const Freedom<3>& freedom = *item.freedom;
    const ShapeFormulas& shape = item.shape;
    const std::array formulas{&shape.x, &shape.y, &shape.z, &shape.angleX, &shape.angleY, &shape.angle};
    for (int way = 0; way < kWays<3>; ++way) {
      if (!freedom.follows(way) && formulas[way]->variesInTime())
        return std::format(
            "The body {} is free in {}, so that formula only says where it starts. To drive it, leave that out of "
            "\"free\".",
            quote(item.name), std::array{"x", "y", "z", "angle", "angle", "angle"}[way]);
      if (!freedom.ways[way] && freedom.velocity[way] != 0)
        return std::format("The body {} cannot move that way, so its {} does nothing. See its \"free\" and its depth.",
                           quote(item.name), std::array{"u", "v", "w", "spin_x", "spin_y", "spin"}[way]);
    }
  }
  return "";
}

}  // namespace

// What a preset says itself may lie idle, since a change of one key should not bring up another.
Names noticesOfIdleKeys(const Scene& scene, const Json& preset) {
  const Json& document = *scene.document;
  const Json given = document.value("parameters", Json());
  const Json usual = preset.value("parameters", Json());
  const auto isOwn = [&](const std::string& key) {
    return given.contains(key) && !given[key].is_null() && (!usual.contains(key) || usual[key] != given[key]);
  };
  Names notices;
  for (const Setting& setting : scene.settings) {
    const Parameter& parameter = setting.parameter;
    if (setting.isVariable || parameter.effect == Effect::view || !isOwn(setting.name())) continue;
    if (const std::string need = needOf(scene, parameter); !need.empty())
      notices.push_back(std::format("The key {} does not apply to this scene: it needs {}.", parameter.key, need));
  }
  if (scene.has(Role::drain) && !scene.hasLiquid())
    notices.emplace_back("A drain does not apply to this scene: it takes only liquid. To let smoke out, open a side.");
  if (scene.has(Role::air) && !scene.hasLiquid())
    notices.emplace_back("An item of air does not apply to this scene: it needs liquid to make a bubble in.");
  if (std::ranges::any_of(scene.items, &Item::givesAir) && !scene.hasAir())
    notices.emplace_back("A tap of air gives nothing, since there is no second fluid. Set air_density.");
  const auto wets = [](const Item& item) { return item.contactAngle.has_value(); };
  if (std::ranges::any_of(scene.items, wets) && !(scene.hasLiquid() && scene.value("surface_tension") > 0))
    notices.emplace_back("A solid's contact_angle does not apply to this scene: it needs surface_tension above 0.");
  notices.push_back(ignoredMotion(scene));
  notices.push_back(hiddenField(scene));
  if (!given.contains("ambient")) notices.push_back(forgottenAmbient(scene));
  const auto colors = [&](const char* key) { return givesColor(document.value(key, Json())); };
  if (!scene.isLandscape() && !given.contains("color") &&
      std::ranges::any_of(std::array{"initial", "domain", "items"}, colors))
    notices.emplace_back("The colours that the scene gives its fluid do not show. Set the parameter color to true.");
  return notices;
}

}  // namespace eddy
