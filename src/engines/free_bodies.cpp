#include "engines/free_bodies.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <utility>

#include "numerics/distance.hpp"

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
template <int D>
constexpr std::size_t kUsualContactsEach = D == 2 ? 48 : 1024;

template <int D>
Ground<D> groundOf(const Scene& scene) {
  std::vector<bool> painted(scene.painted.empty() ? 0 : scene.domain.cells());
  for (const PaintedRun& run : scene.painted) {
    for (int j = run.bottom; j < run.top; ++j)
      std::fill_n(painted.begin() + j * scene.domain.nx + run.left, run.right - run.left, true);
  }
  return {scene.domain, std::move(painted)};
}

template <int D>
bool startsAlike(const FreeBody<D>& a, const FreeBody<D>& b) {
  const auto hingeOf = [](const FreeBody<D>& body) {
    return body.freedom.hinge ? std::optional(screwOf(*body.freedom.hinge)) : std::nullopt;
  };
  return a.home == b.home && a.freedom.velocity == b.freedom.velocity && a.freedom.ways == b.freedom.ways &&
         hingeOf(a) == hingeOf(b);
}

}  // namespace

template <int D>
[[clang::minsize]] void FreeBodies<D>::adopt(const Scene& scene, std::span<Solid<D>> solids,
                                             std::span<const Solid<D>> earlier, double time) {
  domain_ = scene.domain;
  density_ = scene.density();
  viscosity_ = scene.value("viscosity");
  const std::vector<FreeBody<D>> before = std::exchange(all, {});
  std::vector<int> fresh;
  for (int number = 0; number < std::ssize(solids); ++number) {
    Solid<D>& solid = solids[number];
    if (!solid.isFree()) continue;
    const auto old =
        std::ranges::find(before, solid.item->name, [](const FreeBody<D>& body) { return body.item->name; });
    const bool isKnown = old != before.end();
    const bool keepsShape = isKnown && hasSameOutline(earlier[old->number].shape, solid.shape);
    FreeBody<D> body(number, solid, keepsShape ? old->moments : momentsOf<D>(solid.shape, domain_), time);
    if (isKnown && time > 0 && startsAlike(*old, body)) {
      if (!keepsShape) notice_.clear();
      all.push_back(*old);
      all.back().number = number;
      all.back().item = body.item;
      all.back().freedom = body.freedom;
      all.back().moments = body.moments;
      // A changed formula moves it at once, as it does any solid, and not at a great speed.
      for (int way = 0; way < kWays<D>; ++way) {
        if (body.freedom.follows(way) && !body.freedom.hinge) all.back().place[way] = body.place[way];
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
  if (all.size() < before.size()) notice_.clear();
  if (all.empty()) return;
  if (solids.size() != earlier.size()) solver_.forget();
  ground_ = groundOf<D>(scene);
  const std::size_t usualContacts = std::min(kUsualContactsEach<D> * all.size(), kMostContacts);
  contacts_.reserve(usualContacts);
  solver_.reserve(usualContacts);
  setUpColliders(solids);
  if (!fresh.empty()) notice_ = checkStart(solids, fresh);
}

template <int D>
[[clang::minsize]] std::string FreeBodies<D>::checkStart(std::span<const Solid<D>> solids, std::span<const int> fresh) {
  placeColliders(solids, 0, 1);
  findContacts<D>(colliders_, ground_, domain_, contacts_);
  const auto nameOf = [&](int number) {
    return number == std::ssize(solids) ? "or beyond a wall or painted cells"
                                        : (solids[number].isTap() ? "a tap" : quote(solids[number].item->name));
  };
  for (const int number : fresh) {
    for (const Contact<D>& contact : contacts_) {
      const auto [a, b, ball, feature] = contact.key;
      if ((a == number || b == number) && contact.gap < -0.5F * domain_.dx)
        return std::format("The body {} starts inside {}, and is pushed out. Move it clear.", nameOf(number),
                           nameOf(a == number ? b : a));
    }
    const Shape given = solids[number].item->shape.atTime(0);
    const Shape& seen = solids[number].shape;
    const float volume = std::abs(twiceAreaOf(given.edges)) / 2 * (D == 3 ? cutToDomain(given, domain_).depth : 1);
    const double seenVolume = std::ranges::find(all, number, &FreeBody<D>::number)->moments.volume;
    if (given.edges.empty() ? !hasSameOutline(given, seen) : seenVolume > 1.1 * volume)
      return std::format(
          "The body {} is thinner than the grid can hold, so it is made {} cells thick, and is heavier for it. "
          "Raise the resolution.",
          nameOf(number), kThinnestSolid);
  }
  return "";
}

template <int D>
std::string FreeBodies<D>::notice() const {
  if (!all.empty() && contacts_.size() == kMostContacts)
    return "The bodies touch at more points than can be followed, so some pass through each other. Move them apart.";
  const auto gone = std::ranges::find_if(all, &FreeBody<D>::isGone);
  if (gone == all.end() || !notice_.empty()) return notice_;
  return std::format("The body {} has left by an open side, and is so far away that it has been stopped.",
                     quote(gone->item->name));
}

// A spring that would swing it through more than a radian in a step is slowed to that, which keeps it stable.
template <int D>
Matrix<D> FreeBodies<D>::massOf(const FreeBody<D>& body, double dt) const {
  Matrix<D> mass = body.freedom.density * body.moments.mass(body.frame());
  for (int way = 0; way < kWays<D>; ++way) {
    mass.rows[way][way] = std::max(mass.rows[way][way], body.freedom.spring[way] * dt * dt);
    for (double& entry : mass.rows[way].parts) entry /= density_;
  }
  return mass;
}

// A free body that goes through the whole domain stops short of its back and front.
template <int D>
Shape FreeBodies<D>::colliding(const Shape& shape, bool isFree) const {
  Shape cut = cutToDomain(shape, domain_);
  if (isFree && cut.depth != shape.depth) cut.depth -= 2.2F * kContactReach * domain_.dx;
  return cut;
}

// This is why a body that spins off its axes wobbles. In 2D it is zero.
template <int D>
Screw<D> FreeBodies<D>::gainFromTurning(FreeBody<D> body, double dt) const {
  const Screw<D> motion = body.velocity;
  const Screw<D> before = body.spinMomentum(motion);
  body.place = displaced(body.place, dt * motion);
  body.keepToHinge();
  return body.freedom.density / density_ * (body.spinMomentum(motion) - before);
}

template <int D>
void FreeBodies<D>::setUpColliders(std::span<const Solid<D>> solids) {
  colliders_.assign(solids.size() + 1, {});
  for (std::size_t k = 0; k < solids.size(); ++k) {
    const Solid<D>& solid = solids[k];
    Collider<D>& collider = colliders_[k];
    collider.friction = solid.item->friction;
    collider.restitution = solid.item->restitution;
    collider.velocity = screwOf(solid.motion.velocity);
    for (int way = D; way < kWays<D>; ++way) collider.velocity[way] = solid.motion.spin[wayInSpace<D>(way) - 3];
    const Shape shape = colliding(solid.shape, solid.isFree());
    collider.reach = shape.kind == ShapeKind::everywhere ? -INFINITY : reachOf(shape, shape.place<D>());
  }
  for (const FreeBody<D>& body : all) {
    const Shape shape = colliding(solids[body.number].shape, true);
    colliders_[body.number].reach = reachOf(shape, body.centreIn(shape));
    colliders_[body.number].isFree = !body.isGone;
  }
}

template <int D>
void FreeBodies<D>::placeColliders(std::span<const Solid<D>> solids, double early, double dt) {
  for (std::size_t k = 0; k < solids.size(); ++k) {
    if (solids[k].isFree()) continue;
    const Screw<D> back = -early * colliders_[k].velocity;
    Shape& shape = colliders_[k].shape = colliding(solids[k].shape, false);
    const Shape turn = turnedTo({}, back);
    shape.axis = shape.turned(turn.axis);
    for (Vec3& axis : shape.axes) axis = turn.turned(axis);
    shape.moveTo(colliders_[k].pivot = shape.place<D>() + back.linear());
  }
  for (const FreeBody<D>& body : all) {
    Collider<D>& collider = colliders_[body.number];
    collider.shape = colliding(body.placed(solids[body.number].shape, domain_), true);
    collider.pivot = body.centreIn(collider.shape);
    // A blow moves the fluid too: its added mass, and no less than Stokes's drag in a step.
    const double share = kShareOfAddedMass * body.wetness * std::min(body.wetness, 1.0);
    const Matrix<D> fluid =
        body.moments.addedMass(body.frame()) +
        Matrix<D>::diagonal(4 * viscosity_ * dt *
                            Screw<D>::even(std::pow(body.moments.volume, (D - 2.0) / D), body.moments.volume));
    collider.mobility =
        body.mobilityWith(massOf(body, dt) + Matrix<D>::diagonal(dt / density_ * body.freedom.damping) + share * fluid);
  }
}

// A body that would need more parts than there may be is slowed, or it would pass through things.
template <int D>
double FreeBodies<D>::longestPart(double dt) {
  const double reach = kLongestMove * domain_.dx;
  double fastest = 0;
  for (Collider<D>& each : colliders_) {
    const double rim = each.shape.template isRound<D>() ? 0 : std::max(each.reach, 0.0F);
    const double speed =
        length(each.velocity.linear()) + (D == 2 ? std::abs(each.velocity[D]) : length(each.velocity.angular())) * rim;
    if (each.isFree && speed * dt > kMostParts * reach)
      each.velocity = kMostParts * reach / (speed * dt) * each.velocity;
    fastest = std::fmax(fastest, speed);
  }
  return std::fmax(reach / fastest, dt / kMostParts);
}

template <int D>
void FreeBodies<D>::moveInParts(std::span<const Solid<D>> solids, double dt) {
  solver_.follow(lastDt_);
  for (double left = dt; left > 0;) {
    const bool isFirst = left == dt;
    const double part = left / std::max(std::ceil(left / longestPart(dt)), 1.0);
    if (!isFirst) placeColliders(solids, left, dt);
    findContacts<D>(colliders_, ground_, domain_, contacts_);
    solver_.brake(colliders_, contacts_, part, domain_.dx, isFirst);
    for (FreeBody<D>& body : all) body.place = displaced(body.place, part * colliders_[body.number].velocity);
    solver_.rebound(colliders_);
    if (isFirst) solver_.remember(colliders_);
    for (FreeBody<D>& body : all) {
      body.keepToHinge();
      colliders_[body.number].velocity = body.hinged(colliders_[body.number].velocity);
    }
    left -= part;
  }
}

template <int D>
void FreeBodies<D>::move(std::span<Solid<D>> solids, double time, double dt, bool isSecondOrder) {
  if (all.empty()) return;

  for (FreeBody<D>& body : all) {
    const auto isNear = [&](int axis) {
      return domain_.isPeriodic(axis) ||
             std::abs(body.place[axis]) <
                 kFarthestFlight * sumOverAxes<D>([this](int each) { return domain_.extent<D>()[each]; });
    };
    body.isGone = !foldAxes<D>(isNear, std::logical_and());
    if (body.isGone) body.velocity = body.acceleration = {};
    body.followFormulas(time + dt, dt);
    body.arrival = body.velocity;
  }
  setUpColliders(solids);
  placeColliders(solids, dt, dt);
  // The support that was given in advance is taken back, and contact then finds all that was needed.
  for (FreeBody<D>& body : all) {
    Collider<D>& collider = colliders_[body.number];
    body.lead = (isSecondOrder ? dt / 2 : 0) * body.hinged(body.acceleration);
    if (D == 3 && !isSecondOrder) body.lead = -1 * (collider.mobility * gainFromTurning(body, dt / 2));
    if (D == 3) body.firstSpin = body.spinMomentum(body.arrival);
    collider.impulse = -lastDt_ * body.support;
    collider.velocity = body.velocity + body.lead + collider.mobility * collider.impulse;
  }
  moveInParts(solids, dt);
  for (FreeBody<D>& body : all) {
    const Collider<D>& collider = colliders_[body.number];
    body.velocity = collider.velocity - body.lead;
    body.arrival = body.hinged(body.arrival);
    if (length(body.place.linear() - body.trail.front()) > kTrailSpacing * domain_.height()) {
      std::shift_right(body.trail.begin(), body.trail.end(), 1);
      body.trail.front() = body.place.linear();
    }
    body.jolt = collider.impulse;
    // Its inertia has turned with it, which must leave its angular momentum as it was.
    if (D == 3) body.jolt += body.freedom.density / density_ * (body.firstSpin - body.spinMomentum(body.arrival));
    body.support = (lastDt_ > 0 ? 1 / lastDt_ : 0) * collider.support;
    body.isTouching = collider.impulse != Screw<D>() || collider.support != Screw<D>();
    solids[body.number].shape = body.placed(solids[body.number].shape, domain_);
  }
  lastDt_ = dt;
}

template class FreeBodies<2>;
template class FreeBodies<3>;

}  // namespace eddy
