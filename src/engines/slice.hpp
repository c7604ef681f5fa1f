#pragma once

#include <algorithm>

#include "numerics/halo.hpp"
#include "settings/space.hpp"

namespace eddy {

// The layer of cells that a flat picture shows. In 2D it is the whole domain.
template <int D>
struct Slice {
  Slice(const Domain& whole, const SpaceSettings& /*space*/) : domain(whole) {}

  Domain domain;
  Index<2> axes{kX, kY};

  [[nodiscard]] Index<2> cellAt(int i, int j) const { return {i, j}; }
  [[nodiscard]] Vec2 within(Vec2 point) const { return point; }
  [[nodiscard]] bool holds(Vec2 /*point*/) const { return true; }
  template <class Field>
  [[nodiscard]] const Field& of(const Field& field) const {
    return field;  // NOLINT(bugprone-return-const-ref-from-parameter)
  }
};

template <>
struct Slice<3> {
  Slice(const Domain& whole, const SpaceSettings& space) : axis(static_cast<int>(space.sliceAxis)) {
    const Index<3> cells = whole.size<3>();
    layer = std::min(static_cast<int>(space.sliceAt * static_cast<float>(cells[axis])), cells[axis] - 1);
    axes = {axis == kX ? kZ : kX, axis == kY ? kZ : kY};
    domain = {cells[axes.x], cells[axes.y], 1, whole.dx};
    for (const Side side : kSides<2>) domain.sides[side] = whole.sides[lowSide(axes[axisOf(side)]) + side % 2][0];
  }

  Domain domain;
  // The one that it cuts, and those that run across it and up it.
  int axis;
  Index<2> axes;
  int layer;

  [[nodiscard]] Index<3> cellAt(int i, int j) const {
    return along<3>(axis, layer) + along<3>(axes.x, i) + along<3>(axes.y, j);
  }
  // Points are in cells.
  [[nodiscard]] Vec2 within(Vec3 point) const { return {point[axes.x], point[axes.y]}; }
  [[nodiscard]] Vec3 inBox(Vec2 point) const {
    return along<3>(axis, static_cast<float>(layer) + 0.5F) + along<3>(axes.x, point.x) + along<3>(axes.y, point.y);
  }
  [[nodiscard]] bool holds(Vec3 point) const { return cellOf(point)[axis] == layer; }

  // A copy, with the halo as it stands.
  [[nodiscard]] Grid<2> of(const Grid<3>& grid, Site site = Site::centre) const {
    Grid<2> copy(domain, site);
    for (int j = -1; j <= domain.ny + 1; ++j) {
      for (int i = -1; i <= domain.nx + 1; ++i) copy(i, j) = grid[cellAt(i, j)];
    }
    return copy;
  }
  // The two components that lie in it.
  [[nodiscard]] Velocity<2> of(const Velocity<3>& velocity) const {
    Velocity<2> copy;
    for (const int own : {kX, kY})
      copy[own] = of(velocity[axes[own]], velocity.isStaggered() ? faceOf(own) : Site::centre);
    return copy;
  }
};

}  // namespace eddy
