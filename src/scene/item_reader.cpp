#include "scene/item_reader.hpp"

namespace eddy {
namespace {

std::optional<Formula> readIfGiven(const Entry& entry, const Constants& constants, Varies varies) {
  return entry.isGiven() ? std::optional(entry.formula(constants, varies)) : std::nullopt;
}

std::array<Formula, 3> readColor(const Entry& entry, const Constants& constants) {
  constexpr const char* kAllowed = "it must be a colour such as \"#ff8800\", or [red, green, blue] from 0 to 1.";
  if (entry.isText()) {
    const std::optional<std::uint32_t> rgb = parseHexColor(trim(entry.text()));
    if (!rgb) entry.reject(kAllowed);
    const Color color = Color::fromHex(*rgb);
    return {Formula(color.red), Formula(color.green), Formula(color.blue)};
  }
  const std::vector<Entry> parts = entry.elements(3);
  if (parts.size() != 3) entry.reject(kAllowed);
  const auto part = [&](int index) { return parts[index].formula(constants, Varies::freely); };
  return {part(0), part(1), part(2)};
}

// Adds the keys that this kind of shape takes to `keys`.
ShapeFormulas readShape(const Entry& entry, const Constants& constants, Names& keys) {
  const auto read = [&](const char* key, std::optional<double> fallback = {}) {
    keys.emplace_back(key);
    return entry[key].formula(constants, Varies::inTime, fallback);
  };
  const auto readLength = [&](const char* key) {
    Formula length = read(key);
    if (!length.variesInTime() && length.at(0, 0, 0) < 0) entry[key].reject("it cannot be negative.");
    return length;
  };
  ShapeFormulas shape;
  shape.kind = static_cast<ShapeKind>(entry["shape"].choice({"everywhere", "disc", "box"}));
  if (shape.kind == ShapeKind::everywhere) return shape;
  shape.x = read("x");
  shape.y = read("y");
  if (shape.kind == ShapeKind::disc) shape.radius = readLength("radius");
  if (shape.kind == ShapeKind::box) {
    shape.width = readLength("width");
    shape.height = readLength("height");
    shape.angle = read("angle", 0);
  }
  return shape;
}

}  // namespace

FluidFormulas readFluid(const Entry& entry, const Constants& constants) {
  FluidFormulas fluid{.u = readIfGiven(entry["u"], constants, Varies::freely),
                      .v = readIfGiven(entry["v"], constants, Varies::freely),
                      .smoke = readIfGiven(entry["smoke"], constants, Varies::freely)};
  if (entry["color"].isGiven()) fluid.color = readColor(entry["color"], constants);
  return fluid;
}

Item readItem(const Entry& entry, const Constants& constants) {
  Names keys{"name", "role", "shape", "softness"};
  Item item;
  item.role = static_cast<Role>(entry["role"].choice({"source", "force"}));
  item.shape = readShape(entry, constants, keys);
  item.softness = entry["softness"].formula(constants, Varies::inTime, 0);
  switch (item.role) {
    case Role::source:
      keys.insert(keys.end(), {"u", "v", "smoke", "color", "rate"});
      item.fluid = readFluid(entry, constants);
      item.rate = readIfGiven(entry["rate"], constants, Varies::inTime);
      if (!item.fluid.u && !item.fluid.v && !item.fluid.smoke) item.fluid.smoke = Formula(1);
      break;
    case Role::force:
      keys.insert(keys.end(), {"ax", "ay"});
      item.ax = entry["ax"].formula(constants, Varies::freely, 0);
      item.ay = entry["ay"].formula(constants, Varies::freely, 0);
      break;
  }
  entry.allowOnly(keys);
  return item;
}

}  // namespace eddy
