// The one sampler: the value of a grid at any four points. Positions are in cells, and halos must be filled.
#pragma once

#include <array>
#include <cstdint>

#include "core/domain.hpp"
#include "core/grid.hpp"

namespace eddy {

enum class Interpolation : std::uint8_t { linear, cubic, fedkiw, monotone };

// The Hermite cubic between f1 and f2, with slopes from central differences (Fedkiw, Stam and Jensen 2001,
// appendix B). The paper prints the t^3 coefficient with -delta; it must be -2 delta to reach f2.
template <Interpolation kKind>
Float4 interpolateCubic(const std::array<Float4, 4>& f, Float4 t) {
  const Float4 delta = f[2] - f[1];
  const auto limited = [&](Float4 slope) {
    // Theirs: no slope may oppose the segment. That is necessary for monotonicity, but not enough.
    if constexpr (kKind == Interpolation::fedkiw) return where(slope * delta > 0.0F, slope);
    // Fritsch and Carlson 1980: between 0 and 3 delta is enough.
    if constexpr (kKind == Interpolation::monotone) {
      return clamp(slope, min(3.0F * delta, Float4{}), max(3.0F * delta, Float4{}));
    }
    return slope;
  };
  const Float4 d1 = limited(0.5F * (f[2] - f[0]));
  const Float4 d2 = limited(0.5F * (f[3] - f[1]));
  return f[1] + t * (d1 + t * ((3.0F * delta - 2.0F * d1 - d2) + t * (d1 + d2 - 2.0F * delta)));
}

// Where four points fall among a grid's samples.
struct Stencil {
  // Of the sample below and to the left of each point.
  Int4 index;
  Vec4x2 fraction;
  // In smooth flow the four usually fall on neighbouring samples, and plain loads replace a gather.
  bool contiguous;
};

// The four samples around each point.
struct Corners {
  Float4 lowerLeft;
  Float4 lowerRight;
  Float4 upperLeft;
  Float4 upperRight;

  [[nodiscard]] Float4 blend(Vec4x2 fraction) const {
    return lerp(lerp(lowerLeft, lowerRight, fraction.x), lerp(upperLeft, upperRight, fraction.x), fraction.y);
  }
  // Of `blend`, per cell.
  [[nodiscard]] Vec4x2 slope(Vec4x2 fraction) const {
    return {lerp(lowerRight - lowerLeft, upperRight - upperLeft, fraction.y),
            lerp(upperLeft - lowerLeft, upperRight - lowerRight, fraction.x)};
  }
  [[nodiscard]] Float4 lowest() const { return min(min(lowerLeft, lowerRight), min(upperLeft, upperRight)); }
  [[nodiscard]] Float4 highest() const { return max(max(lowerLeft, lowerRight), max(upperLeft, upperRight)); }
};

class Sampler {
 public:
  explicit Sampler(const Grid& grid) : origin_(grid.row(0)), stride_(grid.stride()), offset_(grid.offset()) {}

  // For one layer of something that is not a grid.
  Sampler(const float* origin, int stride) : origin_(origin), stride_(stride) {}

  // Points must be within half a cell of the domain; see `Confiner`.
  template <Interpolation kKind = Interpolation::linear>
  [[nodiscard, gnu::always_inline]] Float4 at(Vec4x2 points) const {
    const Stencil stencil = locate(points);
    if constexpr (kKind == Interpolation::linear) {
      return corners(stencil).blend(stencil.fraction);
    } else {
      std::array<Float4, 4> rows{};
#pragma unroll
      for (int row = 0; row < 4; ++row) {
        const auto [f0, f1] = pairAt(stencil, (row - 1) * stride_ - 1);
        const auto [f2, f3] = pairAt(stencil, (row - 1) * stride_ + 1);
        rows[row] = interpolateCubic<kKind>({f0, f1, f2, f3}, stencil.fraction.x);
      }
      return interpolateCubic<kKind>(rows, stencil.fraction.y);
    }
  }

  [[nodiscard, gnu::always_inline]] Stencil locate(Vec4x2 points) const {
    const Vec4x2 local{points.x - offset_.x, points.y - offset_.y};
    const Vec4x2 whole{floor(local.x), floor(local.y)};
    const Int4 index = wholeToInt(whole.y) * stride_ + wholeToInt(whole.x);
    return {index, local - whole, all(index - kLaneIndex == index[0])};
  }

  [[nodiscard, gnu::always_inline]] Corners corners(const Stencil& stencil) const {
    const auto [lowerLeft, lowerRight] = pairAt(stencil, 0);
    const auto [upperLeft, upperRight] = pairAt(stencil, stride_);
    return {lowerLeft, lowerRight, upperLeft, upperRight};
  }

 private:
  // For each lane, the sample `shift` places after its index, and the next one.
  [[nodiscard, gnu::always_inline]] std::array<Float4, 2> pairAt(const Stencil& stencil, int shift) const {
    const float* base = origin_ + shift;
    if (stencil.contiguous) return {load(base + stencil.index[0]), load(base + stencil.index[0] + 1)};
    const Float4 first = loadPairs(base + stencil.index[0], base + stencil.index[1]);
    const Float4 second = loadPairs(base + stencil.index[2], base + stencil.index[3]);
    return {evens(first, second), odds(first, second)};
  }

  const float* origin_;
  int stride_;
  Vec2 offset_;
};

// Reads a grid at the samples of another site: the mean of the one, two or four nearest.
class SiteReader {
 public:
  SiteReader(const Grid& grid, Site site)
      : values_(grid.reader()),
        di_(static_cast<int>(2 * (offsetOf(site).x - grid.offset().x))),
        dj_(static_cast<int>(2 * (offsetOf(site).y - grid.offset().y))) {}

  Float4 operator[](const Quad& q) const {
    return 0.25F * ((values_[q] + values_[q.moved(di_, 0)]) + (values_[q.moved(0, dj_)] + values_[q.moved(di_, dj_)]));
  }

 private:
  GridReader values_;
  int di_;
  int dj_;
};

// Brings points back to where grids can be sampled: round a periodic axis, up to a wall, or to the first ghost
// beyond a side that fluid can enter by.
class Confiner {
 public:
  explicit Confiner(const Domain& domain)
      : x_(domain, kLeft, kRight, domain.nx), y_(domain, kBottom, kTop, domain.ny) {}

  Vec4x2 operator()(Vec4x2 points) const { return {x_.confine(points.x), y_.confine(points.y)}; }

 private:
  struct Axis {
    Float4 low;
    Float4 high;
    bool periodic;

    Axis(const Domain& domain, Side lowSide, Side highSide, int cells)
        : low(splat(-reach(domain, lowSide))),
          high(splat(static_cast<float>(cells) + reach(domain, highSide))),
          periodic(domain.sides[lowSide] == SideKind::periodic) {}

    [[nodiscard]] Float4 confine(Float4 position) const {
      if (periodic) position -= high * floor(position / high);
      return clamp(position, low, high);
    }

    static float reach(const Domain& domain, Side side) {
      return domain.sides[side] == SideKind::inflow || domain.sides[side] == SideKind::open ? 0.5F : 0.0F;
    }
  };

  Axis x_;
  Axis y_;
};

// The velocity at any point, in the scene's units.
class VelocitySampler {
 public:
  VelocitySampler(const Domain& domain, const Velocity& velocity) : confine_(domain), u_(velocity.u), v_(velocity.v) {}

  [[gnu::always_inline]] Vec4x2 operator()(Vec4x2 points) const {
    const Vec4x2 inside = confine_(points);
    return {u_.at(inside), v_.at(inside)};
  }

 private:
  Confiner confine_;
  Sampler u_;
  Sampler v_;
};

}  // namespace eddy
