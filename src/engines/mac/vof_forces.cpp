// What the second fluid adds to the forces on the flow, and what tension does to a solid.
#include "engines/mac/vof.hpp"
#include "numerics/distance.hpp"
#include "numerics/fields.hpp"
#include "numerics/outline.hpp"

namespace eddy {
namespace {

// Beyond an open side is still air, whose pressure is zero at the highest corner of the domain.
template <int D>
void addPressureOfStillAir(VolumeOfFluid<D>& flow) {
  const Domain& domain = flow.fluid.domain;
  const Vec<D> highest = domain.extent<D>() - flow.lowestCorner();
  const Vec<D> weight =
      perAxis<D>([&](int axis) { return domain.isPeriodic(axis) ? 0 : flow.airDensity() * flow.gravity[axis]; });
  for (const Side side : kSides<D>) {
    const int axis = axisOf(side);
    forEachOnSide(domain.size<D>(), side, [&](Index<D> cell) {
      if (domain.kindAt(side, cell) != SideKind::open) return;
      const Index<D> face = faceOn(cell, side);
      const float pressure = dot(weight, domain.dx * (cornerOf(face) + offsetOf<D>(faceOf(axis))) - highest);
      flow.fluid.velocity[axis][face] +=
          (isLow(side) ? 2.0F : -2.0F) * flow.dt / domain.dx * flow.fluids.lightness[axis][face] * pressure;
    });
  }
}

// `applyForces` has lifted both fluids as it would the liquid.
template <int D>
void addLiftOfAir(VolumeOfFluid<D>& flow, const Grid<D>& temperature) {
  Grid<D>& faces = flow.fluid.velocity[kY];
  forEachQuad(flow.pool, faces,
              [lift = (flow.mac.airExpansion - 1) * flow.heat.expansion * flow.dt, ambient = flow.ambient(),
               t = SiteReader(temperature, faces.site()), f = SiteReader(flow.fraction, faces.site()),
               light = flow.fluids.lightness[kY].reader(),
               v = faces.writer()](const Quad& q) { v.add(q, lift * (1.0F - f[q] * light[q]) * (t[q] - ambient)); });
}

}  // namespace

template <int D>
void addForcesOfAir(VolumeOfFluid<D>& flow) {
  addPressureOfStillAir(flow);
  if (flow.scene->hasHeat() && flow.mac.airExpansion != 1) addLiftOfAir(flow, flow.fluid["temperature"]);
}

// Wherever the outline goes from dry to wet, the interface leaves it at the contact angle, and pulls along itself.
template <int D>
Screw<D> tensionForceOn(const VolumeOfFluid<D>& flow, int solid, Vec<D> centre) {
  const Domain& domain = flow.fluid.domain;
  const Vec2 lean = directionOf(flow.wetting.anglesOfSolids[solid]);
  Screw<D> pull;
  const auto add = [&](const OutlinePiece<D>& piece) {
    // A piece that lies against a side or another solid touches no fluid.
    const Vec<D> ahead = (1 / domain.dx) * piece.middle + (0.9F / length(piece.normal)) * piece.normal;
    const auto isBeyond = [&](int axis) {
      return !domain.isPeriodic(axis) && !(ahead[axis] > 0 && ahead[axis] < static_cast<float>(domain.size<D>()[axis]));
    };
    if (maxOverAxes<D>(isBeyond) || flow.obstacles().isSolid(cellOf(laneOf(Confiner<D>(domain)(splat(ahead)), 0))))
      return;
    const float size = length(piece.normal);
    // Steps along the piece, and how much wetter it gets for a unit of each.
    Vec<D> along{};
    float steepness = 0;
    for (Vec<D> step : tangentsOf(D == 2 ? piece.normal : (1 / size) * piece.normal)) {
      if (D == 3) step = domain.dx / 2 * step;
      const Vec4<D> ends = splat(piece.middle) + Float4{-0.5F, 0.5F} * splat(step);
      const Float4 wet =
          clamp(2.0F * Sampler(flow.fraction).at(Confiner<D>(domain)((1 / domain.dx) * ends)) - 0.5F, 0, 1);
      const float change = (wet[1] - wet[0]) / length(step);
      along = along + change * lean.x * (size / length(step)) * step;
      steepness = std::hypot(steepness, change);
    }
    pull += leverOf(piece.middle - centre, along + steepness * lean.y * piece.normal);
  };
  forEachOnOutline(cutToDomain(flow.solids.bodies()[solid].shape, domain), domain.dx / 2, std::cref(add));
  return flow.tension * pull;
}

EDDY_IN_2D_AND_3D(addForcesOfAir);
EDDY_IN_2D_AND_3D(tensionForceOn);

}  // namespace eddy
