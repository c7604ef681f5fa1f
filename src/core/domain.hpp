// The box of square cells that a flow fills, and what lies on each side of it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/stretches.hpp"
#include "core/vector.hpp"

namespace eddy {

// The low and the high end of each axis.
enum Side : std::uint8_t { kLeft, kRight, kBottom, kTop, kBack, kFront };
inline constexpr std::array kAllSides{kLeft, kRight, kBottom, kTop, kBack, kFront};
template <int D>
constexpr std::span kSides = std::span(kAllSides).first(2 * D);

template <class T>
using PerSide = std::array<T, kAllSides.size()>;

constexpr int axisOf(Side side) { return side / 2; }
constexpr bool isLow(Side side) { return side % 2 == 0; }
constexpr bool isVertical(Side side) { return axisOf(side) == kX; }
// The axis along which its stretches follow each other.
constexpr int axisAlong(Side side) { return isVertical(side) ? kY : kX; }
// A side of a 3D domain has another.
constexpr int secondAxisAlong(Side side) { return axisOf(side) == kZ ? kY : kZ; }
constexpr Side lowSide(int axis) { return kAllSides[2 * axis]; }
constexpr Side opposite(Side side) { return static_cast<Side>(side ^ 1U); }

// To the next cell on that side.
template <int D>
constexpr Index<D> stepTowards(Side side) {
  return along<D>(axisOf(side), isLow(side) ? -1 : 1);
}

// The index of the face on one side of a cell.
template <int D>
constexpr Index<D> faceOn(Index<D> cell, Side side) {
  return isLow(side) ? cell : cell + stepTowards<D>(side);
}

// Where in its cell a sample sits: the centre, the low face across an axis, or the lowest corner.
enum class Site : std::uint8_t { centre, xFace, yFace, zFace, corner };

constexpr Site faceOf(int axis) { return static_cast<Site>(axis + 1); }
constexpr int axisOf(Site face) { return static_cast<int>(face) - 1; }

// From a cell's lowest corner, in cells.
template <int D>
constexpr Vec<D> offsetOf(Site site) {
  return perAxis<D>([=](int axis) { return site == faceOf(axis) || site == Site::corner ? 0.0F : 0.5F; });
}

enum class SideKind : std::uint8_t { freeSlip, noSlip, inflow, open, periodic };

constexpr bool isWall(SideKind kind) { return kind == SideKind::freeSlip || kind == SideKind::noSlip; }

struct Domain {
  int nx = 0;
  int ny = 0;
  // One in two dimensions.
  int nz = 1;
  // A cell's width in the scene's unit of length. The lowest corner is the origin.
  float dx = 1;
  // In cells. A periodic side is all one stretch.
  PerSide<Stretches<SideKind>> sides{};

  template <int D>
  [[nodiscard]] Index<D> size() const {
    return perAxis<D>([this](int axis) { return Index<3>{nx, ny, nz}[axis]; });
  }
  [[nodiscard]] bool isPeriodic(int axis) const { return sides[lowSide(axis)][0] == SideKind::periodic; }
  // Beside a cell.
  template <int D>
  [[nodiscard]] SideKind kindAt(Side side, Index<D> cell) const {
    return sides[side].at(cell[axisAlong(side)]);
  }
  [[nodiscard]] bool has(SideKind kind) const {
    return std::ranges::any_of(sides, [=](const Stretches<SideKind>& side) { return side.has(kind); });
  }
  [[nodiscard]] bool letsFluidIn(Side side) const {
    return sides[side].has(SideKind::inflow) || sides[side].has(SideKind::open);
  }
  [[nodiscard]] bool letsFluidIn() const { return has(SideKind::inflow) || has(SideKind::open); }
  [[nodiscard]] float width() const { return static_cast<float>(nx) * dx; }
  [[nodiscard]] float height() const { return static_cast<float>(ny) * dx; }
  template <int D>
  [[nodiscard]] Vec<D> extent() const {
    return dx * cornerOf(size<D>());
  }
  [[nodiscard]] int dimensions() const { return nz > 1 ? 3 : 2; }
  [[nodiscard]] std::span<const Side> everySide() const { return std::span(kAllSides).first(2 * dimensions()); }
  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(nx) * ny * nz; }

  bool operator==(const Domain&) const = default;
};

// The samples on one side of a box of this size: how many there are, and the place of one among them.
template <int D>
int countOnSide(Index<D> size, Side side) {
  return size[axisAlong(side)] * (D == 3 ? size[secondAxisAlong(side)] : 1);
}
template <int D>
int placeOnSide(Index<D> size, Side side, Index<D> sample) {
  return sample[axisAlong(side)] + (D == 3 ? size[axisAlong(side)] * sample[secondAxisAlong(side)] : 0);
}

// value dx^D, which turns a sum over cells into an integral.
template <int D>
constexpr double timesCell(double value, double dx) {
  for (int axis = 0; axis < D; ++axis) value *= dx;
  return value;
}

// Calls visit(index) for the outermost layer, on one side, of a box of this size.
template <int D, class Visit>
void forEachOnSide(Index<D> size, Side side, const Visit& visit) {
  const int axis = axisOf(side);
  const Index<D> first = along<D>(axis, isLow(side) ? 0 : size[axis] - 1);
  const int inner = axisAlong(side);
  const int outer = secondAxisAlong(side);
  for (int layer = 0; layer < (D == 3 ? size[outer] : 1); ++layer) {
    for (int line = 0; line < size[inner]; ++line) visit(first + along<D>(outer, layer) + along<D>(inner, line));
  }
}

}  // namespace eddy
