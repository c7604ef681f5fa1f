#include "engines/sides.hpp"

#include <algorithm>

namespace eddy {
namespace {

EdgeRule::Kind ruleAt(SideKind kind, Side side, const FieldSpec& field, bool isGiven) {
  using enum EdgeRule::Kind;
  if (kind == SideKind::periodic) return wrap;
  if (kind == SideKind::inflow) return constant;
  // The air beyond an open side is still and clear.
  if (field.isScalar())
    return kind == SideKind::open ? constant : (field.atWalls == AtWalls::held && isGiven ? pinned : mirror);
  if (axisOf(field.site) == axisOf(side)) return kind == SideKind::open ? outflow : pinned;
  return kind == SideKind::noSlip ? pinned : mirror;
}

// A sample on the border between two stretches goes to the one that fixes it, and to a wall before an inflow.
Stretches<EdgeRule::Kind> rulesAlong(const Domain& domain, Side side, const FieldSpec& field, Site site,
                                     std::span<const SideFormulas> formulas) {
  const Stretches<SideKind>& kinds = domain.sides[side];
  const auto ruleOf = [&](int k) { return ruleAt(kinds[k], side, field, formulas[k].fluid[field.key()] != nullptr); };
  Stretches rules(ruleOf(0));
  for (int k = 1; k < kinds.count(); ++k) {
    const bool keepsBorder = site == faceOf(axisAlong(side)) && fixesEdge(ruleOf(k - 1)) &&
                             (!fixesEdge(ruleOf(k)) || ruleOf(k - 1) < ruleOf(k));
    rules.append(kinds.begin(k, domain.size<2>()[axisAlong(side)]) + (keepsBorder ? 1 : 0), ruleOf(k));
  }
  return rules;
}

}  // namespace

Float4 wetFractionOn(const SideFormulas& stretch, Vec4x2 points, double time, float dx) {
  return stretch.liquid ? clamp(0.5F + evaluate(*stretch.liquid, points, time) / dx, 0, 1) : splat(1);
}

Sides::Sides(Fluid& fluid, const SidesFormulas& formulas) : domain_(fluid.domain) {
  fluid.forEach([&](const FieldSpec& spec, const Grid<2>& grid) {
    Boundary& boundary = boundaries_[spec.name] = {&spec, grid.site(), fluid.datumOf(spec)};
    for (const Side side : kSides<2>) {
      EdgeRule& rule = boundary.rules[side] = {rulesAlong(domain_, side, spec, grid.site(), formulas[side])};
      if (rule.kinds.map(fixesEdge).has(true)) boundary.values[side].resize(grid.samples()[axisAlong(side)]);
      rule.values = boundary.values[side];
    }
  });
}

// The dry part of an inflow of liquid is a wall, unless there is air for it to bring.
Float4 Sides::valuesOn(const Boundary& boundary, const SideFormulas& stretch, Vec4x2 points, double time,
                       float ambient) const {
  const FieldSpec& field = *boundary.spec;
  if (field.atWalls == AtWalls::held && stretch.fluid[field.name] == nullptr) return splat(ambient);
  const Float4 values = evaluate(stretch.fluid, field, points, time, boundary.datum);
  return field.isScalar() || hasAir_ ? values : values * wetFractionOn(stretch, points, time, domain_.dx);
}

void Sides::update(const Scene& scene, double time, float ambient) {
  hasAir_ = scene.hasAir();
  for (auto& [name, boundary] : boundaries_) {
    for (const Side side : kSides<2>) {
      const float offset = offsetOf<2>(boundary.site)[axisAlong(side)];
      const Stretches<EdgeRule::Kind>& kinds = boundary.rules[side].kinds;
      std::vector<float>& values = boundary.values[side];
      const int samples = static_cast<int>(values.size());
      for (int k = 0; k < kinds.count(); ++k) {
        for (int first = kinds.begin(k, samples), end = kinds.end(k, samples); first < end; first += kLanes) {
          const Vec4x2 points = pointsOnSide(domain_, side, domain_.dx * (toFloat(kLaneIndex + first) + offset));
          const Float4 four = valuesOn(boundary, scene.sides[side][k], points, time, ambient);
          forEachLane(kLaneIndex + first < end, [&](int lane) { values[first + lane] = four[lane]; });
        }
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
