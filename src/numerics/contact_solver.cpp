#include "numerics/contact_solver.hpp"

#include <algorithm>
#include <cmath>

namespace eddy {
namespace {

constexpr int kNormal = 0;
constexpr int kTangent = 1;
constexpr double kUsualPasses = 40;
// Of contacts, in all the passes of one solve that needs more.
constexpr double kMostVisits = 40'000;
// Of the largest change in speed that the first sweep makes.
constexpr double kSettled = 1e-3;
// The fraction of an overlap that is undone in one part of a move, and the most, in cells.
constexpr double kBaumgarte = 0.2;
constexpr double kMostCorrection = 0.2;
// A lasting push is taken up by halves, since the fluid answers it a step late.
constexpr double kTakeUp = 0.5;

double lesserOf(std::optional<double> a, std::optional<double> b) { return std::min(a.value_or(1e9), b.value_or(1e9)); }

template <int D, class Row>
double speedOf(const Row& row, const Collider<D>& a, const Collider<D>& b) {
  return dot(row.levers[0], a.velocity) + dot(row.levers[1], b.velocity);
}

// Coulomb's law: the impulses along the tangents, which follow the normal's, are together at most this large.
template <std::size_t kRows>
void limitGrip(std::array<double, kRows>& impulses, double most) {
  const double size = kRows == 2 ? 0 : std::hypot(impulses[kTangent], impulses.back());
  for (double& grip : std::span(impulses).subspan(kTangent))
    grip = std::clamp(size > most ? grip * most / size : grip, -most, most);
}

// Returns the change in speed.
template <int D, class Row>
double setImpulse(Row& row, double impulse, Collider<D>& a, Collider<D>& b) {
  const double change = impulse - row.impulse;
  if (change == 0) return 0;
  row.impulse = impulse;
  a.velocity += change * row.yields[0];
  b.velocity += change * row.yields[1];
  a.impulse += change * row.levers[0];
  b.impulse += change * row.levers[1];
  return std::abs(change) / row.mass;
}

}  // namespace

template <int D>
void ContactSolver<D>::reserve(std::size_t contacts) {
  constraints_.reserve(contacts);
  memory_.reserve(contacts);
}

template <int D>
void ContactSolver<D>::follow(double time) {
  const double ratio = timeOfMemory_ > 0 ? time / timeOfMemory_ : 1;
  timeOfMemory_ = time;
  for (Memory& each : memory_) {
    each.push *= ratio;
    for (double& impulse : each.carried) impulse *= ratio;
  }
}

template <int D>
void ContactSolver<D>::brake(std::span<Collider<D>> colliders, std::span<const Contact<D>> contacts, double time,
                             float dx, bool isFirst) {
  constraints_.clear();
  for (const auto& [key, normal, arms, gap] : contacts) {
    const Collider<D>& a = colliders[key[0]];
    const Collider<D>& b = colliders[key[1]];
    const auto rowAlong = [&](Vec<D> direction) {
      Row row{.levers = {leverOf(arms[0], direction), -1 * leverOf(arms[1], direction)}, .yields = {}};
      row.yields = {a.mobility * row.levers[0], b.mobility * row.levers[1]};
      // Along a way that a body is held in, no push would help, and any would be huge.
      const double yield = dot(row.levers[0], row.yields[0]) + dot(row.levers[1], row.yields[1]);
      const auto usual = [](const Collider<D>& each) {
        double sum = each.mobility.linearTrace();
        for (int way = D; way < kWays<D>; ++way) sum += each.mobility.rows[way][way] * each.reach * each.reach;
        return sum;
      };
      row.mass = yield > 1e-4 * (usual(a) + usual(b)) ? 1 / yield : 0;
      return row;
    };
    Constraint next{key, {rowAlong(normal)}, lesserOf(a.friction, b.friction)};
    std::ranges::transform(tangentsOf(normal), &next.rows[kTangent], rowAlong);
    if (next.rows[kNormal].mass == 0) continue;
    const auto found = std::ranges::lower_bound(memory_, key, {}, &Memory::key);
    const bool wasTouching = found != memory_.end() && found->key == key;
    if (wasTouching) next.last = *found;
    next.isTouching = gap < kContactSkin * dx / 2;
    const double overlap = std::max(-gap - kContactSkin * dx / 2, 0.0F);
    next.target = (gap > 0 ? -gap : std::min(kBaumgarte * overlap, kMostCorrection * dx)) / time;
    // One that was already touching is at rest, and does not bounce.
    if (!wasTouching)
      next.bounce = lesserOf(a.restitution, b.restitution) * std::max(-speedOf(next.rows[kNormal], a, b), 0.0);
    constraints_.push_back(next);
  }
  for (Constraint& each : constraints_) {
    for (int way = 0; isFirst && way < D; ++way) {
      if (each.rows[way].mass > 0)
        setImpulse(each.rows[way], each.last.carried[way], colliders[each.key[0]], colliders[each.key[1]]);
    }
  }
  solve(colliders);
}

template <int D>
void ContactSolver<D>::rebound(std::span<Collider<D>> colliders) {
  std::erase_if(constraints_,
                [](const Constraint& each) { return each.rows[kNormal].impulse == 0 && !each.isTouching; });
  for (Constraint& each : constraints_) each.target = each.rows[kNormal].impulse > 0 ? each.bounce : 0;
  solve(colliders);
}

template <int D>
void ContactSolver<D>::solve(std::span<Collider<D>> colliders) {
  // A pass hands a heavy body only a light one's worth of momentum through it.
  double contrast = 1;
  for (const Constraint& each : constraints_) {
    const Row& row = each.rows[kNormal];
    const auto [less, more] = std::minmax({dot(row.levers[0], row.yields[0]), dot(row.levers[1], row.yields[1])});
    if (less > 0) contrast = std::max(contrast, more / less / 4);
  }
  const double passes =
      std::clamp(kMostVisits / static_cast<double>(constraints_.size() + 1), kUsualPasses, kUsualPasses * contrast);
  double first = 0;
  for (int sweep = 0; sweep < passes; ++sweep) {
    double largest = 0;
    for (Constraint& each : constraints_) {
      Collider<D>& a = colliders[each.key[0]];
      Collider<D>& b = colliders[each.key[1]];
      Row& normal = each.rows[kNormal];
      const double push = std::max(normal.impulse + normal.mass * (each.target - speedOf(normal, a, b)), 0.0);
      largest = std::max(largest, setImpulse(normal, push, a, b));
      std::array<double, D> grips{};
      for (int way = kTangent; way < D; ++way)
        grips[way] = each.rows[way].impulse - each.rows[way].mass * speedOf(each.rows[way], a, b);
      limitGrip(grips, each.friction * push);
      for (int way = kTangent; way < D; ++way)
        largest = std::max(largest, setImpulse(each.rows[way], grips[way], a, b));
    }
    if (sweep == 0) first = largest;
    if (largest <= kSettled * first / contrast) return;
  }
}

// A blow is not repeated, so no more is carried on than has been needed twice running.
template <int D>
void ContactSolver<D>::remember(std::span<Collider<D>> colliders) {
  memory_.clear();
  for (const Constraint& each : constraints_) {
    const double push = each.rows[kNormal].impulse;
    const double lasting =
        std::min(push, std::lerp(each.last.carried[kNormal], std::min(push, each.last.push), kTakeUp));
    Memory& kept = memory_.emplace_back(each.key, push, std::array<double, D>{lasting});
    for (int way = kTangent; way < D; ++way)
      kept.carried[way] =
          std::lerp(each.last.carried[way], (push > 0 ? lasting / push : 0) * each.rows[way].impulse, kTakeUp);
    limitGrip(kept.carried, each.friction * lasting);
    for (int side = 0; side < 2; ++side) {
      for (int way = 0; way < D; ++way)
        colliders[each.key[side]].support += kept.carried[way] * each.rows[way].levers[side];
    }
  }
  std::ranges::sort(memory_, {}, &Memory::key);
}

template class ContactSolver<2>;
template class ContactSolver<3>;

}  // namespace eddy
