// How a plane cuts a cell (Scardovelli and Zaleski 2000). Liquid lies where  normal . x < offset,  with x in cells from
// the centre. A normal may have any length.
#pragma once

#include "core/vector.hpp"

namespace eddy {

// The sizes of a normal's parts, in order and scaled to sum to one. In 2D the least is zero.
template <int D>
struct PlaneSlopes {
  Float4 sum;
  Float4 least{};
  Float4 middle;
  Float4 most;

  explicit PlaneSlopes(Vec4<D> normal)
      : sum(max(sumOverAxes<D>([&](int axis) { return abs(normal[axis]); }), splat(1e-20F))),
        middle(min(abs(normal.x), abs(normal.y)) / sum),
        most(max(largestPart(normal) / sum, splat(1.0F / D))) {
    if constexpr (D == 3) {
      least = min(middle, abs(normal.z) / sum);
      middle = max(1.0F - most - least, least);
    }
  }

  // The volume that a plane cuts off a corner, when it has gone this fraction of the way to the far one: at most half.
  [[nodiscard]] Float4 cutOff(Float4 depth) const {
    const auto wedge = [&](Float4 x) {
      if constexpr (D == 2) return 0.5F * x * x;
      return where(x > 0.0F, x < least ? x * x * x / (6.0F * least) : 0.5F * x * (x - least) + least * least / 6.0F);
    };
    const Float4 corner = D == 2 ? wedge(depth) : wedge(depth) - wedge(depth - middle) - wedge(depth - most);
    return (depth < least + middle ? corner / middle : depth - 0.5F * (least + middle)) / most;
  }

  // The inverse of that.
  [[nodiscard]] Float4 depthFor(Float4 volume) const {
    const Float4 share = volume * most;
    if constexpr (D == 2) return share < 0.5F * middle ? sqrt(2.0F * middle * share) : share + 0.5F * middle;
    Float4 depth{};
    for (int halving = 2; halving <= 24; ++halving) {
      const Float4 further = depth + 1.0F / static_cast<float>(1U << halving);
      depth = cutOff(further) < volume ? further : depth;
    }
    return depth;
  }
};

template <int D>
Float4 fractionUnder(Vec4<D> normal, Float4 offset) {
  const PlaneSlopes<D> slopes(normal);
  const Float4 lesser = slopes.cutOff(max(0.5F - abs(offset) / slopes.sum, Float4{}));
  return offset < 0.0F ? lesser : 1.0F - lesser;
}

template <int D>
Float4 offsetFor(Vec4<D> normal, Float4 fraction) {
  const PlaneSlopes<D> slopes(normal);
  const Float4 distance = slopes.sum * (0.5F - slopes.depthFor(min(fraction, 1.0F - fraction)));
  return fraction < 0.5F ? -distance : distance;
}

}  // namespace eddy
