#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "core/parallel.hpp"
#include "core/random.hpp"

namespace eddy {

// A 64-bit fingerprint of the exact bits of a state. It detects differences; it is not cryptographic.
class StateHash {
 public:
  void add(std::span<const float> values) {
    for (std::size_t k = 0; k < values.size(); ++k) {
      offerPauseAt(k);
      bits_ = mixBits(bits_ + std::bit_cast<std::uint32_t>(values[k])) + 1;
    }
  }

  template <int D>
  void add(const Grid<D>& grid) {
    const RowLayout layout(grid);
    for (int row = 0; row < layout.rows; ++row) add(std::span(grid.row(0) + layout.firstIn(row).index, layout.columns));
  }

  [[nodiscard]] std::uint64_t value() const { return bits_; }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace eddy
