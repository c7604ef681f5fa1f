#include "engines/sides.hpp"

namespace eddy {
namespace {

using Kind = EdgeRule::Kind;

struct SideRules {
  Kind normalVelocity;
  Kind tangentialVelocity;
  Kind smoke;
};

SideRules rulesFor(SideKind kind) {
  switch (kind) {
    case SideKind::freeSlip: return {Kind::pinned, Kind::mirror, Kind::mirror};
    case SideKind::noSlip: return {Kind::pinned, Kind::pinned, Kind::mirror};
    case SideKind::inflow: return {Kind::constant, Kind::constant, Kind::constant};
    // The air outside is still and clear.
    case SideKind::open: return {Kind::outflow, Kind::mirror, Kind::constant};
    case SideKind::periodic: break;
  }
  return {Kind::wrap, Kind::wrap, Kind::wrap};
}

}  // namespace

Sides::Sides(const Fluid& fluid, const PerSide<FluidFormulas>& formulas)
    : domain_(fluid.domain), smoke_(fluid.smoke.size()) {
  u_.site = fluid.velocity[kX].site();
  v_.site = fluid.velocity[kY].site();
  for (const Side side : kSides<2>) {
    const SideRules rules = rulesFor(domain_.sides[side]);
    setUp(isVertical(side) ? u_ : v_, side, rules.normalVelocity);
    setUp(isVertical(side) ? v_ : u_, side, rules.tangentialVelocity);
    for (Boundary& channel : smoke_) setUp(channel, side, rules.smoke);
    if (!fluid.temperature.empty())
      setUp(temperature_, side, domain_.isWall(side) && formulas[side]["temperature"] ? Kind::pinned : rules.smoke);
  }
}

void Sides::setUp(Boundary& boundary, Side side, Kind kind) const {
  if (EdgeRule{kind}.fixesEdge()) {
    const int cells = isVertical(side) ? domain_.ny : domain_.nx;
    boundary.values[side].resize(static_cast<std::size_t>(cells / kLanes + 1) * kLanes);
  }
  boundary.rules[side] = {kind, boundary.values[side]};
}

template <class Values>
void Sides::sample(Boundary& boundary, Side side, const Values& valuesAt) const {
  const Vec2 offset = offsetOf<2>(boundary.site);
  std::vector<float>& values = boundary.values[side];
  for (int first = 0; first < std::ssize(values); first += kLanes) {
    const Float4 along = domain_.dx * (toFloat(kLaneIndex + first) + (isVertical(side) ? offset.y : offset.x));
    store(&values[first], valuesAt(pointsOnSide(domain_, side, along)));
  }
}

void Sides::update(const PerSide<FluidFormulas>& formulas, double time, float ambient) {
  for (const Side side : kSides<2>) {
    const FluidFormulas& fluid = formulas[side];
    sample(u_, side, [&](Vec4x2 points) { return fluid["u"] ? evaluate(*fluid["u"], points, time) : Float4{}; });
    sample(v_, side, [&](Vec4x2 points) { return fluid["v"] ? evaluate(*fluid["v"], points, time) : Float4{}; });
    sample(temperature_, side, [&](Vec4x2 points) {
      return fluid["temperature"] ? evaluate(*fluid["temperature"], points, time) : splat(ambient);
    });
    for (std::size_t channel = 0; channel < smoke_.size(); ++channel) {
      sample(smoke_[channel], side, [&](Vec4x2 points) { return evaluateSmoke(fluid, channel, points, time); });
    }
  }
}

void Sides::apply(Velocity<2>& velocity) const {
  fillHalo(velocity[kX], u_.rules);
  fillHalo(velocity[kY], v_.rules);
}

void Sides::apply(Grid<2>& smoke, std::size_t channel) const { fillHalo(smoke, smoke_[channel].rules); }

bool Sides::bringSmoke() const {
  return std::ranges::any_of(smoke_[0].values, [](const std::vector<float>& side) {
    return std::ranges::count(side, 0.0F) < std::ssize(side);
  });
}

}  // namespace eddy
