// A scene: one JSON document, and everything that it resolves to.
#pragma once

#include <array>
#include <bitset>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/domain.hpp"
#include "core/geometry.hpp"
#include "core/screw.hpp"
#include "scene/formula.hpp"
#include "scene/json.hpp"
#include "scene/past.hpp"
#include "scene/schema.hpp"

namespace eddy {

constexpr int kFormatVersion = 1;

// Fluid as a source gives it, a side lets it in, or a run starts with it.
struct FluidFormulas {
  // By the name of the field.
  std::map<std::string, Formula, std::less<>> given{};
  std::array<Formula, 3> color{Formula(1), Formula(1), Formula(1)};

  [[nodiscard]] bool variesInTime() const;
  // Null if the field is not given.
  const Formula* operator[](std::string_view field) const {
    const auto found = given.find(field);
    return found == given.end() ? nullptr : &found->second;
  }
};

// What a scene says of one stretch of a side.
struct SideFormulas {
  FluidFormulas fluid{};
  // On an inflow, the depth below the surface. Liquid enters where it is above zero.
  std::optional<Formula> liquid{};
};

// For each side, one for each of the domain's stretches.
using SidesFormulas = PerSide<std::vector<SideFormulas>>;

struct ShapeFormulas {
  ShapeKind kind = ShapeKind::everywhere;
  Formula x{};
  Formula y{};
  Formula radius{};
  Formula width{};
  Formula height{};
  // In degrees, anticlockwise.
  Formula angle{};
  std::vector<LineSegment> edges{};
  // The rest are for 3D. It is turned about x, then about y, and then by `angle` about `axis`.
  Formula z{};
  Formula depth{INFINITY};
  Formula angleX{};
  Formula angleY{};
  Vec3 axis{0, 0, 1};
  // Its longest side is `width`.
  std::shared_ptr<const Mesh> mesh{};

  [[nodiscard]] Shape atTime(double t) const;
  [[nodiscard]] bool variesInTime() const;
  [[nodiscard]] std::array<const Formula*, 10> formulas() const {
    return {&x, &y, &z, &radius, &width, &height, &depth, &angle, &angleX, &angleY};
  }
  [[nodiscard]] bool changesSize() const {
    return radius.variesInTime() || width.variesInTime() || height.variesInTime() || depth.variesInTime();
  }
};

constexpr double kUsualFriction = 0.3;
constexpr double kUsualRestitution = 0.2;

// The density, first velocity and constraints of a free body.
template <int D>
struct Freedom {
  double density = 1;
  // At the start.
  Screw<D> velocity;
  // In any other way it follows its formula.
  std::bitset<kWays<D>> ways = ~std::bitset<kWays<D>>();
  Screw<D> spring;
  Screw<D> damping;
  std::optional<Vec<D>> hinge;

  [[nodiscard]] bool turnsFreely() const { return (ways >> D).any(); }
  // Of the ways to turn, it follows its formulas only if none is free.
  [[nodiscard]] bool follows(int way) const { return way < D ? !ways[way] : !turnsFreely(); }
};

struct Item {
  Role role = Role::source;
  // Letters, digits and _. It begins the names of its measures.
  std::string name;
  ShapeFormulas shape;
  // The depth over which its effect fades in from the outline.
  Formula softness;
  // A source draws the fluid within it towards this, at `rate` per unit time, or at once if there is no rate.
  FluidFormulas fluid;
  std::optional<Formula> rate;
  // A force's acceleration.
  std::array<Formula, 3> acceleration;
  Color solidColor = Color::fromHex(0x8792A8);
  // In a flat scene, it has no way but those of the plane.
  std::optional<Freedom<3>> freedom;
  // A free body has both. Any other solid may.
  std::optional<double> friction;
  std::optional<double> restitution;
  // In degrees, if a solid has its own.
  std::optional<double> contactAngle;
  // Of a tap.
  bool givesAir = false;

  [[nodiscard]] bool variesInTime() const;
  // It puts liquid or air in place when a run starts.
  [[nodiscard]] bool isPool() const { return role == Role::liquid || role == Role::air; }
  [[nodiscard]] bool isLineProbe() const { return role == Role::probe && shape.kind == ShapeKind::capsule; }
  // How far a source moves the fluid towards its target in a step, from 0 to 1.
  [[nodiscard]] float fractionIn(float dt, double time) const {
    return rate ? -std::expm1(-rate->atTime(time) * dt) : 1;
  }
};

// A rectangle of painted cells, as half-open ranges on the scene's grid.
struct PaintedRun {
  int bottom;
  int top;
  int left;
  int right;
  std::uint32_t color;
};

// Published values, to draw over a plot: points, or else a formula of the plot's own axis.
struct Published {
  std::string label;
  std::vector<std::array<double, 2>> points;
  Formula formula;
};

// Measures against time, or what a line probe reads against x or y.
struct PlotSpec {
  std::string title;
  std::string probe;
  std::string along;
  Names series;
  std::vector<Published> published;
  // Why some published values are left out, if any are.
  std::string note{};
  // A solid or a wall, to plot cp and cf along.
  std::string surface{};
};

// What the dimensionless numbers are made with, and what the scene's units are called.
struct Scales {
  std::optional<double> length;
  std::optional<double> speed;
  // In 3D, for the coefficients of force.
  std::optional<double> area;
  UnitNames units;
};

// A variable can take the name of one of Eddy's own keys. With this in front, a key always means Eddy's.
constexpr std::string_view kOwnPrefix = "eddy.";

// A key of the scene: one of its variables, or a parameter of its engine.
struct Setting {
  // Its key is as a user must type it.
  Parameter parameter;
  double value = 0;
  bool isVariable = false;

  [[nodiscard]] std::string text() const { return parameter.format(value); }
  // Its key in the document's `variables` or `parameters`.
  [[nodiscard]] std::string name() const { return std::string(bareKey()); }
  [[nodiscard]] std::string_view bareKey() const {
    return std::string_view(parameter.key).substr(parameter.key.starts_with(kOwnPrefix) ? kOwnPrefix.size() : 0);
  }
  [[nodiscard]] bool isOwn(std::string_view key) const { return !isVariable && bareKey() == key; }
};

struct Curve {
  const CurveSpec* spec;
  Formula formula;
};

// A key and its value as typed in a link or on the command line.
struct Override {
  std::string key;
  std::string value;
};
using Overrides = std::vector<Override>;

// One of the copies of a scene that the page shows side by side.
struct PaneSpec {
  std::string label;
  Overrides overrides;
};

struct Scene;
using ScenePtr = std::shared_ptr<const Scene>;

struct Scene {
  std::shared_ptr<const Json> document;
  Schemas schemas;
  const EngineSchema* schema = nullptr;

  // The preset that its link starts from; "custom" if none.
  std::string preset;
  std::string engine;
  std::string title;
  std::string caption;
  Domain domain;
  // `domain.dx` before rounding to a float.
  double cellWidth = 1;
  // The fields that this scene carries besides its velocity: smoke, then those that it gives a value anywhere.
  std::vector<const FieldSpec*> scalars;
  // A liquid carries its smoke, as dye, only if the scene gives it some.
  bool hasDye = true;
  SidesFormulas sides;
  FluidFormulas initial;
  // About the depth below the surface: above zero in the liquid.
  std::optional<Formula> initialLiquid;
  Formula initialTerrain;
  std::vector<Curve> curves;
  std::vector<Item> items;
  std::vector<PaintedRun> painted;
  Scales scales;
  std::vector<PlotSpec> plots;
  std::vector<PaneSpec> panes;
  std::vector<RecordedStroke> strokes;
  std::vector<PastEvent> past;
  std::vector<Setting> settings;
  // The keys to put in front of the user first.
  Names controls;
  // What the user should know of how it was read.
  Names notices;

  // What a user means by a key. Throws an InputError that suggests the nearest.
  [[nodiscard]] const Setting& setting(std::string_view key) const;
  // Eddy's own key, and never a variable of that name. `find` gives null, and `value` zero, if the engine has none.
  [[nodiscard]] const Setting* find(std::string_view key) const;
  [[nodiscard]] double value(std::string_view key) const { return find(key) != nullptr ? find(key)->value : 0; }
  [[nodiscard]] bool applies(const Parameter& parameter) const;

  [[nodiscard]] const Formula& curve(std::string_view key) const {
    return std::ranges::find_if(curves, [&](const Curve& each) { return each.spec->key == key; })->formula;
  }
  [[nodiscard]] bool is3d() const { return schema->dimensions == 3; }
  [[nodiscard]] bool isLandscape() const { return schema->find("terrain") != nullptr; }
  // Whether it is a flow in a 3D box.
  [[nodiscard]] bool hasDepth() const { return domain.dimensions() == 3; }
  // The first value that it gives a field in the middle of the domain, or NaN.
  [[nodiscard]] double initialInMiddle(std::string_view field) const;
  [[nodiscard]] bool has(Role role) const { return std::ranges::count(items, role, &Item::role) > 0; }
  [[nodiscard]] bool hasFreeBodies() const {
    return std::ranges::any_of(items, [](const Item& item) { return item.freedom.has_value(); }) ||
           std::ranges::any_of(strokes, [](const RecordedStroke& each) { return each.stroke.act == Act::drop; });
  }
  // Towards the floor, unless the tank is tilted.
  template <int D>
  [[nodiscard]] Vec<D> gravity() const;
  // The fluid's. An engine that has no such key has 1.
  [[nodiscard]] double density() const { return find("density") != nullptr ? value("density") : 1; }
  // Whether liquid comes in, by a tap or a side.
  [[nodiscard]] bool hasInlet() const;
  [[nodiscard]] bool hasLiquid() const { return initialLiquid || has(Role::liquid) || hasInlet(); }
  // Whether a second fluid fills the rest.
  [[nodiscard]] bool hasAir() const { return hasLiquid() && value("air_density") > 0; }
  // Whether the liquid is a fraction of each cell, and not particles.
  [[nodiscard]] bool usesFractions() const;

  [[nodiscard]] bool carries(std::string_view scalar) const {
    return std::ranges::count(scalars, scalar, &FieldSpec::name) > 0;
  }
  // By the formulas of its forces and sources.
  [[nodiscard]] FieldSet fieldsRead() const;
  [[nodiscard]] bool hasHeat() const { return carries("temperature"); }

  // A row that this engine has dropped gives its default.
  template <class Settings>
  [[nodiscard]] Settings read(const Table<Settings>& table) const {
    Settings result{};
    for (const Row<Settings>& entry : table) {
      const Setting* own = find(entry.parameter.key);
      entry.assign(result, own != nullptr ? own->value : entry.parameter.initial);
    }
    return result;
  }

  // Empty, or a message that names an item whose place or size is not a number at this time.
  [[nodiscard]] std::string lostItemAt(double time) const;
  // Whether a run of `earlier` could not simply carry on as this scene.
  [[nodiscard]] bool needsRestartAfter(const Scene& earlier) const;
  // Whether the two differ only in what is shown, or in strokes, which are read when a run starts.
  [[nodiscard]] bool runsAs(const Scene& other) const;

  [[nodiscard]] bool agreesOn(const char* part, const Scene& other) const;

  // The scene file.
  [[nodiscard]] std::string toText() const;
};

}  // namespace eddy
