#pragma once

#include <vector>

#include "core/domain.hpp"
#include "core/grid.hpp"
#include "scene/scene.hpp"

namespace eddy {

// The state that the grid engines share.
struct Fluid {
  // Density, then red, green and blue.
  static constexpr std::size_t kColoredChannels = 4;

  Fluid(const Domain& domain, bool staggered, bool colored, bool heated = false)
      : domain(domain), velocity(domain, staggered) {
    while (smoke.size() < (colored ? kColoredChannels : 1)) smoke.emplace_back(domain);
    if (heated) temperature = Grid<2>(domain);
  }

  [[nodiscard]] std::size_t bytes() const { return (2 + smoke.size()) * velocity[kX].bytes() + temperature.bytes(); }

  Domain domain;
  Velocity<2> velocity;
  // Colours are stored times the density, so that they mix and fade as it does.
  std::vector<Grid<2>> smoke;
  // Empty in a scene without heat.
  Grid<2> temperature;
};

// Four points at these distances along a side.
inline Vec4x2 pointsOnSide(const Domain& domain, Side side, Float4 along) {
  const float farEdge = isVertical(side) ? domain.width() : domain.height();
  const Float4 across = splat(isLow(side) ? 0 : farEdge);
  return isVertical(side) ? Vec4x2{across, along} : Vec4x2{along, across};
}

// Four values of a formula, at points in the scene's units.
inline Float4 evaluate(const Formula& formula, Vec4x2 points, double time) {
  if (!formula.variesInSpace()) return splat(formula.atTime(time));
  const auto at = [&](int lane) { return static_cast<float>(formula.at(points.x[lane], points.y[lane], time)); };
  return Float4{at(0), at(1), at(2), at(3)};
}

// The same for one channel of `Fluid::smoke`.
inline Float4 evaluateSmoke(const FluidFormulas& fluid, std::size_t channel, Vec4x2 points, double time) {
  if (!fluid["smoke"]) return Float4{};
  const Float4 density = evaluate(*fluid["smoke"], points, time);
  return channel == 0 ? density : density * evaluate(fluid.color[channel - 1], points, time);
}

}  // namespace eddy
