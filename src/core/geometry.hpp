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

enum class ShapeKind : std::uint8_t { everywhere, disc, box, capsule, polygon, airfoil, sphere, mesh };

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

// Three unit vectors at right angles.
struct Axes : std::array<Vec3, 3> {
  Axes() : std::array<Vec3, 3>{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}} {}

  [[nodiscard]] Vec3 toScene(Vec3 local) const {
    return sumOverAxes<3>([&](int axis) { return local[axis] * (*this)[axis]; });
  }
  [[nodiscard]] Vec4x3 fromScene(Vec4x3 vectors) const {
    return perAxis<3>([&](int axis) { return dot(vectors, splat((*this)[axis])); });
  }
  // About a unit vector, by Rodrigues' formula.
  void turn(Vec3 about, double radians) {
    const auto [cosine, sine] = directionOf(radians);
    for (Vec3& axis : *this) axis = cosine * axis + sine * cross(about, axis) + (1 - cosine) * dot(about, axis) * about;
  }
};

struct Mesh;

// A flat outline, rounded by its radius. In 3D it is drawn out along its own z axis, unless it is a sphere or a mesh.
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

  // These are for 3D, where `axes` stand in for `axis`. With no depth, it goes through the whole domain.
  float z = 0;
  float depth = INFINITY;
  Axes axes{};
  // Its longest side is `size.x`.
  const Mesh* mesh = nullptr;

  template <int D>
  [[nodiscard]] Vec<D> place() const {
    return withZ<D>(centre, z);
  }
  template <int D>
  void moveTo(Vec<D> point) {
    centre = flatPart(point);
    z = zOf(point);
  }
  // Whether no turn changes it.
  template <int D>
  [[nodiscard]] bool isRound() const {
    return kind == (D == 2 ? ShapeKind::disc : ShapeKind::sphere);
  }
  template <int D>
  [[nodiscard]] Vec<D> ownX() const {
    return D == 2 ? withZ<D>(axis, 0.0F) : withZ<D>(flatPart(axes[kX]), axes[kX].z);
  }
  template <int D>
  [[nodiscard]] Shape moved(Vec<D> shift) const {
    Shape copy = *this;
    copy.centre = centre + flatPart(shift);
    copy.z += zOf(shift);
    return copy;
  }
  // From the shape's own axes to the scene's.
  [[nodiscard]] Vec2 turned(Vec2 local) const { return rotated(local, axis); }
  [[nodiscard]] Vec3 turned(Vec3 local) const { return axes.toScene(local); }
  // And back.
  [[nodiscard]] Vec2 unturned(Vec2 way) const { return rotated(way, {axis.x, -axis.y}); }
  [[nodiscard]] Vec3 unturned(Vec3 way) const { return laneOf(axes.fromScene(splat(way)), 0); }
};

}  // namespace eddy
