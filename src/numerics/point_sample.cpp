#include "numerics/point_sample.hpp"

#include <array>
#include <cmath>
#include <optional>

#include "numerics/interpolation.hpp"

namespace eddy {

namespace {

// Weighted least squares for value + slope . offset.
template <int D>
class PlaneFit {
 public:
  void add(Vec<D> offset, double value) {
    const double weight = std::pow(0.3 + dot(offset, offset), -2);
    const auto basis = [&](int row) { return row < D ? double{offset[row]} : 1; };
    for (int row = 0; row <= D; ++row) {
      for (int column = 0; column <= D; ++column) rows_[row][column] += weight * basis(row) * basis(column);
      rows_[row][D + 1] += weight * basis(row) * value;
    }
  }

  // Gauss's elimination of the slopes. There is none if the samples do not span a plane.
  std::optional<double> value() && {
    const double total = rows_[D][D];
    double determinant = 1;
    for (int pivot = 0; pivot <= D; ++pivot) {
      determinant *= rows_[pivot][pivot] / total;
      for (int row = pivot + 1; row <= D; ++row) {
        const double factor = rows_[row][pivot] / rows_[pivot][pivot];
        for (int column = pivot; column <= D + 1; ++column) rows_[row][column] -= factor * rows_[pivot][column];
      }
    }
    return determinant > 1e-6 ? std::optional(rows_[D][D + 1] / rows_[D][D]) : std::nullopt;
  }

 private:
  std::array<std::array<double, D + 2>, D + 1> rows_{};
};

}  // namespace

template <int D>
float sampleInFluid(const Grid<D>& field, const Obstacles<D>& obstacles, Vec<D> point) {
  const Vec4<D> inside = Confiner<D>(obstacles.domain)(splat(point));
  const float linear = Sampler(field).at(inside)[0];
  const Vec<D> local = laneOf(inside, 0) - field.offset();
  const Index<D> first = cellOf(local);
  const auto isFluid = [&](Index<D> sample) {
    if (field.site() == Site::centre) return !obstacles.isSolid(sample);
    return obstacles.opening(sample, lowSide(axisOf(field.site()))) > 0.5F;
  };
  bool isClear = true;
  forEachInBlock<D>({}, 0, 1, [&](const Quad&, Index<D> steps) { isClear &= isFluid(first + steps); });
  if (isClear || (obstacles.isSolid(cellOf(laneOf(inside, 0))) && Sampler(obstacles.distance).at(inside)[0] < -0.25F))
    return linear;
  PlaneFit<D> fit;
  forEachInBlock<D>({}, -1, 2, [&](const Quad&, Index<D> steps) {
    if (isFluid(first + steps)) fit.add(cornerOf(first + steps) - local, field[first + steps]);
  });
  return static_cast<float>(std::move(fit).value().value_or(linear));
}

EDDY_IN_2D_AND_3D(sampleInFluid);

}  // namespace eddy
