#include "scene/parameter.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <optional>

#include "core/errors.hpp"

namespace eddy {
namespace {

Names namesOf(const std::vector<Choice>& choices) {
  Names names;
  for (const Choice& choice : choices) names.push_back(choice.name);
  return names;
}

std::optional<double> parseToggle(const std::string& word) {
  if (word == "1" || word == "true" || word == "on" || word == "yes") return 1;
  if (word == "0" || word == "false" || word == "off" || word == "no") return 0;
  return std::nullopt;
}

std::optional<double> parseWord(const Parameter& parameter, const std::string& word) {
  if (parameter.isNumeric()) return parseNumber(word);
  if (parameter.kind == ValueKind::toggle) return parseToggle(word);
  if (parameter.kind == ValueKind::color) return parseHexColor(word);
  const auto choice = std::ranges::find(parameter.choices, word, &Choice::name);
  return choice == parameter.choices.end() ? std::nullopt : std::optional(choice->value);
}

[[noreturn]] void reject(const Parameter& parameter, std::string_view text) {
  const bool hasComma = parameter.isNumeric() && text.find(',') != std::string_view::npos;
  throw InputError(
      std::format("{} is {}, but it must be {}.{}", parameter.key, quote(text), parameter.describeAllowed(),
                  hasComma ? " Write decimals with a point, not a comma." : suggest(text, namesOf(parameter.choices))));
}

}  // namespace

double Parameter::parse(std::string_view text) const {
  const std::optional<double> value = parseWord(*this, lowerCase(trim(text)));
  if (!value) reject(*this, text);
  check(*value);
  // Minus zero becomes zero, as it would on its way through a link.
  return *value + 0.0;
}

void Parameter::check(double value) const {
  if (!isNumeric()) return;
  const bool inRange = value >= range.min && value <= range.max;
  if (!inRange || (kind == ValueKind::integer && value != std::floor(value))) reject(*this, formatNumber(value));
}

std::string Parameter::format(double value) const {
  if (kind == ValueKind::choice) return std::ranges::find(choices, value, &Choice::value)->name;
  if (kind == ValueKind::color) return std::format("{:06x}", static_cast<std::uint32_t>(value));
  return formatNumber(value);
}

std::string Parameter::describeAllowed() const {
  if (kind == ValueKind::choice) return listAlternatives(namesOf(choices));
  if (kind == ValueKind::toggle) return "0 or 1";
  if (kind == ValueKind::color) return "a colour such as ff8800";
  return std::format("a {}number from {} to {}", kind == ValueKind::integer ? "whole " : "", formatNumber(range.min),
                     formatNumber(range.max));
}

}  // namespace eddy
