#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "scene/parameter.hpp"

namespace eddy {

// A number that a scene directs over time with keyframes.
struct CurveSpec {
  std::string key;
  std::string label;
  std::string unit;
  // Its value if the scene gives none.
  double usual;
};

// What a scene needs to know of an engine. An engine starts from shared tables and trims them to what it can do.
struct EngineSchema {
  std::string name;
  std::string title;
  Parameters parameters;
  // Periodic on every side, and so without solids.
  bool isPeriodic = false;
  // Liquid, temperature, and walls that slide.
  bool hasFullPhysics = false;
  // An engine with curves is directed by them, over terrain, instead of by items.
  std::vector<CurveSpec> curves{};

  void drop(const Names& keys) {
    std::erase_if(parameters, [&](const Parameter& each) { return std::ranges::count(keys, each.key) > 0; });
  }
  void keepChoices(std::string_view key, const Names& names) {
    std::erase_if(named(key).choices, [&](const Choice& each) { return std::ranges::count(names, each.name) == 0; });
  }
  void setDefault(std::string_view key, std::string_view value) { named(key).initial = named(key).parse(value); }

 private:
  Parameter& named(std::string_view key) { return *std::ranges::find(parameters, key, &Parameter::key); }
};

using Schemas = std::span<const EngineSchema>;

}  // namespace eddy
