// What a kernel holds of the Poisson operator. Most of a flow is far from any wall, and there no coefficient need be
// loaded; most of a tank is air, and there nothing need be done. So a line of the grid is cut into stretches of each
// kind, and a kernel is compiled once for plain rows of the matrix and once for general ones.
#pragma once

#include <cstdint>

#include "core/parallel.hpp"

namespace eddy {

struct GeneralRows {
  static constexpr bool kIsPlain = false;

  GridReader weightX;
  GridReader weightY;
  GridReader diagonal;
  // One over the central coefficient; zero in a cell that is tied to nothing.
  GridReader inverseCentre;

  // Differences first: a constant then gives exactly zero, however large it is.
  template <class Values>
  [[nodiscard, gnu::always_inline]] Float4 apply(const Values& x, const Quad& q) const {
    const Float4 centre = x[q];
    return (weightX[q] * (centre - x[q.left()]) + weightX[q.right()] * (centre - x[q.right()])) +
           (weightY[q] * (centre - x[q.down()]) + weightY[q.up()] * (centre - x[q.up()])) + diagonal[q] * centre;
  }
  [[nodiscard]] Float4 inverse(const Quad& q) const { return inverseCentre[q]; }
  // x + share D^-1 (b - A x), where D is the central coefficient.
  [[nodiscard, gnu::always_inline]] Float4 relaxed(GridReader x, Float4 b, Float4 share, const Quad& q) const {
    return x[q] + share * inverse(q) * (b - apply(x, q));
  }
};

// The same where every face has one weight, and the diagonal is just the mass.
struct PlainRows {
  static constexpr bool kIsPlain = true;

  Float4 weight;
  Float4 mass;
  Float4 inverseCentre;

  template <class Values>
  [[nodiscard, gnu::always_inline]] Float4 apply(const Values& x, const Quad& q) const {
    const Float4 centre = x[q];
    return weight *
               (((centre - x[q.left()]) + (centre - x[q.right()])) + ((centre - x[q.down()]) + (centre - x[q.up()]))) +
           mass * centre;
  }
  [[nodiscard]] Float4 inverse(const Quad& /*q*/) const { return inverseCentre; }
  [[nodiscard, gnu::always_inline]] Float4 relaxed(GridReader x, Float4 b, Float4 share, const Quad& q) const {
    const Float4 around = (x[q.left()] + x[q.right()]) + (x[q.down()] + x[q.up()]);
    return (1.0F - share) * x[q] + share * inverseCentre * (b + weight * around);
  }
};

// Each quad has one, which says what it is, and how far the like of it go on.
struct Stretch {
  enum class Kind : std::uint8_t { idle, plain, general };

  Kind kind = Kind::general;
  // In quads from the start of the line.
  std::uint16_t end = 0;
};

// Visits kernel(quad, rows) for each quad that has an equation.
struct PoissonLayout : RowLayout {
  const Stretch* stretches;
  GeneralRows general;
  PlainRows plain;

  [[nodiscard]] Stretch stretchAt(int i, int j) const {
    return stretches[static_cast<unsigned>(j * stride + i) / kLanes];
  }

  template <class Kernel>
  [[gnu::always_inline]] void visit(int j, const Kernel& kernel) const {
    for (int i = 0; i < columns;) {
      const Stretch stretch = stretchAt(i, j);
      const int end = kLanes * stretch.end;
      if (stretch.kind == Stretch::Kind::plain) {
        for (; i < end; i += kLanes) [[clang::always_inline]]
          kernel(Quad{i, j, j * stride + i, stride, kAllLanes}, plain);
      } else if (stretch.kind == Stretch::Kind::general) {
        for (; i < end; i += kLanes) [[clang::always_inline]]
          kernel(Quad{i, j, j * stride + i, stride, kLaneIndex + i < columns}, general);
      }
      i = end;
    }
  }
};

}  // namespace eddy
