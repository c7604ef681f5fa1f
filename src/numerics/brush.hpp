#pragma once

#include <algorithm>

#include "core/geometry.hpp"
#include "core/simd.hpp"

namespace eddy {

// A soft brush drawn along a segment, in cells. Its weights are integrals along the path, so a stroke leaves no gaps
// however fast it is, and deposits the same whether it arrives in two pieces or twenty.
class Brush {
 public:
  Brush(Vec2 from, Vec2 to, float radius)
      : from_(from),
        // A thinner brush could slip between the samples.
        radius_(std::max(radius, 1.5F)),
        // A brush at rest is treated as moving a hair's breadth, which keeps `weight` defined.
        length_(std::max(length(to - from) / radius_, 0.01F)),
        direction_(length(to - from) > 0 ? (1 / length(to - from)) * (to - from) : Vec2{1, 0}) {}

  [[nodiscard]] Bounds<2> bounds() const {
    const Vec2 to = from_ + length_ * radius_ * direction_;
    const Vec2 reach{1.5F * radius_, 1.5F * radius_};
    return {Vec2{std::min(from_.x, to.x), std::min(from_.y, to.y)} - reach,
            Vec2{std::max(from_.x, to.x), std::max(from_.y, to.y)} + reach};
  }

  // One where the whole brush has passed over a point on the path; it falls to zero a radius to either side.
  [[nodiscard]] Float4 swept(Vec4x2 points) const {
    const Float4 x = (points.x - from_.x) / radius_;
    const Float4 y = (points.y - from_.y) / radius_;
    const Float4 along = x * direction_.x + y * direction_.y;
    const Float4 across = y * direction_.x - x * direction_.y;
    const Float4 profile = max(1.0F - across * across, Float4{});
    return profile * profile * profile * max(profileIntegral(along) - profileIntegral(along - length_), Float4{});
  }

  // Times `swept`, this gives the fraction of the segment's time for which the brush lay over a point.
  [[nodiscard]] float weight() const { return kProfileArea / length_; }

  [[nodiscard]] Vec2 from() const { return from_; }
  [[nodiscard]] Vec2 direction() const { return direction_; }
  [[nodiscard]] float radius() const { return radius_; }
  [[nodiscard]] float lengthInRadii() const { return length_; }

 private:
  static constexpr float kProfileArea = 32.0F / 35;

  // Of the profile (1 - s^2)^3 from 0 to s, as a fraction of its whole area.
  static Float4 profileIntegral(Float4 end) {
    const Float4 s = clamp(end, -1, 1);
    const Float4 s2 = s * s;
    return s * (1.0F + s2 * (-1.0F + s2 * (0.6F - s2 / 7.0F))) / kProfileArea;
  }

  Vec2 from_;
  float radius_;
  // In radii.
  float length_;
  Vec2 direction_;
};

}  // namespace eddy
