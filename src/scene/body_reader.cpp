#include "scene/body_reader.hpp"

#include <algorithm>
#include <format>

namespace eddy {
namespace {

double readWithin(const Entry& entry, const Constants& constants, Range range, std::optional<double> fallback = {}) {
  const double value = entry.number(constants, fallback);
  if (!(value >= range.min && value <= range.max))
    entry.reject(std::format("it must be from {:g} to {:g}.", range.min, range.max));
  return value;
}

void checkShape(const Entry& entry, const ShapeFormulas& formulas) {
  if (formulas.kind == ShapeKind::everywhere) entry["shape"].reject("a free body needs an outline.");
  if (formulas.changesSize()) entry["density"].reject("that frees a body, whose size cannot then change in time.");
  const Shape shape = formulas.atTime(0);
  if (!std::isfinite(length(shape.place<3>()) + length(shape.axes[kX]) + length(shape.axes[kY])))
    entry["density"].reject("that frees a body, whose place and angle must then be numbers at t = 0.");
  const bool isExtruded = shape.kind != ShapeKind::sphere && shape.kind != ShapeKind::mesh;
  if (isExtruded && shape.depth == 0) entry["depth"].reject("a free body needs a depth above zero.");
  if (std::isinf(shape.depth) && (shape.axes[kZ].z < 0.99999F || formulas.axis.z != 1 ||
                                  formulas.angleX.variesInTime() || formulas.angleY.variesInTime()))
    entry["depth"].reject("a free body that is turned out of the plane of x and y needs a depth.");
  if (shape.radius == 0 && shape.size.x * (isExtruded ? shape.size.y : 1) == 0 && twiceAreaOf(shape.edges) == 0)
    entry["density"].reject(
        "this solid has no area, and so no mass. Give it some thickness, and an outline that does not cross itself.");
}

// Contact searches the cells within a body's radius, and a slip of units would make those billions.
void checkSize(const Entry& entry, const Shape& shape, const Constants& constants) {
  float size = std::max({shape.radius, shape.size.x, shape.size.y, std::isinf(shape.depth) ? 0 : shape.depth});
  for (const auto& [from, to] : shape.edges) size = std::max(size, length(to - from));
  if (size > 2 * (constants.at("width") + constants.at("height") + constants.depth))
    entry["density"].reject("that frees a body, which cannot be so much larger than the domain. Check its units.");
}

// One with no depth of its own, as any in a flat scene, keeps to the plane of x and y.
std::bitset<kWays<3>> readWays(const Entry& entry, const ShapeFormulas& shape, bool hasDepth) {
  constexpr std::array kBits{0b1U, 0b10U, 0b111000U, 0b100U, 0b1000U, 0b10000U, 0b100000U};
  const Names names = Names{"x", "y", "angle", "z"} + (hasDepth ? Names{"angle_x", "angle_y", "angle_z"} : Names{});
  unsigned ways = entry.isGiven() ? 0 : ~0U;
  for (const Entry& way : entry.isText() ? std::vector{entry} : entry.elements(8)) ways |= kBits[way.choice(names)];
  return ways & (std::isinf(shape.depth.at(0, 0, 0)) ? 0b100011U : 0b111111U);
}

Vec3 readHinge(const Entry& entry, const Constants& constants, const ShapeFormulas& shape) {
  const bool hasDepth = constants.depth > 0;
  const std::vector<Entry> point = entry.elements(hasDepth ? 3 : 2);
  if (point.size() < 2) entry.reject(hasDepth ? "a point must be [x, y, z]." : "a point must be [x, y].");
  return perAxis<3>([&](int axis) {
    return axis < std::ssize(point) ? static_cast<float>(point[axis].number(constants)) : shape.z.atTime(0);
  });
}

}  // namespace

void readBody(const Entry& entry, const Constants& constants, Item& solid) {
  const bool isFree = entry["density"].isGiven();
  if (isFree || entry["friction"].isGiven())
    solid.friction = readWithin(entry["friction"], constants, {0, 100}, kUsualFriction);
  if (isFree || entry["restitution"].isGiven())
    solid.restitution = readWithin(entry["restitution"], constants, {0, 1}, kUsualRestitution);
  if (entry["contact_angle"].isGiven()) solid.contactAngle = readWithin(entry["contact_angle"], constants, {0, 180});
  for (const std::string& key : freedomKeys(3)) {
    if (!isFree && entry[key].isGiven())
      entry[key].reject("only a free body has that. Give the solid a density, or move it by formulas of t.");
    solid.fluid.given.erase(key);
  }
  if (!isFree) return;
  checkShape(entry, solid.shape);
  checkSize(entry, solid.shape.atTime(0), constants);
  const auto number = [&](const char* key) { return readWithin(entry[key], constants, {-1e15, 1e15}, 0); };
  const auto amount = [&](const char* key) { return readWithin(entry[key], constants, {0, 1e15}, 0); };
  Freedom<3>& freedom = solid.freedom.emplace();
  freedom.density = readWithin(entry["density"], constants, {1e-9, 1e12});
  freedom.velocity = {{number("u"), number("v"), number("w"), radiansOf(number("spin_x")), radiansOf(number("spin_y")),
                       radiansOf(number("spin"))}};
  freedom.ways = readWays(entry["free"], solid.shape, constants.depth > 0);
  freedom.spring = Screw<3>::even(amount("spring"), amount("angle_spring"));
  freedom.damping = Screw<3>::even(amount("damping"), amount("angle_damping"));
  if (!entry["hinge"].isGiven()) return;
  if (!freedom.turnsFreely() &&
      std::ranges::none_of(std::array{&solid.shape.angle, &solid.shape.angleX, &solid.shape.angleY},
                           &Formula::variesInTime))
    entry["free"].reject(
        "a hinged body can only turn, so that must have \"angle\", or else the angle must follow a formula of t.");
  freedom.hinge = readHinge(entry["hinge"], constants, solid.shape);
}

}  // namespace eddy
