// The parameter table. Widgets, link keys, command-line keys, validation and the reference page all come from its rows.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/geometry.hpp"
#include "scene/text.hpp"

namespace eddy {

enum class ValueKind : std::uint8_t { number, integer, toggle, choice, color };

// What a change does to a run in progress.
enum class Effect : std::uint8_t { live, restart, view };

template <class Enum>
constexpr double valueOf(Enum choice) {
  return static_cast<double>(static_cast<int>(choice));
}

struct Choice {
  std::string name;
  std::string label;
  double value;

  template <class Enum>
  Choice(std::string_view name, std::string_view label, Enum value) : name(name), label(label), value(valueOf(value)) {}
};

struct Range {
  double min = 0;
  double max = 1;
};

// A parameter applies only while another has one of these values. With no key, it always applies.
struct Condition {
  std::string key{};
  Names values{};
};

// Some parameters apply only to scenes with liquid in them, or without.
constexpr const char* kLiquidCondition = "liquid";
inline Condition withLiquid() { return {kLiquidCondition, {"present"}}; }
inline Condition withWeight() { return {"liquid or a free body", {"present"}}; }
inline Condition withHeat() { return {"temperature", {"present"}}; }
inline Condition withFuel() { return {"fuel", {"present"}}; }
inline Condition withDye() { return {"smoke", {"present"}}; }
inline Condition aboveZero(const char* key) { return {key, {"above 0"}}; }
inline Condition withoutLiquid() { return {kLiquidCondition, {"absent"}}; }

// Every value is held as a double: a toggle as 0 or 1, a choice as its enumerator, a colour as 0xRRGGBB.
struct Parameter {
  std::string key;
  std::string label;
  // The panel section that shows it; none if only links and scripts set it.
  std::string group{};
  double initial = 0;
  Range range{};
  // The part of the range that is worth a slider's travel; all of it if empty.
  Range slider{0, 0};
  bool logarithmic = false;
  std::vector<Choice> choices{};
  std::string unit{};
  std::string help{};
  Condition when{};
  // A liquid that is carried as fractions of cells has one scheme, and no particles.
  bool isNotForFractions = false;
  Effect effect = Effect::live;
  ValueKind kind = ValueKind::number;

  // Both throw an InputError that names the key, the value and what is allowed.
  [[nodiscard]] double parse(std::string_view text) const;
  void check(double value) const;

  [[nodiscard]] std::string format(double value) const;
  // "a whole number from 4 to 4096"
  [[nodiscard]] std::string describeAllowed() const;
  [[nodiscard]] bool isNumeric() const { return kind == ValueKind::number || kind == ValueKind::integer; }
};

using Parameters = std::vector<Parameter>;

// A parameter, tied to the member of a settings struct that receives its value.
template <class Settings>
struct Row {
  Parameter parameter;
  void (*assign)(Settings&, double);
};

// A function that builds one runs once, so it is marked `minsize` to keep the download small.
template <class Settings>
using Table = std::vector<Row<Settings>>;

// Becomes a row of any table whose settings have this member. The member's type decides the kind of value.
template <auto kMember>
struct Binding {
  Parameter parameter;

  template <class Settings>
  operator Row<Settings>() && {  // NOLINT(google-explicit-constructor)
    using Value = std::remove_reference_t<decltype(Settings().*kMember)>;
    if constexpr (std::is_same_v<Value, int>) parameter.kind = ValueKind::integer;
    if constexpr (std::is_same_v<Value, bool>) parameter.kind = ValueKind::toggle;
    if constexpr (std::is_same_v<Value, Color>) parameter.kind = ValueKind::color;
    if constexpr (std::is_enum_v<Value>) parameter.kind = ValueKind::choice;
    return {std::move(parameter), assign<Settings, Value>};
  }

  template <class Settings, class Value>
  static void assign(Settings& settings, double value) {
    if constexpr (std::is_same_v<Value, Color>) {
      settings.*kMember = Color::fromHex(static_cast<std::uint32_t>(value));
    } else if constexpr (std::is_enum_v<Value>) {
      settings.*kMember = static_cast<Value>(static_cast<int>(value));
    } else {
      settings.*kMember = static_cast<Value>(value);
    }
  }
};

template <auto kMember>
Binding<kMember> row(Parameter parameter) {
  return {std::move(parameter)};
}

template <class... Settings>
Parameters parametersOf(const Table<Settings>&... tables) {
  Parameters all;
  const auto append = [&](const auto& table) {
    for (const auto& entry : table) all.push_back(entry.parameter);
  };
  (append(tables), ...);
  return all;
}

}  // namespace eddy
