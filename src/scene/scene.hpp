// A scene: one JSON document, and everything that it resolves to.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/domain.hpp"
#include "core/geometry.hpp"
#include "scene/formula.hpp"
#include "scene/json.hpp"
#include "scene/parameter.hpp"

namespace eddy {

constexpr int kFormatVersion = 1;

// What a scene needs to know of an engine.
struct EngineSchema {
  std::string name;
  Parameters parameters;
};

using Schemas = std::span<const EngineSchema>;

// Fluid as a source gives it, a side lets it in, or a run starts with it.
struct FluidFormulas {
  std::optional<Formula> u;
  std::optional<Formula> v;
  std::optional<Formula> smoke;
  std::array<Formula, 3> color{Formula(1), Formula(1), Formula(1)};
};

struct ShapeFormulas {
  ShapeKind kind = ShapeKind::everywhere;
  Formula x;
  Formula y;
  Formula radius;
  Formula width;
  Formula height;
  // In degrees, anticlockwise.
  Formula angle;

  [[nodiscard]] Shape atTime(double t) const;
  [[nodiscard]] bool variesInTime() const;
};

enum class Role : std::uint8_t { source, force };

struct Item {
  Role role = Role::source;
  ShapeFormulas shape;
  // The depth over which its effect fades in from the outline.
  Formula softness;
  // A source draws the fluid within it towards this, at `rate` per unit time, or at once if there is no rate.
  FluidFormulas fluid;
  std::optional<Formula> rate;
  // A force's acceleration.
  Formula ax;
  Formula ay;
};

// A key of the scene: one of its variables, or a parameter of its engine.
struct Setting {
  Parameter parameter;
  double value = 0;
  bool isVariable = false;
};

struct Scene;
using ScenePtr = std::shared_ptr<const Scene>;

struct Scene {
  std::shared_ptr<const Json> document;
  Schemas schemas;

  // The preset that its link starts from; "custom" if none.
  std::string preset;
  std::string engine;
  std::string title;
  std::string caption;
  Domain domain;
  // `domain.dx` before rounding to a float.
  double cellWidth = 1;
  PerSide<FluidFormulas> sides;
  FluidFormulas initial;
  std::vector<Item> items;
  std::vector<Setting> settings;
  // The keys to put in front of the user first.
  Names controls;

  // Throws an InputError that suggests the nearest key.
  [[nodiscard]] const Setting& setting(std::string_view key) const;
  [[nodiscard]] const Setting* find(std::string_view key) const;
  [[nodiscard]] double value(std::string_view key) const { return setting(key).value; }
  [[nodiscard]] bool applies(const Parameter& parameter) const;

  template <class Settings>
  [[nodiscard]] Settings read(const Table<Settings>& table) const {
    Settings result{};
    for (const Row<Settings>& entry : table) entry.assign(result, value(entry.parameter.key));
    return result;
  }

  // Whether a run of `earlier` could not simply carry on as this scene.
  [[nodiscard]] bool needsRestartAfter(const Scene& earlier) const;
  // The scene file.
  [[nodiscard]] std::string toText() const;
};

}  // namespace eddy
