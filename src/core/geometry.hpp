// Points, colours and shapes as plain numbers.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "core/vector.hpp"

namespace eddy {

template <int D>
struct Bounds {
  Vec<D> low;
  Vec<D> high;
};

// Red, green and blue as a screen shows them (sRGB), from 0 to 1.
struct Color {
  float red = 1;
  float green = 1;
  float blue = 1;

  static constexpr Color fromHex(std::uint32_t rgb) {
    const auto channel = [rgb](unsigned shift) { return static_cast<float>((rgb >> shift) & 0xFFU) / 255; };
    return {channel(16), channel(8), channel(0)};
  }

  // With full alpha.
  [[nodiscard]] std::array<std::uint8_t, 4> bytes() const {
    const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(255 * part)); };
    return {byte(red), byte(green), byte(blue), 255};
  }

  [[nodiscard]] std::uint32_t hex() const { return bytes()[0] * 0x10000U + bytes()[1] * 0x100U + bytes()[2]; }
};

enum class ShapeKind : std::uint8_t { everywhere, disc, box, capsule, polygon, airfoil };

struct LineSegment {
  Vec2 from;
  Vec2 to;
};

// Positive if the edges run anticlockwise.
inline float twiceAreaOf(std::span<const LineSegment> edges) {
  float sum = 0;
  for (const auto& [start, end] : edges) sum += start.x * end.y - start.y * end.x;
  return sum;
}

struct Shape {
  ShapeKind kind = ShapeKind::everywhere;
  Vec2 centre;
  float radius = 0;
  Vec2 size;
  // The shape's own x axis, a unit vector.
  Vec2 axis{1, 0};
  // Of a polygon or an airfoil, in the shape's own axes: one or more rings, all with the inside on the same hand.
  std::span<const LineSegment> edges;
  // The middle lines of a polygon's parts that are too thin for a grid. It takes in all within `ribRadius` of one.
  std::span<const LineSegment> ribs{};
  float ribRadius = 0;

  // From the shape's own axes to the scene's.
  [[nodiscard]] Vec2 turned(Vec2 local) const { return rotated(local, axis); }
};

}  // namespace eddy
