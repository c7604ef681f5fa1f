#pragma once

#include <algorithm>

#include "core/geometry.hpp"
#include "core/simd.hpp"

namespace eddy {

// A soft brush drawn along a segment, in cells. Its weights are integrals along the path, so a stroke leaves no gaps
// however fast it is, and deposits the same whether it arrives in two pieces or twenty.
template <int D>
class Brush {
 public:
  Brush(Vec<D> from, Vec<D> to, float radius)
      : from_(from),
        // A thinner brush could slip between the samples.
        radius_(std::max(radius, 1.5F)),
        // A brush at rest is treated as moving a hair's breadth, which keeps `weight` defined.
        length_(std::max(length(to - from) / radius_, 0.01F)),
        direction_(length(to - from) > 0 ? (1 / length(to - from)) * (to - from) : along<D>(kX, 1.0F)) {}

  [[nodiscard]] Bounds<D> bounds() const {
    const Vec<D> to = from_ + length_ * radius_ * direction_;
    const float reach = 1.5F * radius_;
    return {perAxis<D>([&](int axis) { return std::min(from_[axis], to[axis]) - reach; }),
            perAxis<D>([&](int axis) { return std::max(from_[axis], to[axis]) + reach; })};
  }

  // One where the whole brush has passed over a point on the path; it falls to zero a radius to either side.
  [[nodiscard]] Float4 swept(Vec4<D> points) const {
    const Vec4<D> offset = perAxis<D>([&](int axis) { return (points[axis] - from_[axis]) / radius_; });
    const Float4 along = dot(offset, splat(direction_));
    const Vec4x3 across = cross(inSpace(offset), splat(inSpace(direction_)));
    const Float4 profile = max(1.0F - lengthSquared(across), Float4{});
    return profile * profile * profile * max(profileIntegral(along) - profileIntegral(along - length_), Float4{});
  }

  // Times `swept`, this gives the fraction of the segment's time for which the brush lay over a point.
  [[nodiscard]] float weight() const { return kProfileArea / length_; }

  [[nodiscard]] Vec<D> from() const { return from_; }
  [[nodiscard]] Vec<D> direction() const { return direction_; }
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

  Vec<D> from_;
  float radius_;
  // In radii.
  float length_;
  Vec<D> direction_;
};

}  // namespace eddy
