#include "numerics/point_sample.hpp"

#include <array>
#include <cmath>

#include "numerics/interpolation.hpp"

namespace eddy {

namespace {

using Triple = std::array<double, 3>;

double determinant(const Triple& a, const Triple& b, const Triple& c) {
  return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
}

}  // namespace

float sampleInFluid(const Grid<2>& field, const Obstacles<2>& obstacles, Vec2 point) {
  const Vec4x2 inside = Confiner<2>(obstacles.domain)({splat(point.x), splat(point.y)});
  const float bilinear = Sampler(field).at(inside)[0];
  const Vec2 local = Vec2{inside.x[0], inside.y[0]} - field.offset();
  const int left = static_cast<int>(std::floor(local.x));
  const int bottom = static_cast<int>(std::floor(local.y));
  const auto isFluid = [&](int i, int j) {
    if (field.site() == Site::centre) return !obstacles.isSolid({i, j});
    return obstacles.opening({i, j}, field.site() == Site::xFace ? kLeft : kBottom) > 0.5F;
  };
  if (isFluid(left, bottom) && isFluid(left + 1, bottom) && isFluid(left, bottom + 1) && isFluid(left + 1, bottom + 1))
    return bilinear;

  // Weighted least squares for value + slope . offset, by Cramer's rule.
  std::array<Triple, 3> normal{};
  Triple moments{};
  for (int k = 0; k < 16; ++k) {
    const int i = left - 1 + k % 4;
    const int j = bottom - 1 + k / 4;
    if (!isFluid(i, j)) continue;
    const Triple basis{1, i - double{local.x}, j - double{local.y}};
    const double weight = std::pow(0.3 + basis[1] * basis[1] + basis[2] * basis[2], -2);
    for (std::size_t row = 0; row < 3; ++row) {
      moments[row] += weight * basis[row] * field(i, j);
      for (std::size_t column = 0; column < 3; ++column) normal[row][column] += weight * basis[row] * basis[column];
    }
  }
  const double whole = determinant(normal[0], normal[1], normal[2]);
  const bool isBuried = obstacles.isSolid({static_cast<int>(inside.x[0]), static_cast<int>(inside.y[0])}) &&
                        Sampler(obstacles.distance).at(inside)[0] < -0.25F;
  if (isBuried || whole <= 1e-6 * std::pow(normal[0][0], 3)) return bilinear;
  return static_cast<float>(determinant(moments, normal[1], normal[2]) / whole);
}

}  // namespace eddy
