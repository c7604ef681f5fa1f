#include "check/particles.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace eddy::check {

Array inOrderOf(const Array& expected, const Array& given, const std::vector<double>& scales, double dx) {
  // More than this in a cell are a heap, in which any will do.
  constexpr int kMostTried = 256;
  const int columns = expected.shape[1];
  const auto rowOf = [=](const Array& array, int row) { return std::span(array.data).subspan(row * columns, columns); };
  const auto cellOfRow = [=](std::span<const float> row) {
    return std::pair(std::floor(row[0] / dx), std::floor(row[1] / dx));
  };
  std::multimap<std::pair<double, double>, int> byCell;
  for (int row = 0; row < given.shape[0]; ++row) byCell.emplace(cellOfRow(rowOf(given, row)), row);

  Array ordered{expected.shape, {}};
  for (int row = 0; row < expected.shape[0]; ++row) {
    const std::span<const float> wanted = rowOf(expected, row);
    // By place if that tells them apart, so that a wrong value is reported as one.
    const auto distanceTo = [&](int other) {
      double distance = 0;
      for (int column = 0; column < columns; ++column) {
        const double gap = std::abs(rowOf(given, other)[column] - wanted[column]) / scales[column];
        distance += column < 2 ? gap : std::min(gap, 1.0);
      }
      return distance;
    };
    int nearest = row;
    const auto [i, j] = cellOfRow(wanted);
    for (int around = 0; around < 9; ++around) {
      const int rise = around / 3 - 1;
      auto [next, end] = byCell.equal_range({i + around % 3 - 1, j + rise});
      for (int tried = 0; next != end && tried < kMostTried; ++next, ++tried) {
        if (distanceTo(next->second) < distanceTo(nearest)) nearest = next->second;
      }
    }
    std::ranges::copy(rowOf(given, nearest), std::back_inserter(ordered.data));
  }
  return ordered;
}

}  // namespace eddy::check
