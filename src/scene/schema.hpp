#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "scene/fields.hpp"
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
  std::vector<FieldSpec> fields{};

  // Each field that has a label becomes a choice of the `view` key.
  void addFields(std::span<const FieldSpec> rows, const Names& except = {}) {
    for (const FieldSpec& field : rows) {
      if (std::ranges::count(except, field.name) > 0) continue;
      if (!field.label.empty()) named("view").choices.emplace_back(field.name, field.label, fields.size());
      fields.push_back(field);
    }
  }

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

// The keys that give a carried field its value, in any engine.
inline Names carriedKeys(Schemas schemas) {
  Names keys;
  for (const EngineSchema& schema : schemas) {
    for (const FieldSpec& field : schema.fields) {
      if (field.transport != Transport::none && std::ranges::count(keys, field.key()) == 0)
        keys.emplace_back(field.key());
    }
  }
  return keys;
}

}  // namespace eddy
