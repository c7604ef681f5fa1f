// The rectangle of square cells that a flow fills, and what lies on each side of it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace eddy {

enum Side : std::uint8_t { kLeft, kRight, kBottom, kTop };
constexpr std::array kSides{kLeft, kRight, kBottom, kTop};

template <class T>
using PerSide = std::array<T, kSides.size()>;

constexpr bool isVertical(Side side) { return side == kLeft || side == kRight; }
constexpr bool isLow(Side side) { return side == kLeft || side == kBottom; }

constexpr Side opposite(Side side) { return static_cast<Side>(side ^ 1U); }

// In cells, across and up.
constexpr std::array<int, 2> stepTowards(Side side) {
  const int sign = isLow(side) ? -1 : 1;
  return {isVertical(side) ? sign : 0, isVertical(side) ? 0 : sign};
}

// Where in its cell a sample sits: the centre, the left face, the bottom face or the lower left corner.
enum class Site : std::uint8_t { centre, xFace, yFace, corner };

enum class SideKind : std::uint8_t { freeSlip, noSlip, inflow, open, periodic };

struct Domain {
  int nx = 0;
  int ny = 0;
  // A cell's width in the scene's unit of length. The lower left corner is the origin.
  float dx = 1;
  PerSide<SideKind> sides{};

  [[nodiscard]] bool periodicX() const { return sides[kLeft] == SideKind::periodic; }
  [[nodiscard]] bool periodicY() const { return sides[kBottom] == SideKind::periodic; }
  [[nodiscard]] bool isWall(Side side) const {
    return sides[side] == SideKind::freeSlip || sides[side] == SideKind::noSlip;
  }
  [[nodiscard]] bool letsFluidIn() const {
    return std::ranges::any_of(sides, [](SideKind kind) { return kind == SideKind::inflow || kind == SideKind::open; });
  }
  [[nodiscard]] float width() const { return static_cast<float>(nx) * dx; }
  [[nodiscard]] float height() const { return static_cast<float>(ny) * dx; }
  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(nx) * static_cast<std::size_t>(ny); }

  bool operator==(const Domain&) const = default;
};

}  // namespace eddy
