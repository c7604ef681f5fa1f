#include "scene/item_reader.hpp"

#include "scene/shape_reader.hpp"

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

}  // namespace

FluidFormulas readFluid(const Entry& entry, const Constants& constants, const Names& fields) {
  FluidFormulas fluid;
  for (const std::string& field : fields) {
    if (entry[field].isGiven()) fluid.given[field] = entry[field].formula(constants, Varies::freely);
  }
  if (entry["color"].isGiven()) fluid.color = readColor(entry["color"], constants);
  return fluid;
}

Item readItem(const Entry& entry, const Constants& constants, const Names& fields) {
  Names keys{"name", "role", "shape"};
  Item item;
  item.role =
      static_cast<Role>(entry["role"].choice({"source", "force", "solid", "liquid", "tap", "drain", "probe", "rake"}));
  item.name = asIdentifier(entry["name"].text(""));
  item.shape = readShape(entry, constants, keys);
  item.softness = entry["softness"].formula(constants, Varies::inTime, 0);
  switch (item.role) {
    case Role::source:
      keys.insert(keys.end(), fields.begin(), fields.end());
      keys.insert(keys.end(), {"color", "rate", "softness"});
      item.fluid = readFluid(entry, constants, fields);
      item.rate = readIfGiven(entry["rate"], constants, Varies::inTime);
      if (item.fluid.given.empty()) item.fluid.given["smoke"] = Formula(1);
      break;
    case Role::force:
      keys.insert(keys.end(), {"ax", "ay", "softness"});
      item.ax = entry["ax"].formula(constants, Varies::freely, 0);
      item.ay = entry["ay"].formula(constants, Varies::freely, 0);
      break;
    case Role::tap:
      keys.insert(keys.end(), {"u", "v"});
      for (const char* key : {"u", "v"}) item.fluid.given[key] = entry[key].formula(constants, Varies::freely, 0);
      break;
    case Role::probe:
    case Role::rake:
      if (item.shape.kind != ShapeKind::disc && item.shape.kind != ShapeKind::capsule)
        entry["shape"].reject("it must be point or line.");
      break;
    case Role::liquid:
    case Role::drain: break;
    case Role::solid:
      keys.insert(keys.end(), {"color", "temperature"});
      if (const auto held = readIfGiven(entry["temperature"], constants, Varies::inTime))
        item.fluid.given["temperature"] = *held;
      if (!entry["color"].isGiven()) break;
      const std::array<Formula, 3> color = readColor(entry["color"], constants);
      const auto part = [&](int index) { return std::min(1.0F, std::max(0.0F, color[index].atTime(0))); };
      item.solidColor = {part(0), part(1), part(2)};
  }
  entry.allowOnly(keys);
  return item;
}

}  // namespace eddy
