#include "engines/mac/surfaces.hpp"

#include <algorithm>

#include "numerics/distance.hpp"
#include "numerics/interpolation.hpp"
#include "numerics/point_sample.hpp"

namespace eddy {

// The shear is the slope of a parabola through the wall and two points off it, of the speed that the solid sees.
std::vector<Stress> stressesOn(const Flow& flow, const Solid& solid, double viscosity) {
  const Domain& domain = flow.fluid.domain;
  const auto inCells = [&](Vec2 point) { return laneOf(Confiner<2>(domain)(splat((1 / domain.dx) * point)), 0); };
  const auto read = [&](const Grid<2>& field, Vec2 point) {
    return sampleInFluid(field, flow.obstacles(), inCells(point));
  };
  fillHalo(flow.pressure(), pressureEdges(domain));
  std::vector<Stress> stresses;
  forEachOnOutline(solid.shape, domain.dx, [&](const OutlinePiece& piece) {
    if (length(nearestImage(domain, domain.dx * inCells(piece.middle) - piece.middle)) > domain.dx) return;
    const Vec2 normal = (1 / length(piece.normal)) * piece.normal;
    const auto slipAt = [&](float cells) {
      const Vec2 point = piece.middle + cells * domain.dx * normal;
      const Vec2 velocity = perAxis<2>([&](int axis) { return read(flow.fluid.velocity[axis], point); });
      return dot(velocity - solid.motion.at(point - solid.shape.centre), quarterTurn(normal));
    };
    const bool isWet = flow.level() == nullptr || Sampler(*flow.level()).at(splat(inCells(piece.middle)))[0] < 0;
    const float share = flow.mixture != nullptr ? read(flow.mixture->viscosity(), piece.middle) : 1;
    const auto shear = static_cast<float>(viscosity * share * (4 * slipAt(1) - slipAt(2)) / (2 * domain.dx));
    stresses.push_back({piece.middle, isWet ? read(flow.pressure(), piece.middle) : 0, isWet ? shear : 0});
  });
  if (twiceAreaOf(solid.shape.edges) < 0) std::ranges::reverse(stresses);
  return stresses;
}

// The wall lies halfway between a cell and its ghost. Its pressure is on the line through the two nearest centres.
std::vector<Stress> stressesOn(const Flow& flow, Side side, double viscosity) {
  const Domain& domain = flow.fluid.domain;
  const Index<2> out = stepTowards<2>(side);
  const Grid<2>& speed = flow.fluid.velocity[axisAlong(side)];
  const Grid<2>& pressure = flow.pressure();
  const auto isFluid = [&](Index<2> cell) { return flow.projection->matrix().isActive(cell); };
  std::vector<Stress> stresses;
  forEachOnSide(domain.size<2>(), side, [&](Index<2> cell) {
    const Vec2 point =
        perAxis<2>([&](int axis) { return domain.dx * (static_cast<float>(2 * cell[axis] + out[axis]) + 1) / 2; });
    const float open = isWall(domain.kindAt(side, cell)) && isFluid(cell) ? flow.obstacles().opening(cell, side) : 0;
    const float rise = isFluid(cell - out) ? pressure[cell] - pressure[cell - out] : 0;
    const Index<2> next = cell + along<2>(axisAlong(side), 1);
    const float slip = (speed[cell] - speed[cell + out] + speed[next] - speed[next + out]) / 2;
    const float share = flow.mixture != nullptr ? flow.mixture->viscosity()[cell] : 1;
    stresses.push_back(
        {point, open * (pressure[cell] + rise / 2), static_cast<float>(open * share * viscosity * slip / domain.dx)});
  });
  return stresses;
}

}  // namespace eddy
