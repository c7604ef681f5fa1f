#pragma once

#include "core/geometry.hpp"
#include "core/twist.hpp"

namespace eddy {

// Of a shape's area, in its own axes.
struct Moments {
  double area = 0;
  Vec2 centroid;
  // The means of x x, x y and y y, about the centroid.
  double xx = 0;
  double xy = 0;
  double yy = 0;

  // Both are per unit density.
  [[nodiscard]] Twist mass() const { return {{area, area, area * (xx + yy)}}; }
  // That of the ellipse with these moments in a boundless fluid (Lamb 1932), with its own x axis along `axis`.
  [[nodiscard]] Matrix addedMass(Vec2 axis) const;
};

// Summed over samples of its distance, so that it is of all that a grid of this dx sees, with any ribs.
Moments momentsOf(Shape shape, float dx);

// In its own axes, and quickly, without ribs.
Vec2 centroidOf(const Shape& shape);

}  // namespace eddy
