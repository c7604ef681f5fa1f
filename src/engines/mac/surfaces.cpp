#include "engines/mac/surfaces.hpp"

#include <algorithm>

#include "numerics/distance.hpp"
#include "numerics/interpolation.hpp"
#include "numerics/outline.hpp"
#include "numerics/periodic.hpp"
#include "numerics/point_sample.hpp"

namespace eddy {

// The shear is the slope of a parabola through the wall and two points off it, of the speed that the solid sees.
template <int D>
std::vector<Stress> stressesOn(const Flow<D>& flow, const Solid<D>& solid, double viscosity) {
  const Domain& domain = flow.fluid.domain;
  const auto inCells = [&](Vec<D> point) { return laneOf(Confiner<D>(domain)(splat((1 / domain.dx) * point)), 0); };
  const auto read = [&](const Grid<D>& field, Vec<D> point) {
    return sampleInFluid(field, flow.obstacles(), inCells(point));
  };
  fillHalo(flow.pool, flow.pressure(), pressureEdges(domain));
  std::vector<Stress> stresses;
  Shape outline = solid.shape;
  if (D == 3) outline.centre = {};
  if (D == 3) outline.axis = {1, 0};
  const auto inScene = [&](Vec2 flat) {
    if constexpr (D == 2)
      return flat;
    else
      return solid.shape.axes.toScene(inSpace(flat));
  };
  if (outline.mesh != nullptr) return stresses;
  const Vec<D> centre = solid.shape.template place<D>();
  forEachOnOutline(outline, domain.dx, [&](const OutlinePiece<2>& piece) {
    const Vec<D> middle = inScene(piece.middle) + (D == 3 ? centre : Vec<D>{});
    if (length(nearestImage(domain, domain.dx * inCells(middle) - middle)) > domain.dx) return;
    const Vec2 normal = (1 / length(piece.normal)) * piece.normal;
    const auto slipAt = [&](float cells) {
      const Vec<D> point = middle + cells * domain.dx * inScene(normal);
      const Vec<D> velocity = perAxis<D>([&](int axis) { return read(flow.fluid.velocity[axis], point); });
      return dot(velocity - solid.motion.at(point - centre), inScene(quarterTurn(normal)));
    };
    const bool isWet = flow.level() == nullptr || Sampler(*flow.level()).at(splat(inCells(middle)))[0] < 0;
    const float share = flow.mixture != nullptr ? read(flow.mixture->viscosity(), middle) : 1;
    const auto shear = static_cast<float>(viscosity * share * (4 * slipAt(1) - slipAt(2)) / (2 * domain.dx));
    stresses.push_back({flatPart(middle), isWet ? read(flow.pressure(), middle) : 0, isWet ? shear : 0});
  });
  if (twiceAreaOf(solid.shape.edges) < 0) std::ranges::reverse(stresses);
  return stresses;
}

// The wall lies halfway between a cell and its ghost. Its pressure is on the line through the two nearest centres.
template <int D>
std::vector<Stress> stressesOn(const Flow<D>& flow, Side side, double viscosity) {
  const Domain& domain = flow.fluid.domain;
  const Index<D> out = stepTowards<D>(side);

  const Grid<D>& pressure = flow.pressure();
  const auto isFluid = [&](Index<D> cell) { return flow.projection->matrix().isActive(cell); };
  std::vector<Stress> stresses;
  forEachOnSide(domain.size<D>(), side, [&](Index<D> cell) {
    const Vec2 point =
        perAxis<2>([&](int axis) { return domain.dx * (static_cast<float>(2 * cell[axis] + out[axis]) + 1) / 2; });
    const float open = isWall(domain.kindAt(side, cell)) && isFluid(cell) ? flow.obstacles().opening(cell, side) : 0;
    const float rise = isFluid(cell - out) ? pressure[cell] - pressure[cell - out] : 0;
    const float share = flow.mixture != nullptr ? flow.mixture->viscosity()[cell] : 1;
    const auto shearAlong = [&](int axis) {
      const Grid<D>& speed = flow.fluid.velocity[axis];
      const Index<D> next = cell + along<D>(axis, 1);
      const float slip = (speed[cell] - speed[cell + out] + speed[next] - speed[next + out]) / 2;
      return static_cast<float>(open * share * viscosity * slip / domain.dx);
    };
    stresses.push_back({point, open * (pressure[cell] + rise / 2), shearAlong(axisAlong(side)),
                        D == 3 ? shearAlong(secondAxisAlong(side)) : 0});
  });
  return stresses;
}

template std::vector<Stress> stressesOn(const Flow<2>&, const Solid<2>&, double);
template std::vector<Stress> stressesOn(const Flow<3>&, const Solid<3>&, double);
template std::vector<Stress> stressesOn(const Flow<2>&, Side, double);
template std::vector<Stress> stressesOn(const Flow<3>&, Side, double);

}  // namespace eddy
