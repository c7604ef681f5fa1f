#include "scene/presets.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <tuple>

#include "core/errors.hpp"
#include "embedded/preset_files.hpp"
#include "scene/scene.hpp"
#include "scene/text.hpp"

namespace eddy {

const std::vector<PresetSummary>& listPresets() {
  static const std::vector<PresetSummary> presets = [] {
    std::vector<PresetSummary> found;
    for (const EmbeddedFile& file : presetFiles()) {
      const Json document = parseDocument(file.contents);
      found.push_back(
          {std::string(file.name), document.at("engine"), document.at("title"), document.value("caption", "")});
    }
    std::ranges::sort(found, {}, [](const PresetSummary& preset) {
      return std::tuple(preset.name != kDefaultPreset, preset.engine, preset.name);
    });
    return found;
  }();
  return presets;
}

bool isPreset(const std::string& name) { return !contentsOf(presetFiles(), name).empty(); }

Json presetDocument(const std::string& name) {
  if (name != kCustomScene && !isPreset(name)) {
    Names names;
    for (const PresetSummary& preset : listPresets()) names.push_back(preset.name);
    const std::string hint = suggest(name, names);
    throw InputError(std::format("There is no preset {}.{}", quote(name),
                                 hint.empty() ? std::format(" Try {}.", listAlternatives(names)) : hint));
  }
  Json document{{"version", kFormatVersion}, {"preset", name}};
  if (name != kCustomScene) document.update(parseDocument(contentsOf(presetFiles(), name)));
  return document;
}

}  // namespace eddy
