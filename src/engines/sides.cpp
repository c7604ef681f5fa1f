#include "engines/sides.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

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
    rules.append(kinds.begin(k, domain.size<3>()[axisAlong(side)]) + (keepsBorder ? 1 : 0), ruleOf(k));
  }
  return rules;
}

}  // namespace

template <int D>
Float4 wetFractionOn(const SideFormulas& stretch, Vec4<D> points, double time, float dx) {
  return stretch.liquid ? clamp(0.5F + evaluate(*stretch.liquid, points, time) / dx, 0, 1) : splat(1);
}

template <int D>
Sides<D>::Sides(Fluid<D>& fluid, const SidesFormulas& formulas) : domain_(fluid.domain) {
  fluid.forEach([&](const FieldSpec& spec, const Grid<D>& grid) {
    Boundary& boundary = boundaries_[spec.name] = {&spec, grid.offset(), grid.samples(), fluid.datumOf(spec)};
    for (const Side side : kSides<D>) {
      EdgeRule& rule = boundary.rules[side] = {rulesAlong(domain_, side, spec, grid.site(), formulas[side])};
      if (rule.kinds.map(fixesEdge).has(true)) boundary.values[side].resize(countOnSide(grid.samples(), side));
      rule.values = boundary.values[side];
    }
  });
}

// The dry part of an inflow of liquid is a wall, unless there is air for it to bring.
template <int D>
Float4 Sides<D>::valuesOn(const Boundary& boundary, const SideFormulas& stretch, Vec4<D> points, double time,
                          float ambient) const {
  const FieldSpec& field = *boundary.spec;
  if (field.atWalls == AtWalls::held && stretch.fluid[field.name] == nullptr) return splat(ambient);
  const Float4 values = evaluate(stretch.fluid, field, points, time, boundary.datum);
  return field.isScalar() || hasAir_ ? values : values * wetFractionOn(stretch, points, time, domain_.dx);
}

template <int D>
void Sides<D>::update(const ScenePtr& scene, double time, float ambient) {
  const auto varies = [](const SideFormulas& stretch) {
    return stretch.fluid.variesInTime() || (stretch.liquid && stretch.liquid->variesInTime());
  };
  if (std::exchange(updatedFor_, scene) == scene && std::ranges::none_of(std::views::join(scene->sides), varies))
    return;
  hasAir_ = scene->hasAir();
  for (auto& [name, boundary] : boundaries_) {
    for (const Side side : kSides<D>) {
      const Stretches<EdgeRule::Kind>& kinds = boundary.rules[side].kinds;
      const int samples = boundary.samples[axisAlong(side)];
      for (int row = 0; row * samples < std::ssize(boundary.values[side]); ++row) {
        float* values = &boundary.values[side][row * samples];
        const float second = domain_.dx * (static_cast<float>(row) + inSpace(boundary.offset)[secondAxisAlong(side)]);
        for (int k = 0; k < kinds.count(); ++k) {
          for (int first = kinds.begin(k, samples), end = kinds.end(k, samples); first < end; first += kLanes) {
            const Float4 along = domain_.dx * (toFloat(kLaneIndex + first) + boundary.offset[axisAlong(side)]);
            const Float4 four =
                valuesOn(boundary, scene->sides[side][k], pointsOnSide<D>(domain_, side, along, second), time, ambient);
            forEachLane(kLaneIndex + first < end, [&](int lane) { values[first + lane] = four[lane]; });
          }
        }
      }
    }
  }
}

template <int D>
float Sides<D>::largestOf(std::string_view field) const {
  float largest = 0;
  for (const float value : std::views::join(boundaries_.at(field).values)) largest = std::max(largest, std::abs(value));
  return largest;
}

template class Sides<2>;
template class Sides<3>;
EDDY_IN_2D_AND_3D(wetFractionOn);

}  // namespace eddy
