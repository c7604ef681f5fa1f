#include "scene/scene.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>
#include <numbers>
#include <ranges>

#include "core/errors.hpp"

namespace eddy {
namespace {

// The values that go into the state at step 0.
std::vector<double> initialInputsOf(const Scene& scene) {
  std::vector<double> inputs;
  const auto append = [&](const Formula& formula) {
    inputs.insert(inputs.end(), formula.inputs().begin(), formula.inputs().end());
  };
  const auto appendFluid = [&](const FluidFormulas& fluid) {
    for (const auto& [field, formula] : fluid.given) append(formula);
    std::ranges::for_each(fluid.color, append);
  };
  appendFluid(scene.initial);
  append(scene.initialLiquid.value_or(Formula()));
  append(scene.initialTerrain);
  for (const Item& item : scene.items) {
    const ShapeFormulas& shape = item.shape;
    if (!item.isPool()) continue;
    inputs.push_back(valueOf(item.role));
    appendFluid(item.fluid);
    // A plain number is no formula's input.
    for (const auto& [field, formula] : item.fluid.given) inputs.push_back(std::fmax(formula.at(0, 0, 0), -INFINITY));
    for (const Formula& part : item.fluid.color) inputs.push_back(std::fmax(part.at(0, 0, 0), -INFINITY));
    const Shape start = shape.atTime(0);
    inputs.insert(inputs.end(), {start.centre.x, start.centre.y, start.radius, start.size.x, start.size.y, start.axis.x,
                                 start.axis.y, start.z, start.depth});
    for (const Vec3 axis : start.axes) inputs.insert(inputs.end(), {axis.x, axis.y, axis.z});
    for (const Formula* formula : shape.formulas()) append(*formula);
    for (const LineSegment& edge : shape.edges) inputs.insert(inputs.end(), {edge.to.x, edge.to.y});
  }
  return inputs;
}

}  // namespace

Shape ShapeFormulas::atTime(double t) const {
  const double radians = radiansOf(angle.at(0, 0, t));
  Axes axes;
  axes.turn({1, 0, 0}, radiansOf(angleX.at(0, 0, t)));
  axes.turn({0, 1, 0}, radiansOf(angleY.at(0, 0, t)));
  axes.turn(axis, radians);
  return {.kind = kind,
          .centre = {x.atTime(t), y.atTime(t)},
          .radius = radius.atTime(t),
          .size = {width.atTime(t), height.atTime(t)},
          .axis = directionOf(radians),
          .edges = edges,
          .z = z.atTime(t),
          .depth = depth.atTime(t),
          .axes = axes,
          .mesh = mesh.get()};
}

bool ShapeFormulas::variesInTime() const { return std::ranges::any_of(formulas(), &Formula::variesInTime); }

bool FluidFormulas::variesInTime() const {
  const auto varies = [](const auto& field) { return field.second.variesInTime(); };
  return std::ranges::any_of(given, varies) || std::ranges::any_of(color, &Formula::variesInTime);
}

bool Item::variesInTime() const {
  return shape.variesInTime() || (rate && rate->variesInTime()) || fluid.variesInTime() || softness.variesInTime() ||
         std::ranges::any_of(acceleration, &Formula::variesInTime);
}

const Setting* Scene::find(std::string_view key) const {
  const auto found = std::ranges::find_if(settings, [&](const Setting& each) { return each.isOwn(key); });
  return found == settings.end() ? nullptr : &*found;
}

const Setting& Scene::setting(std::string_view key) const {
  const auto typed = std::ranges::find_if(settings, [&](const Setting& each) { return each.parameter.key == key; });
  if (typed != settings.end()) return *typed;
  if (const Setting* own = key.starts_with(kOwnPrefix) ? find(key.substr(kOwnPrefix.size())) : nullptr) return *own;
  Names keys;
  for (const Setting& each : settings) keys.push_back(each.parameter.key);
  throw InputError(std::format("This scene has no key {}.{}", quote(key), suggest(key, keys)));
}

template <int D>
Vec<D> Scene::gravity() const {
  const auto radians = [this](const char* key) {
    return static_cast<float>(value(key)) * std::numbers::pi_v<float> / 180;
  };
  const Vec2 inPlane = std::cos(radians("tilt_z")) * Vec2{std::sin(radians("tilt")), -std::cos(radians("tilt"))};
  return static_cast<float>(value("gravity")) * withZ<D>(inPlane, std::sin(radians("tilt_z")));
}

template Vec2 Scene::gravity() const;
template Vec3 Scene::gravity() const;

double Scene::initialInMiddle(std::string_view field) const {
  const Vec3 middle = 0.5F * domain.extent<3>();
  return initial[field] != nullptr ? initial[field]->at({middle.x, middle.y, middle.z}, 0) : std::nan("");
}

bool Scene::hasInlet() const {
  const auto bringsLiquid = [](const SideFormulas& stretch) { return stretch.liquid.has_value(); };
  return has(Role::tap) || std::ranges::any_of(std::views::join(sides), bringsLiquid);
}

FieldSet Scene::fieldsRead() const {
  FieldSet read;
  for (const Item& item : items) {
    for (const Formula& part : item.acceleration) read |= part.fieldsRead();
    for (const auto& [field, formula] : item.fluid.given) read |= formula.fieldsRead();
    for (const Formula& part : item.fluid.color) read |= part.fieldsRead();
  }
  return read;
}

bool Scene::usesFractions() const {
  if (!hasLiquid()) return false;
  const Setting* surface = find("surface");
  return hasAir() || value("surface_tension") > 0 || (surface != nullptr && surface->text() == "vof");
}

bool Scene::applies(const Parameter& parameter) const {
  if (parameter.isNotForFractions && usesFractions()) return false;
  if (parameter.when.values == aboveZero("").values) return hasLiquid() && value(parameter.when.key) > 0;
  if (parameter.when.key == withDye().key) return hasDye;
  if (parameter.when.key == withFuel().key) return carries("fuel");
  if (parameter.when.key == withHeat().key) return hasHeat();
  if (parameter.when.key == withWeight().key) return hasLiquid() || hasFreeBodies();
  if (parameter.when.key == kLiquidCondition) return hasLiquid() == (parameter.when.values == withLiquid().values);
  const Setting* other = find(parameter.when.key);
  return other == nullptr || std::ranges::count(parameter.when.values, other->text()) > 0;
}

std::string Scene::lostItemAt(double time) const {
  for (std::size_t k = 0; k < items.size(); ++k) {
    const ShapeFormulas& shape = items[k].shape;
    const auto isLost = [&](const Formula* formula) {
      return formula->variesInTime() && !std::isfinite(formula->atTime(time));
    };
    if (std::ranges::none_of(shape.formulas(), isLost)) continue;
    return std::format(
        "The place or size of items[{}], the {}{}, is not a finite number at t = {:.6g}. Give its formulas a value at "
        "all times, and reset.",
        k, kRoleNames[static_cast<std::size_t>(items[k].role)], items[k].name.empty() ? "" : " " + quote(items[k].name),
        time);
  }
  return "";
}

bool Scene::needsRestartAfter(const Scene& earlier) const {
  if (engine != earlier.engine || domain != earlier.domain) return true;
  // The start of a run is all that these have a say in.
  if (!agreesOn("initial", earlier)) return true;
  for (const FieldSpec* scalar : scalars) {
    const auto holds = [&](const SideFormulas& stretch) {
      return scalar->atWalls == AtWalls::held && stretch.fluid[scalar->name];
    };
    if (!std::ranges::equal(std::views::join(sides), std::views::join(earlier.sides), {}, holds, holds)) return true;
  }
  if (hasLiquid() != earlier.hasLiquid() || usesFractions() != earlier.usesFractions() || hasDye != earlier.hasDye ||
      scalars != earlier.scalars || initialInputsOf(*this) != initialInputsOf(earlier))
    return true;
  return std::ranges::any_of(settings, [&](const Setting& each) {
    const auto isAsBefore = [&](const Setting& before) {
      return before.isVariable == each.isVariable && before.name() == each.name() && before.value == each.value;
    };
    return each.parameter.effect == Effect::restart && std::ranges::none_of(earlier.settings, isAsBefore);
  });
}

bool Scene::runsAs(const Scene& other) const {
  const auto sameIn = [&](const char* part) { return agreesOn(part, other); };
  const auto agrees = [](const Setting& a, const Setting& b) {
    return a.parameter.key == b.parameter.key && (a.parameter.effect == Effect::view || a.value == b.value);
  };
  return std::ranges::equal(settings, other.settings, agrees) &&
         std::ranges::all_of(
             std::array{"engine", "variables", "domain", "initial", "items", "painted", "curves", "scales"}, sameIn);
}

bool Scene::agreesOn(const char* part, const Scene& other) const {
  if (!document->contains(part) || !other.document->contains(part))
    return document->value(part, Json()) == other.document->value(part, Json());
  return document->at(part) == other.document->at(part);
}

std::string Scene::toText() const {
  // A line for each number would take a long recording past the size that can be opened again.
  const std::string indented = document->dump(2);
  return (indented.size() < kMaxDocumentBytes / 8 ? indented : document->dump()) + "\n";
}

}  // namespace eddy
