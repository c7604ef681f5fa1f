#include "scene/schema.hpp"

namespace eddy {

namespace {

const std::vector<ShapeSpec>& flatShapes() {
  static const std::vector<ShapeSpec> shapes{
      {"disc", ShapeKind::disc, {"x", "y", "radius", "angle"}},
      {"box", ShapeKind::box, {"x", "y", "width", "height", "angle"}},
      {"capsule", ShapeKind::capsule, {"x", "y", "length", "radius", "angle"}},
      {"polygon", ShapeKind::polygon, {"x", "y", "angle", "points", "outlines"}},
      {"airfoil", ShapeKind::airfoil, {"x", "y", "naca", "points", "chord", "angle"}},
      {"point", ShapeKind::disc, {"x", "y", "angle"}},
      {"line", ShapeKind::capsule, {"x", "y", "length", "angle"}},
      {"everywhere", ShapeKind::everywhere, {}},
  };
  return shapes;
}

std::vector<ShapeSpec> solidShapes() {
  std::vector<ShapeSpec> shapes{{"sphere", ShapeKind::sphere, {"x", "y", "radius", "angle"}}};
  shapes.insert(shapes.end(), flatShapes().begin(), flatShapes().end());
  shapes.insert(shapes.end() - 1, {"mesh", ShapeKind::mesh, {"x", "y", "size", "angle", "file", "mesh"}});
  for (ShapeSpec& shape : shapes) {
    if (shape.kind == ShapeKind::everywhere) continue;
    shape.keys.insert(shape.keys.begin() + 2, "z");
    const bool isExtruded = !shape.isThin() && shape.kind != ShapeKind::sphere && shape.kind != ShapeKind::mesh;
    if (isExtruded) shape.keys.insert(std::ranges::find(shape.keys, "angle"), "depth");
    shape.keys = shape.keys + Names{"angle_x", "angle_y", "axis"};
  }
  return shapes;
}

}  // namespace

std::span<const ShapeSpec> shapeSpecs(int dimensions) {
  static const std::vector<ShapeSpec> solid = solidShapes();
  return dimensions == 3 ? solid : flatShapes();
}

Names freedomKeys(int dimensions) {
  return Names{"density", "u", "v"} + (dimensions == 3 ? Names{"w", "spin", "spin_x", "spin_y"} : Names{"spin"}) +
         Names{"free", "spring", "damping", "angle_spring", "angle_damping", "hinge"};
}

std::string EngineSchema::subject() const {
  return (dimensions == 3 && !sides.empty() ? "In 3D, the " : "The ") + name + " engine";
}

const FieldSpec* EngineSchema::find(std::string_view field) const {
  const auto found = std::ranges::find(fields, field, &FieldSpec::name);
  return found == fields.end() ? nullptr : &*found;
}

Names EngineSchema::carriedKeys() const {
  Names keys;
  for (const FieldSpec& field : fields) {
    if (field.transport != Transport::none && field.tint < 0) keys.emplace_back(field.name);
  }
  return keys;
}

Names EngineSchema::heldKeys() const {
  Names keys = carriedKeys();
  std::erase_if(keys, [&](const std::string& key) { return find(key)->atWalls != AtWalls::held; });
  return keys;
}

Names EngineSchema::initialKeys() const {
  if (find("terrain") != nullptr) return {"terrain"};
  return carriedKeys() + (has(Role::liquid) ? Names{"color", "liquid"} : Names{"color"});
}

Names EngineSchema::keysOf(Role role) const {
  switch (role) {
    case Role::source: return carriedKeys() + Names{"color", "rate", "softness"};
    case Role::force:
      return Names(kAccelerationKeys.begin(), kAccelerationKeys.begin() + dimensions) + Names{"softness"};
    case Role::solid:
      return Names{"color"} + heldKeys() +
             (hasBodies ? freedomKeys(dimensions) + Names{"friction", "restitution", "contact_angle"} : Names{});
    case Role::tap:
      return Names{"smoke"} + Names(kComponentNames.begin(), kComponentNames.begin() + dimensions) +
             Names{"temperature", "color", "fluid"};
    case Role::liquid: return {"smoke", "temperature", "color"};
    default: return {};
  }
}

Names EngineSchema::keysOf(Side side, SideKind kind) const {
  switch (kind) {
    case SideKind::inflow: return initialKeys();
    case SideKind::noSlip: {
      Names keys;
      for (int axis = 0; wallsSlide && axis < dimensions; ++axis) {
        if (axis != axisOf(side)) keys.emplace_back(kComponentNames[axis]);
      }
      return keys + heldKeys();
    }
    case SideKind::freeSlip: return heldKeys();
    default: return {};
  }
}

void EngineSchema::addFields(std::span<const FieldSpec> rows, const Names& except) {
  for (const FieldSpec& field : rows) {
    if (std::ranges::count(except, field.name) > 0 || (field.needsDepth && dimensions < 3)) continue;
    if (!field.label.empty()) named("view").choices.emplace_back(field.name, field.label, fields.size());
    fields.push_back(field);
  }
}

void EngineSchema::drop(const Names& keys) {
  std::erase_if(parameters, [&](const Parameter& each) { return std::ranges::count(keys, each.key) > 0; });
}

void EngineSchema::keepChoices(std::string_view key, const Names& names) {
  std::erase_if(named(key).choices, [&](const Choice& each) { return std::ranges::count(names, each.name) == 0; });
}

void EngineSchema::dropChoices(std::string_view key, const Names& names) {
  std::erase_if(named(key).choices, [&](const Choice& each) { return std::ranges::count(names, each.name) > 0; });
}

}  // namespace eddy
