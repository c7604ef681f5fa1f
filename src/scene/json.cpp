#include "scene/json.hpp"

#include <array>
#include <format>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "scene/text.hpp"

namespace eddy {
namespace {

constexpr int kMaxDepth = 32;
// Finding a key in an ordered object takes linear time.
constexpr int kMaxKeysInObject = 1000;

// A first pass that keeps nothing, so that a hostile document costs neither stack nor time.
void checkLimits(std::string_view text) {
  std::array<int, kMaxDepth + 1> keysAtDepth{};
  const auto check = [&](int depth, Json::parse_event_t event, const Json&) {
    using Event = Json::parse_event_t;
    if (event == Event::object_start || event == Event::array_start) {
      if (depth >= kMaxDepth) throw InputError(std::format("The scene is nested more than {} deep.", kMaxDepth));
      keysAtDepth[depth + 1] = 0;
    } else if (event == Event::key && ++keysAtDepth[depth] > kMaxKeysInObject) {
      throw InputError(std::format("An object in the scene has more than {} keys.", kMaxKeysInObject));
    }
    return false;
  };
  [[maybe_unused]] const Json nothing = Json::parse(text, check, true, true);
}

void foldKeys(Json& value) {
  if (!value.is_structured()) return;
  for (Json& child : value) foldKeys(child);
  if (value.is_array()) return;
  Json folded = Json::object();
  for (const auto& [key, child] : value.items()) {
    if (folded.contains(lowerCase(key)))
      throw InputError(std::format("The scene has the key {} twice, and letter case does not count.", quote(key)));
    folded[lowerCase(key)] = std::move(child);
  }
  value = std::move(folded);
}

}  // namespace

Json parseDocument(std::string_view text) {
  if (text.size() > kMaxDocumentBytes) throw InputError("The scene is larger than the limit of 8 MB.");
  Json document;
  try {
    checkLimits(text);
    document = Json::parse(text, nullptr, true, true);
  } catch (const Json::exception& error) {
    // Without the library's own error code in front.
    const std::string_view reason = error.what();
    throw InputError(std::format("The scene is not valid JSON: {:.300}", reason.substr(reason.find(' ') + 1)));
  }
  if (!document.is_object()) throw InputError("A scene must be a JSON object, in { and }.");
  foldKeys(document);
  return document;
}

Json mergePatchBetween(const Json& from, const Json& to) {
  Json patch = Json::object();
  for (const auto& [key, value] : from.items()) {
    if (!to.contains(key)) patch[key] = nullptr;
  }
  for (const auto& [key, value] : to.items()) {
    const auto old = from.find(key);
    if (old != from.end() && old->is_object() && value.is_object()) {
      if (Json inner = mergePatchBetween(*old, value); !inner.empty()) patch[key] = std::move(inner);
    } else if (old == from.end() || *old != value) {
      patch[key] = value;
    }
  }
  return patch;
}

}  // namespace eddy
