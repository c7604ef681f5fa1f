#include "engines/hands.hpp"

#include <algorithm>
#include <format>

#include "numerics/distance.hpp"
#include "numerics/periodic.hpp"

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

template <int D>
void moveHand(const Stroke& stroke, std::span<FreeBody<D>> bodies, std::span<const Solid<D>> solids,
              const Domain& domain) {
  const auto [from, to, velocity] = stroke.endsAndVelocity<D>();
  for (FreeBody<D>& body : bodies) {
    if (!body.hand || length(body.hand->origin - from) != 0) continue;
    body.hand->target = to;
    if (stroke.act == Act::release) body.hand.reset();
    return;
  }
  // A hand closes only where it first comes down, so that one which missed catches nothing later.
  if (stroke.act != Act::grab || length(to - from) != 0) return;
  const auto armOf = [&](const FreeBody<D>& body) { return nearestImage(domain, from - body.place.linear()); };
  const auto distanceTo = [&](const FreeBody<D>& body) {
    const Shape& shape = solids[body.number].shape;
    return signedDistance(shape, splat(body.centreIn(shape) + armOf(body)))[0];
  };
  const auto nearest = std::ranges::min_element(bodies, {}, distanceTo);
  if (nearest == bodies.end() || distanceTo(*nearest) > stroke.radius) return;
  nearest->hand = {from, to, nearest->frame().unturned(armOf(*nearest))};
}

template <int D>
void addPull(const FreeBody<D>& body, const Domain& domain, double dt, Screw<D>& force, Matrix<D>& damping) {
  if (!body.hand) return;
  const Vec<D> arm = body.frame().turned(body.hand->grip);
  const Vec<D> toTarget = nearestImage(domain, body.hand->target - body.place.linear() - arm);
  const float fraction = std::min(kEagerness, kFastestPull * domain.dx / std::max(length(toTarget), 1e-30F));
  const Matrix<D> mass = body.mass + body.moments.addedMass(body.frame());
  const double stiffness = kGrip * mass.linearTrace() / dt;
  force += stiffness / dt * leverOf(arm, fraction * toTarget);
  for (int axis = 0; axis < D; ++axis) damping.addSquare(stiffness, leverOf(arm, along<D>(axis, 1.0F)));
  for (int way = D; way < kWays<D>; ++way) damping.rows[way][way] += kWrist * mass.rows[way][way] / dt;
}

Item droppedItem(const Stroke& stroke, std::size_t number, const Scene& scene) {
  Item item;
  item.role = Role::solid;
  item.name = std::format("dropped{}", number);
  while (std::ranges::count(scene.items, item.name, &Item::name) > 0) item.name += '_';
  const float radius = std::clamp(stroke.radius, scene.domain.dx, std::max(scene.domain.dx, scene.domain.height() / 4));
  const bool isBox = stroke.heldSmoke != 0;
  item.shape = {.kind = isBox ? ShapeKind::box : (scene.hasDepth() ? ShapeKind::sphere : ShapeKind::disc),
                .x = Formula(stroke.to.x),
                .y = Formula(stroke.to.y),
                .radius = Formula(isBox ? 0 : radius),
                .width = Formula(isBox ? 2.2 * radius : 0),
                .height = Formula(isBox ? 1.4 * radius : 0),
                .angle = Formula(isBox ? 10 : 0)};
  if (scene.hasDepth()) {
    item.shape.z = Formula(stroke.endsAndVelocity<3>()[1].z);
    item.shape.depth = Formula(isBox ? 1.8 * radius : 0);
    item.shape.angleY = Formula(isBox ? 25 : 0);
  }
  item.solidColor = Color::fromHex(kDropColors[number % kDropColors.size()]);
  item.freedom.emplace().density = stroke.sweptSmoke * scene.density();
  item.friction = kUsualFriction;
  item.restitution = kUsualRestitution;
  return item;
}

EDDY_IN_2D_AND_3D(moveHand);
EDDY_IN_2D_AND_3D(addPull);

}  // namespace eddy
