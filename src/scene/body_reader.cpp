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
  if (formulas.radius.variesInTime() || formulas.width.variesInTime() || formulas.height.variesInTime())
    entry["density"].reject("that frees a body, whose size cannot then change in time.");
  const Shape shape = formulas.atTime(0);
  if (shape.radius == 0 && shape.size.x * shape.size.y == 0 && twiceAreaOf(shape.edges) == 0)
    entry["density"].reject(
        "this solid has no area, and so no mass. Give it some thickness, and an outline that does not cross itself.");
}

std::array<bool, kWays> readWays(const Entry& entry) {
  if (!entry.isGiven()) return Freedom().ways;
  std::array<bool, kWays> ways{};
  for (const Entry& way : entry.isText() ? std::vector{entry} : entry.elements(8)) {
    // A flat scene has no z to move in.
    if (const std::size_t index = way.choice({"x", "y", "angle", "z"}); index < kWays) ways[index] = true;
  }
  return ways;
}

}  // namespace

void readBody(const Entry& entry, const Constants& constants, Item& solid) {
  const bool isFree = entry["density"].isGiven();
  if (isFree || entry["friction"].isGiven())
    solid.friction = readWithin(entry["friction"], constants, {0, 100}, kUsualFriction);
  if (isFree || entry["restitution"].isGiven())
    solid.restitution = readWithin(entry["restitution"], constants, {0, 1}, kUsualRestitution);
  if (entry["contact_angle"].isGiven()) solid.contactAngle = readWithin(entry["contact_angle"], constants, {0, 180});
  for (const std::string& key : kFreedomKeys) {
    if (!isFree && entry[key].isGiven())
      entry[key].reject("only a free body has that. Give the solid a density, or move it by formulas of t.");
    solid.fluid.given.erase(key);
  }
  if (!isFree) return;
  checkShape(entry, solid.shape);
  const auto number = [&](const char* key) { return readWithin(entry[key], constants, {-1e15, 1e15}, 0); };
  const auto amount = [&](const char* key) { return readWithin(entry[key], constants, {0, 1e15}, 0); };
  Freedom& freedom = solid.freedom.emplace();
  freedom.density = readWithin(entry["density"], constants, {1e-9, 1e12});
  freedom.velocity = {{number("u"), number("v"), radiansOf(number("spin"))}};
  freedom.ways = readWays(entry["free"]);
  freedom.spring = {{amount("spring"), amount("spring"), amount("angle_spring")}};
  freedom.damping = {{amount("damping"), amount("damping"), amount("angle_damping")}};
  if (!entry["hinge"].isGiven()) return;
  if (!freedom.ways[kTurn] && !solid.shape.angle.variesInTime())
    entry["free"].reject(
        "a hinged body can only turn, so that must have \"angle\", or else the angle must follow a formula of t.");
  const std::vector<Entry> point = entry["hinge"].elements(2);
  if (point.size() != 2) entry["hinge"].reject("a point must be [x, y].");
  freedom.hinge = Twist{{point[kX].number(constants), point[kY].number(constants), 0}}.linear();
}

}  // namespace eddy
