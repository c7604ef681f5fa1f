// The scene files in web/scenes, compiled in.
#pragma once

#include <string>
#include <vector>

#include "scene/json.hpp"

namespace eddy {

// What opens when a link names no scene.
constexpr const char* kDefaultPreset = "ember";
// Stands for the empty document in a link that carries a whole scene.
constexpr const char* kCustomScene = "custom";

struct PresetSummary {
  std::string name;
  std::string engine;
  std::string title;
  std::string caption;
};

// The default first, then by engine and name.
const std::vector<PresetSummary>& listPresets();
bool isPreset(const std::string& name);

// Throws an InputError that suggests the nearest preset.
Json presetDocument(const std::string& name);

}  // namespace eddy
