// A unit square that an outline cuts, known by the signed distances at its corners, anticlockwise from the origin.
#pragma once

#include <algorithm>
#include <array>

#include "core/vector.hpp"

namespace eddy {

// The part of a cut face that lies between its sample and one of its sides.
struct HalfFace {
  // Across the face, through the sample.
  float chord = 1;
  float area = 0.5F;
};

// From the open fractions of its sides. A straight cut leaves a triangle, or takes one away.
inline float openAreaOf(float left, float right, float bottom, float top) {
  const Vec2 sums{left + right, bottom + top};
  const float cut = sums.x + sums.y <= 2 ? sums.x * sums.y / 2 : 1 - (2 - sums.x) * (2 - sums.y) / 2;
  return std::max({cut, std::min(left, right), std::min(bottom, top)});
}

// The polygon in which a distance that is linear along each edge is above zero.
class OpenPolygon {
 public:
  explicit OpenPolygon(Float4 distances) {
    clip([&](int corner) { return distances[corner]; });
  }

  [[nodiscard]] float area() const {
    return sumOverEdges([](Vec2, Vec2) { return 0.5F; });
  }
  [[nodiscard]] Vec2 centroid() const {
    const float whole = area();
    if (!(whole > 1e-9F)) return {0.5F, 0.5F};
    return (1 / whole) * sumOverEdges([](Vec2 from, Vec2 to) { return (1.0F / 6) * (from + to); });
  }
  // Beyond the centroid, towards higher x or lower.
  [[nodiscard]] HalfFace half(bool isLow) const {
    OpenPolygon part = *this;
    const float middle = centroid().x;
    const float chord = part.clip([&](int corner) { return (isLow ? -1.0F : 1.0F) * (corners_[corner].x - middle); });
    return {chord, part.area()};
  }

 private:
  // Sutherland and Hodgman's step. It returns the extent along y of the cut.
  template <class Distance>
  float clip(const Distance& distanceAt) {
    const OpenPolygon whole = *this;
    float extent = 0;
    count_ = 0;
    for (int k = 0; k < whole.count_; ++k) {
      const int next = k + 1 < whole.count_ ? k + 1 : 0;
      const float here = distanceAt(k);
      const float there = distanceAt(next);
      if (here > 0) corners_[count_++] = whole.corners_[k];
      if ((here > 0) == (there > 0)) continue;
      corners_[count_] = whole.corners_[k] + here / (here - there) * (whole.corners_[next] - whole.corners_[k]);
      extent += (here > 0 ? 1.0F : -1.0F) * corners_[count_++].y;
    }
    return std::abs(extent);
  }

  // Of term(from, to), times twice the area that the edge spans with the origin.
  template <class Term>
  [[nodiscard]] std::invoke_result_t<Term, Vec2, Vec2> sumOverEdges(const Term& term) const {
    std::invoke_result_t<Term, Vec2, Vec2> sum{};
    for (int k = 0; k < count_; ++k) {
      const Vec2 to = corners_[k + 1 < count_ ? k + 1 : 0];
      sum = sum + dot(quarterTurn(corners_[k]), to) * term(corners_[k], to);
    }
    return sum;
  }

  std::array<Vec2, 10> corners_{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  int count_ = 4;
};

}  // namespace eddy
