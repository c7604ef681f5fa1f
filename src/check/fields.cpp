#include "check/fields.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>

namespace eddy::check {

namespace {

Array build(int rows, int columns, const std::function<double(int, int)>& valueAt) {
  Array array{{rows, columns}, {}};
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) array.data.push_back(static_cast<float>(valueAt(i, j)));
  }
  return array;
}

Array like(const Array& model, const std::function<double(int, int)>& valueAt) {
  return build(model.shape[0], model.shape[1], valueAt);
}

double sampleOf(const Array& array, int i, int j) {
  return array.data[std::clamp(j, 0, array.shape[0] - 1) * array.shape[1] + std::clamp(i, 0, array.shape[1] - 1)];
}

}  // namespace

Errors errorsBetween(const Array& a, const Array& b) {
  Errors errors;
  const auto count = static_cast<double>(a.data.size());
  for (int k = 0; k < std::ssize(a.data); ++k) {
    const double error = std::abs(double{a.data[k]} - b.data[k]);
    errors.l1 += error / count;
    errors.l2 += error * error / count;
    if (error > errors.largest) errors = {errors.l1, errors.l2, error, k % a.shape[1], k / a.shape[1]};
  }
  errors.l2 = std::sqrt(errors.l2);
  return errors;
}

double largestIn(const Array& array) { return errorsBetween(array, times(0, array)).largest; }

Array plus(const Array& a, double factor, const Array& b) {
  return like(a, [&](int i, int j) { return sampleOf(a, i, j) + factor * sampleOf(b, i, j); });
}

Array times(double factor, const Array& array) {
  return like(array, [&](int i, int j) { return factor * sampleOf(array, i, j); });
}

Array withoutMean(const Array& array) {
  const double mean =
      std::accumulate(array.data.begin(), array.data.end(), 0.0) / static_cast<double>(array.data.size());
  return like(array, [&](int i, int j) { return sampleOf(array, i, j) - mean; });
}

Array levelledWith(const Array& model, const Array& array) {
  double sum = 0;
  double count = 0;
  for (std::size_t k = 0; k < model.data.size(); ++k) {
    sum += model.data[k] != 0 ? double{model.data[k]} - array.data[k] : 0;
    count += model.data[k] != 0 ? 1 : 0;
  }
  if (count == 0) return withoutMean(array);
  return like(array,
              [&](int i, int j) { return sampleOf(model, i, j) != 0 ? sampleOf(array, i, j) + sum / count : 0; });
}

Array columnOf(const Array& array, int column) {
  return build(array.shape[0], 1, [&](int, int j) { return sampleOf(array, column, j); });
}

Array transposed(const Array& array) {
  return build(array.shape[1], array.shape[0], [&](int i, int j) { return sampleOf(array, j, i); });
}

Array flipped(const Array& array) {
  return like(array, [&](int i, int j) { return sampleOf(array, i, array.shape[0] - 1 - j); });
}

Array halfShifted(const Array& array, int across, int up) {
  return like(array, [&](int i, int j) {
    return (sampleOf(array, i, j) + sampleOf(array, i + across, j) + sampleOf(array, i, j + up) +
            sampleOf(array, i + across, j + up)) /
           4;
  });
}

std::string shapeOf(const Array& array) {
  std::string lengths;
  for (const int length : array.shape) lengths += (lengths.empty() ? "" : ", ") + std::to_string(length);
  return "(" + lengths + ")";
}

}  // namespace eddy::check
