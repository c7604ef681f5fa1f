#include "scene/link.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/errors.hpp"
#include "scene/link_text.hpp"
#include "scene/packing.hpp"
#include "scene/panes.hpp"
#include "scene/presets.hpp"

namespace eddy {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

Overrides pairsIn(std::string_view link) {
  const std::string fragment = pairsOfLink(link);
  Overrides pairs;
  for (const auto& piece : std::views::split(fragment, '&')) {
    const std::string_view pair(piece.begin(), piece.end());
    if (pair.empty()) continue;
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos || equals + 1 == pair.size()) {
      throw InputError(std::format("The link is cut off or mistyped: {} has no value.", quote(pair)));
    }
    pairs.push_back({lowerCase(pair.substr(0, equals)), std::string(pair.substr(equals + 1))});
  }
  return pairs;
}

ScenePtr openLink(std::string_view link, Schemas schemas, const Overrides& overrides) {
  if (link.size() > 2 * kMaxDocumentBytes) throw InputError("The link is longer than the limit of 8 MB allows.");
  std::string preset;
  std::string patch;
  Overrides settings;
  for (Override& pair : pairsIn(link)) {
    if (pair.key == "v") {
      checkFormatVersion(pair.value);
    } else if (pair.key == "scene") {
      preset = lowerCase(pair.value);
    } else if (pair.key == "patch") {
      // No patch holds a stop, so the sentence around the link has gone on there.
      patch = pair.value.substr(0, pair.value.find_first_of(".,;:!*"));
    } else {
      settings.push_back(std::move(pair));
    }
  }
  Json document = presetDocument(preset.empty() ? kDefaultPreset : preset);
  if (preset == kCustomScene && patch.empty()) throw InputError("The link is cut off: its scene is missing.");
  if (!patch.empty()) document.merge_patch(parseDocument(unpack(patch)));
  // Mailing lists add these to count their readers.
  std::erase_if(settings, [&](const Override& pair) {
    const bool tracks = pair.key.starts_with("utm_") || pair.key.starts_with("mc_") || pair.key.ends_with("clid");
    return tracks && !document.value("variables", Json()).contains(pair.key);
  });
  settings.insert(settings.end(), overrides.begin(), overrides.end());
  ScenePtr scene = resolveScene(std::move(document), schemas, settings);
  if (!preset.empty() || link.size() < 2) return scene;
  const auto told = std::make_shared<Scene>(*scene);
  told->notices.push_back(
      std::format("The link names no scene, so this is {}. It may have been cut off.", kDefaultPreset));
  return told;
}

Json::json_pointer placeOf(const Setting& setting) {
  const std::string key = setting.name();
  return Json::json_pointer(setting.isVariable ? "/variables/" + key + "/value" : "/parameters/" + key);
}

// Whether a preset gives a setting this very value, whatever else changes.
bool presetGives(const Json& preset, const Setting& setting) {
  const Parameter& parameter = setting.parameter;
  if (!preset.contains(placeOf(setting))) return setting.value == parameter.initial;
  const Json& given = preset.at(placeOf(setting));
  if (given.is_boolean()) return given.get<bool>() == (setting.value != 0);
  return given == (parameter.isNumeric() ? Json(setting.value) : Json(setting.text()));
}

// A merge patch puts new keys last, but a variable can use only those above it.
bool canPatchVariables(const Json& preset, const Json& document) {
  const Names given = Entry(&preset, "")["variables"].keys();
  const Names wanted = Entry(&document, "")["variables"].keys();
  const auto placeInPreset = [&](const std::string& name) { return std::ranges::find(given, name) - given.begin(); };
  return std::ranges::is_sorted(wanted, {}, placeInPreset);
}

}  // namespace

std::string linkTo(const Scene& scene) { return linkTo(scene, *scene.document); }

std::string linkTo(const Scene& scene, Json rest) {
  const Json preset = presetDocument(scene.preset);
  if (!canPatchVariables(preset, rest))
    return std::format("#v={}&scene={}&patch={}", kFormatVersion, kCustomScene, pack(rest.dump()));
  std::string link = std::format("#v={}&scene={}", kFormatVersion, scene.preset);
  // Whatever becomes a pair is put back as the preset has it, which leaves what only a patch can say.
  for (const Setting& setting : scene.settings) {
    const Json::json_pointer place = placeOf(setting);
    const bool isFormula = setting.parameter.isNumeric() && rest.contains(place) && rest.at(place).is_string();
    if (isFormula || (setting.isVariable && !preset.contains(place))) continue;
    if (!presetGives(preset, setting)) {
      link += std::format("&{}={}", setting.parameter.key, setting.text());
    }
    if (preset.contains(place)) {
      rest[place] = preset.at(place);
    } else if (rest.contains(place)) {
      rest.at(place.parent_pointer()).erase(place.back());
    }
  }
  if (rest.contains("parameters") && rest.at("parameters").empty()) rest.erase("parameters");
  const auto sayInPairs = [&](const char* part, const std::string& pairs) {
    link += pairs;
    rest.erase(part);
    if (preset.contains(part)) rest[part] = preset.at(part);
  };
  if (const std::optional<std::string> pairs = pairsBetweenPanes(preset, rest)) sayInPairs("panes", *pairs);
  if (rest.contains("controls") && rest.at("controls") != preset.value("controls", Json())) {
    std::string keys;
    for (const std::string& key : scene.controls) keys += (keys.empty() ? "" : ",") + key;
    sayInPairs("controls", "&controls=" + (keys.empty() ? "none" : keys));
  }
  const Json patch = mergePatchBetween(preset, rest);
  if (!patch.empty() || scene.preset == kCustomScene) link += "&patch=" + pack(patch.dump());
  return link;
}

ScenePtr openScene(std::string_view source, Schemas schemas, const Overrides& overrides) {
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  const std::string_view text = trim(source);
  const bool namesScene = lowerCase(text).find("scene=") != std::string::npos;
  if (text.starts_with('{') || (text.starts_with('[') && text.find("](") == std::string_view::npos) ||
      text.starts_with("//") || text.starts_with("/*") || (text.find('}') != std::string_view::npos && !namesScene)) {
    return resolveScene(parseDocument(source), schemas, overrides);
  }
  if (text.empty() || text.find_first_of("#=%:") != std::string_view::npos) return openLink(text, schemas, overrides);
  return resolveScene(presetDocument(lowerCase(text)), schemas, overrides);
}

}  // namespace eddy
