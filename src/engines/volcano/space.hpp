// Three dimensions: x and y along the ground, and z up.
#pragma once

#include <vector>

#include "core/parallel.hpp"
#include "numerics/interpolation.hpp"

namespace eddy {

inline Vec4x3 splat3(float x, float y, float z) { return {splat(x), splat(y), splat(z)}; }

// A float for each cell of a cube n cells wide, where n is a multiple of four. Kernels may read near any
// cell: beyond the top and bottom they find zero, and beyond a side, the next row.
class Cube {
 public:
  explicit Cube(int n = 0) : n_(n), values_(static_cast<std::size_t>(n + 4) * n * n) {}

  [[nodiscard]] int n() const { return n_; }
  float* data() { return values_.data() + 2 * n_ * n_; }
  [[nodiscard]] const float* data() const { return values_.data() + 2 * n_ * n_; }
  std::span<float> values() { return {data(), static_cast<std::size_t>(n_) * n_ * n_}; }
  [[nodiscard]] Float4 operator[](int index) const { return load(data() + index); }
  void set(int index, Float4 value) { store(data() + index, value); }

  // The cells that hold four points, given in cells. A point outside takes the nearest.
  static Int4 cellsOf(Vec4x3 points, int n) {
    const auto whole = [n](Float4 along) { return wholeToInt(floor(clamp(along, 0, static_cast<float>(n - 1)))); };
    return (whole(points.z) * n + whole(points.y)) * n + whole(points.x);
  }

  // Trilinear, with cell (0, 0, 0)'s sample at the origin.
  [[nodiscard, gnu::always_inline]] Float4 at(Vec4x3 points) const {
    const float last = static_cast<float>(n_) - 1.001F;
    const Vec4x3 inside{clamp(points.x, 0, last), clamp(points.y, 0, last), clamp(points.z, 0, last)};
    const Vec4x3 whole{floor(inside.x), floor(inside.y), floor(inside.z)};
    const Int4 index = (wholeToInt(whole.z) * n_ + wholeToInt(whole.y)) * n_ + wholeToInt(whole.x);
    const auto inLayer = [&](int layer) {
      const auto corner = [&](int shift) {
        const float* base = data() + layer * n_ * n_ + shift;
        return Float4{base[index[0]], base[index[1]], base[index[2]], base[index[3]]};
      };
      return Corners<2>{{corner(0), corner(1), corner(n_), corner(n_ + 1)}}.blend(
          {inside.x - whole.x, inside.y - whole.y});
    };
    return lerp(inLayer(0), inLayer(1), inside.z - whole.z);
  }

 private:
  int n_;
  std::vector<float> values_;
};

// Folds kernel(index, cell coordinates), which gives four values, over a cube.
template <class Kernel, class Combine, class OfLanes>
double reduceOverCube(ThreadPool& pool, int n, const Kernel& kernel, Combine combine, OfLanes ofLanes) {
  const auto ofRow = [=](int row) {
    const int layer = row / n;
    Float4 total{};
    for (int i = 0; i < n; i += kLanes) {
      total = combine(total, kernel(row * n + i, Vec4x3{toFloat(kLaneIndex + i), splat(static_cast<float>(row % n)),
                                                        splat(static_cast<float>(layer))}));
    }
    return ofLanes(total);
  };
  return parallelReduce(pool, n * n, n, ofRow, [=](double a, double b) { return combine(a, b); });
}

template <class Kernel>
double sumOverCube(ThreadPool& pool, int n, const Kernel& kernel) {
  return reduceOverCube(pool, n, kernel, std::plus(), sumOfLanes);
}

template <class Kernel>
float maxAbsOverCube(ThreadPool& pool, int n, const Kernel& kernel) {
  const auto magnitude = [=](int index, Vec4x3 cell) { return abs(kernel(index, cell)); };
  return static_cast<float>(
      reduceOverCube(pool, n, magnitude, [](auto a, auto b) { return a < b ? b : a; }, maxOfLanes));
}

template <class Kernel>
void forEachInCube(ThreadPool& pool, int n, const Kernel& kernel) {
  sumOverCube(pool, n, [=](int index, Vec4x3 cell) { return kernel(index, cell), Float4{}; });
}

}  // namespace eddy
