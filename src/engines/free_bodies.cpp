#include "engines/free_bodies.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace eddy {
namespace {

// In cells. Two that meet head on then close by less than the reach of contacts.
constexpr double kLongestMove = 0.4;
constexpr int kMostParts = 256;
// In sizes of the domain.
constexpr double kFarthestFlight = 10;
// Contact must not think a body heavier than the fluid then finds it, or each would overshoot the other.
constexpr double kShareOfAddedMass = 0.8;
// In heights of the domain.
constexpr float kTrailSpacing = 0.0125F;
constexpr std::size_t kUsualContactsEach = 48;

Ground groundOf(const Scene& scene) {
  std::vector<bool> painted(scene.painted.empty() ? 0 : scene.domain.cells());
  for (const PaintedRun& run : scene.painted) {
    for (int j = run.bottom; j < run.top; ++j)
      std::fill_n(painted.begin() + j * scene.domain.nx + run.left, run.right - run.left, true);
  }
  return {scene.domain, std::move(painted)};
}

bool hasSameOutline(const Shape& a, const Shape& b) {
  const auto isSame = [](const LineSegment& one, const LineSegment& other) { return length(one.to - other.to) == 0; };
  return a.radius == b.radius && length(a.size - b.size) == 0 && std::ranges::equal(a.edges, b.edges, isSame);
}

bool startsAlike(const FreeBody& a, const FreeBody& b) {
  const auto hingeOf = [](const FreeBody& body) {
    return twistOf(body.freedom.hinge.value_or(Vec2{}), body.freedom.hinge ? 1 : 0);
  };
  return a.home == b.home && a.freedom.velocity == b.freedom.velocity && a.freedom.ways == b.freedom.ways &&
         hingeOf(a) == hingeOf(b);
}

}  // namespace

void FreeBodies::adopt(const Scene& scene, std::span<Solid<2>> solids, std::span<const Solid<2>> earlier, double time) {
  domain_ = scene.domain;
  density_ = scene.density();
  viscosity_ = scene.value("viscosity");
  const std::vector<FreeBody> before = std::exchange(all, {});
  std::vector<int> fresh;
  for (int number = 0; number < std::ssize(solids); ++number) {
    Solid<2>& solid = solids[number];
    if (!solid.isFree()) continue;
    const auto old = std::ranges::find(before, solid.item->name, [](const FreeBody& body) { return body.item->name; });
    const bool isKnown = old != before.end();
    const bool keepsShape = isKnown && hasSameOutline(earlier[old->number].shape, solid.shape);
    FreeBody body(number, solid, keepsShape ? old->moments : momentsOf(solid.shape, domain_.dx), time);
    if (isKnown && time > 0 && startsAlike(*old, body)) {
      all.push_back(*old);
      all.back().number = number;
      all.back().item = body.item;
      all.back().freedom = body.freedom;
      all.back().moments = body.moments;
      // A changed formula moves it at once, as it does any solid, and not at a great speed.
      for (int way = 0; way < kWays; ++way) {
        if (!body.freedom.ways[way] && !body.freedom.hinge) all.back().place[way] = body.place[way];
      }
    } else {
      body.wetness = scene.hasLiquid() ? 0 : 1;
      all.push_back(body);
      // One that a tool drops on another is meant to be there.
      if (std::ranges::count(scene.items, body.item->name, &Item::name) > 0) fresh.push_back(number);
    }
    solid.shape = all.back().placed(solid.shape, domain_);
    solid.dragged = {};
  }
  if (all.empty()) return notice_.clear();
  if (solids.size() != earlier.size()) solver_.forget();
  ground_ = groundOf(scene);
  contacts_.reserve(kUsualContactsEach * all.size());
  solver_.reserve(kUsualContactsEach * all.size());
  setUpColliders(solids);
  if (!fresh.empty()) notice_ = checkStart(solids, fresh);
}

std::string FreeBodies::checkStart(std::span<const Solid<2>> solids, std::span<const int> fresh) {
  placeColliders(solids, 0, 1);
  findContacts(colliders_, ground_, domain_, contacts_);
  const auto nameOf = [&](int number) {
    return number == std::ssize(solids) ? "or beyond a wall or painted cells"
                                        : (solids[number].isTap() ? "a tap" : quote(solids[number].item->name));
  };
  for (const int number : fresh) {
    for (const Contact& contact : contacts_) {
      const auto [a, b, ball, feature] = contact.key;
      if ((a == number || b == number) && contact.gap < -0.5F * domain_.dx)
        return std::format("The body {} starts inside {}, and is pushed out. Move it clear.", nameOf(number),
                           nameOf(a == number ? b : a));
    }
    const Shape given = solids[number].item->shape.atTime(0);
    const Shape& seen = solids[number].shape;
    const float area = std::abs(twiceAreaOf(given.edges)) / 2;
    const double seenArea = std::ranges::find(all, number, &FreeBody::number)->moments.area;
    if (given.edges.empty() ? !hasSameOutline(given, seen) : seenArea > 1.1 * area)
      return std::format(
          "The body {} is thinner than the grid can hold, so it is made {} cells thick, and is heavier for it. "
          "Raise the resolution.",
          nameOf(number), kThinnestSolid);
  }
  return "";
}

std::string FreeBodies::notice() const {
  const auto gone = std::ranges::find_if(all, &FreeBody::isGone);
  if (gone == all.end() || !notice_.empty()) return notice_;
  return std::format("The body {} has left by an open side, and is so far away that it has been stopped.",
                     quote(gone->item->name));
}

// A spring that would swing it through more than a radian in a step is slowed to that, which keeps it stable.
Matrix FreeBodies::massOf(const FreeBody& body, double dt) const {
  Twist mass = body.freedom.density * body.moments.mass();
  for (int way = 0; way < kWays; ++way) mass[way] = std::max(mass[way], body.freedom.spring[way] * dt * dt) / density_;
  return Matrix::diagonal(mass);
}

void FreeBodies::setUpColliders(std::span<const Solid<2>> solids) {
  colliders_.assign(solids.size() + 1, {});
  for (std::size_t k = 0; k < solids.size(); ++k) {
    const Solid<2>& solid = solids[k];
    Collider& collider = colliders_[k];
    collider.friction = solid.item->friction;
    collider.restitution = solid.item->restitution;
    collider.velocity = twistOf(solid.motion.velocity, solid.motion.spin.z);
    collider.reach = solid.shape.kind == ShapeKind::everywhere ? -INFINITY : reachOf(solid.shape, solid.shape.centre);
  }
  for (const FreeBody& body : all) {
    const Shape& shape = solids[body.number].shape;
    colliders_[body.number].reach = reachOf(shape, body.centreIn(shape));
    colliders_[body.number].isFree = !body.isGone;
  }
}

void FreeBodies::placeColliders(std::span<const Solid<2>> solids, double early, double dt) {
  for (std::size_t k = 0; k < solids.size(); ++k) {
    if (solids[k].isFree()) continue;
    const Twist back = -early * colliders_[k].velocity;
    Shape& shape = colliders_[k].shape = solids[k].shape;
    shape.axis = shape.turned(directionOf(back[kTurn]));
    colliders_[k].pivot = shape.centre = shape.centre + back.linear();
  }
  for (const FreeBody& body : all) {
    Collider& collider = colliders_[body.number];
    collider.shape = body.placed(solids[body.number].shape, domain_);
    collider.pivot = body.centreIn(collider.shape);
    // A blow moves the fluid too: its added mass, and no less than Stokes's drag in a step.
    const double share = kShareOfAddedMass * body.wetness * std::min(body.wetness, 1.0);
    const Matrix fluid =
        body.moments.addedMass(body.axis()) + Matrix::diagonal(4 * viscosity_ * dt * Twist{{1, 1, body.moments.area}});
    collider.mobility =
        body.mobilityWith(massOf(body, dt) + Matrix::diagonal(dt / density_ * body.freedom.damping) + share * fluid);
  }
}

// A body that would need more parts than there may be is slowed, or it would pass through things.
double FreeBodies::longestPart(double dt) {
  const double reach = kLongestMove * domain_.dx;
  double fastest = 0;
  for (Collider& each : colliders_) {
    const double rim = each.shape.kind == ShapeKind::disc ? 0 : std::max(each.reach, 0.0F);
    const double speed = length(each.velocity.linear()) + std::abs(each.velocity[kTurn]) * rim;
    if (each.isFree && speed * dt > kMostParts * reach)
      each.velocity = kMostParts * reach / (speed * dt) * each.velocity;
    fastest = std::fmax(fastest, speed);
  }
  return std::fmax(reach / fastest, dt / kMostParts);
}

void FreeBodies::move(std::span<Solid<2>> solids, double time, double dt, bool isSecondOrder) {
  if (all.empty()) return;
  const auto leadOf = [=](const FreeBody& body) {
    return (isSecondOrder ? dt / 2 : 0) * body.hinged(body.acceleration);
  };
  for (FreeBody& body : all) {
    const auto isNear = [&](int axis) {
      return domain_.isPeriodic(axis) ||
             std::abs(body.place[axis]) < kFarthestFlight * (domain_.width() + domain_.height());
    };
    body.isGone = !isNear(kX) || !isNear(kY);
    if (body.isGone) body.velocity = body.acceleration = {};
    body.followFormulas(time + dt, dt);
    body.arrival = body.velocity;
  }
  setUpColliders(solids);
  placeColliders(solids, dt, dt);
  // The support that was given in advance is taken back, and contact then finds all that was needed.
  for (const FreeBody& body : all) {
    Collider& collider = colliders_[body.number];
    collider.impulse = -lastDt_ * body.support;
    collider.velocity = body.velocity + leadOf(body) + collider.mobility * collider.impulse;
  }
  for (double left = dt; left > 0;) {
    const bool isFirst = left == dt;
    const double part = left / std::max(std::ceil(left / longestPart(dt)), 1.0);
    if (!isFirst) placeColliders(solids, left, dt);
    findContacts(colliders_, ground_, domain_, contacts_);
    solver_.brake(colliders_, contacts_, part, domain_.dx, isFirst);
    for (FreeBody& body : all) body.place += part * colliders_[body.number].velocity;
    solver_.rebound(colliders_);
    if (isFirst) solver_.remember(colliders_);
    for (FreeBody& body : all) {
      body.keepToHinge();
      colliders_[body.number].velocity = body.hinged(colliders_[body.number].velocity);
    }
    left -= part;
  }
  for (FreeBody& body : all) {
    const Collider& collider = colliders_[body.number];
    body.velocity = collider.velocity - leadOf(body);
    body.arrival = body.hinged(body.arrival);
    if (length(body.place.linear() - body.trail.front()) > kTrailSpacing * domain_.height()) {
      std::shift_right(body.trail.begin(), body.trail.end(), 1);
      body.trail.front() = body.place.linear();
    }
    body.jolt = collider.impulse;
    body.support = (lastDt_ > 0 ? 1 / lastDt_ : 0) * collider.support;
    body.isTouching = collider.impulse != Twist() || collider.support != Twist();
    solids[body.number].shape = body.placed(solids[body.number].shape, domain_);
  }
  lastDt_ = dt;
}

}  // namespace eddy
