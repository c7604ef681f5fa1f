#include "engines/sides.hpp"

#include <algorithm>

namespace eddy {
namespace {

EdgeRule::Kind ruleAt(const Domain& domain, Side side, const FieldSpec& field, bool isGiven) {
  using enum EdgeRule::Kind;
  const SideKind kind = domain.sides[side];
  if (kind == SideKind::periodic) return wrap;
  if (kind == SideKind::inflow) return constant;
  // The air beyond an open side is still and clear.
  if (field.isScalar())
    return kind == SideKind::open ? constant : (field.atWalls == AtWalls::held && isGiven ? pinned : mirror);
  if (axisOf(field.site) == axisOf(side)) return kind == SideKind::open ? outflow : pinned;
  return kind == SideKind::noSlip ? pinned : mirror;
}

}  // namespace

Sides::Sides(Fluid& fluid, const PerSide<FluidFormulas>& formulas) : domain_(fluid.domain) {
  fluid.forEach([&](const FieldSpec& spec, const Grid<2>& grid) {
    Boundary& boundary = boundaries_[spec.name] = {&spec, grid.site()};
    for (const Side side : kSides<2>) {
      EdgeRule& rule = boundary.rules[side] = {ruleAt(domain_, side, spec, formulas[side][spec.key()] != nullptr)};
      const int cells = isVertical(side) ? domain_.ny : domain_.nx;
      if (rule.fixesEdge()) boundary.values[side].resize(static_cast<std::size_t>(cells / kLanes + 1) * kLanes);
      rule.values = boundary.values[side];
    }
  });
}

void Sides::update(const PerSide<FluidFormulas>& formulas, double time, float ambient) {
  for (auto& [name, boundary] : boundaries_) {
    for (const Side side : kSides<2>) {
      const bool isAmbient = boundary.spec->atWalls == AtWalls::held && formulas[side][name] == nullptr;
      const float offset = offsetOf<2>(boundary.site)[1 - axisOf(side)];
      std::vector<float>& values = boundary.values[side];
      for (int first = 0; first < std::ssize(values); first += kLanes) {
        const Vec4x2 points = pointsOnSide(domain_, side, domain_.dx * (toFloat(kLaneIndex + first) + offset));
        store(&values[first], isAmbient ? splat(ambient) : evaluate(formulas[side], *boundary.spec, points, time));
      }
    }
  }
}

bool Sides::bring(std::string_view field) const {
  return std::ranges::any_of(boundaries_.at(field).values, [](const std::vector<float>& side) {
    return std::ranges::count(side, 0.0F) < std::ssize(side);
  });
}

}  // namespace eddy
