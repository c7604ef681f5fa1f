#include "engines/hands.hpp"

#include <algorithm>
#include <format>

#include "numerics/distance.hpp"

namespace eddy {
namespace {

// In a step: the fraction of the way to the pointer, and the most cells.
constexpr float kEagerness = 0.25F;
constexpr float kFastestPull = 2;
// The rates, in a step, at which the grip takes up a hand's velocity, and at which a held body stops swinging.
constexpr double kGrip = 1;
constexpr double kWrist = 0.03;
constexpr std::array kDropColors{0xF2B134U, 0xED6A5AU, 0x7FD1AEU, 0xB79CEDU, 0xF4F1DEU};

}  // namespace

void moveHand(const Stroke& stroke, std::span<FreeBody> bodies, std::span<const Solid<2>> solids,
              const Domain& domain) {
  for (FreeBody& body : bodies) {
    if (!body.hand || length(body.hand->origin - stroke.from) != 0) continue;
    body.hand->target = stroke.to;
    if (stroke.act == Act::release) body.hand.reset();
    return;
  }
  // A hand closes only where it first comes down, so that one which missed catches nothing later.
  if (stroke.act != Act::grab || length(stroke.to - stroke.from) != 0) return;
  const auto armOf = [&](const FreeBody& body) { return nearestImage(domain, stroke.from - body.place.linear()); };
  const auto distanceTo = [&](const FreeBody& body) {
    const Shape& shape = solids[body.number].shape;
    return signedDistance(shape, splat(body.centreIn(shape) + armOf(body)))[0];
  };
  const auto nearest = std::ranges::min_element(bodies, {}, distanceTo);
  if (nearest == bodies.end() || distanceTo(*nearest) > stroke.radius) return;
  const Vec2 axis = nearest->axis();
  nearest->hand = {stroke.from, stroke.to, rotated(armOf(*nearest), {axis.x, -axis.y})};
}

void addPull(const FreeBody& body, const Domain& domain, double dt, Twist& force, Matrix& damping) {
  if (!body.hand) return;
  const Vec2 arm = rotated(body.hand->grip, body.axis());
  const Vec2 way = nearestImage(domain, body.hand->target - body.place.linear() - arm);
  const float fraction = std::min(kEagerness, kFastestPull * domain.dx / std::max(length(way), 1e-30F));
  const Matrix mass = body.mass + body.moments.addedMass(body.axis());
  const double stiffness = kGrip * (mass.rows[kX][kX] + mass.rows[kY][kY]) / dt;
  force += stiffness / dt * leverOf(arm, fraction * way);
  for (int axis = 0; axis < 2; ++axis) damping.addSquare(stiffness, leverOf(arm, along<2>(axis, 1.0F)));
  damping.rows[kTurn][kTurn] += kWrist * mass.rows[kTurn][kTurn] / dt;
}

Item droppedItem(const Stroke& stroke, std::size_t number, const Scene& scene) {
  Item item;
  item.role = Role::solid;
  item.name = std::format("dropped{}", number);
  while (std::ranges::count(scene.items, item.name, &Item::name) > 0) item.name += '_';
  const float radius = std::clamp(stroke.radius, scene.domain.dx, std::max(scene.domain.dx, scene.domain.height() / 4));
  const bool isBox = stroke.heldSmoke != 0;
  item.shape = {.kind = isBox ? ShapeKind::box : ShapeKind::disc,
                .x = Formula(stroke.to.x),
                .y = Formula(stroke.to.y),
                .radius = Formula(isBox ? 0 : radius),
                .width = Formula(isBox ? 2.2 * radius : 0),
                .height = Formula(isBox ? 1.4 * radius : 0),
                .angle = Formula(isBox ? 10 : 0)};
  item.solidColor = Color::fromHex(kDropColors[number % kDropColors.size()]);
  item.freedom.emplace().density = stroke.sweptSmoke * scene.density();
  item.friction = kUsualFriction;
  item.restitution = kUsualRestitution;
  return item;
}

}  // namespace eddy
