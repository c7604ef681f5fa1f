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
constexpr double kEasing = 0.2;
constexpr double kMostEasing = 0.2;
// A lasting push is taken up by halves, since the fluid answers it a step late.
constexpr double kTakeUp = 0.5;

double lesserOf(std::optional<double> a, std::optional<double> b) { return std::min(a.value_or(1e9), b.value_or(1e9)); }

template <class Row>
double speedOf(const Row& row, const Collider& a, const Collider& b) {
  return dot(row.levers[0], a.velocity) + dot(row.levers[1], b.velocity);
}

// Returns the change in speed.
template <class Row>
double setImpulse(Row& row, double impulse, Collider& a, Collider& b) {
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

void ContactSolver::reserve(std::size_t contacts) {
  constraints_.reserve(contacts);
  memory_.reserve(contacts);
}

void ContactSolver::brake(std::span<Collider> colliders, std::span<const Contact> contacts, double time, float dx,
                          bool isFirst) {
  constraints_.clear();
  for (const auto& [key, normal, arms, gap] : contacts) {
    const Collider& a = colliders[key[0]];
    const Collider& b = colliders[key[1]];
    const auto rowAlong = [&](Vec2 direction) {
      Row row{.levers = {leverOf(arms[0], direction), -1 * leverOf(arms[1], direction)}, .yields = {}};
      row.yields = {a.mobility * row.levers[0], b.mobility * row.levers[1]};
      // Along a way that a body is held in, no push would help, and any would be huge.
      const double yield = dot(row.levers[0], row.yields[0]) + dot(row.levers[1], row.yields[1]);
      const auto usual = [](const Collider& each) {
        const auto& [x, y, turn] = each.mobility.rows;
        return x[kX] + y[kY] + turn[kTurn] * each.reach * each.reach;
      };
      row.mass = yield > 1e-4 * (usual(a) + usual(b)) ? 1 / yield : 0;
      return row;
    };
    Constraint next{key, {rowAlong(normal), rowAlong(quarterTurn(normal))}, lesserOf(a.friction, b.friction)};
    if (next.rows[kNormal].mass == 0) continue;
    const auto found = std::ranges::lower_bound(memory_, key, {}, &Memory::key);
    const bool wasTouching = found != memory_.end() && found->key == key;
    if (wasTouching) next.last = *found;
    next.isTouching = gap < kContactSkin * dx / 2;
    const double overlap = std::max(-gap - kContactSkin * dx / 2, 0.0F);
    next.target = (gap > 0 ? -gap : std::min(kEasing * overlap, kMostEasing * dx)) / time;
    // One that was already touching is at rest, and does not bounce.
    if (!wasTouching)
      next.bounce = lesserOf(a.restitution, b.restitution) * std::max(-speedOf(next.rows[kNormal], a, b), 0.0);
    constraints_.push_back(next);
  }
  for (Constraint& each : constraints_) {
    for (int way = 0; isFirst && way < 2; ++way) {
      if (each.rows[way].mass > 0)
        setImpulse(each.rows[way], each.last.carried[way], colliders[each.key[0]], colliders[each.key[1]]);
    }
  }
  solve(colliders);
}

void ContactSolver::rebound(std::span<Collider> colliders) {
  std::erase_if(constraints_,
                [](const Constraint& each) { return each.rows[kNormal].impulse == 0 && !each.isTouching; });
  for (Constraint& each : constraints_) each.target = each.rows[kNormal].impulse > 0 ? each.bounce : 0;
  solve(colliders);
}

void ContactSolver::solve(std::span<Collider> colliders) {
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
      Collider& a = colliders[each.key[0]];
      Collider& b = colliders[each.key[1]];
      auto& [normal, tangent] = each.rows;
      const double push = std::max(normal.impulse + normal.mass * (each.target - speedOf(normal, a, b)), 0.0);
      largest = std::max(largest, setImpulse(normal, push, a, b));
      const double grip = tangent.impulse - tangent.mass * speedOf(tangent, a, b);
      largest =
          std::max(largest, setImpulse(tangent, std::clamp(grip, -each.friction * push, each.friction * push), a, b));
    }
    if (sweep == 0) first = largest;
    if (largest <= kSettled * first / contrast) return;
  }
}

// A blow is not repeated, so no more is carried on than has been needed twice running.
void ContactSolver::remember(std::span<Collider> colliders) {
  memory_.clear();
  for (const Constraint& each : constraints_) {
    const double push = each.rows[kNormal].impulse;
    const double lasting =
        std::min(push, std::lerp(each.last.carried[kNormal], std::min(push, each.last.push), kTakeUp));
    const double grip =
        std::lerp(each.last.carried[kTangent], (push > 0 ? lasting / push : 0) * each.rows[kTangent].impulse, kTakeUp);
    memory_.push_back({each.key, push, {lasting, std::clamp(grip, -each.friction * lasting, each.friction * lasting)}});
    for (int side = 0; side < 2; ++side) {
      for (int way = 0; way < 2; ++way)
        colliders[each.key[side]].support += memory_.back().carried[way] * each.rows[way].levers[side];
    }
  }
  std::ranges::sort(memory_, {}, &Memory::key);
}

}  // namespace eddy
