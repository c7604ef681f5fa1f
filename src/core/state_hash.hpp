#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "core/grid.hpp"
#include "core/random.hpp"

namespace eddy {

// A 64-bit fingerprint of the exact bits of a state. It detects differences; it is not cryptographic.
class StateHash {
 public:
  explicit StateHash(std::uint64_t start = 0) : bits_(start) {}

  void add(std::span<const float> values) {
    for (const float value : values) bits_ = mixBits(bits_ + std::bit_cast<std::uint32_t>(value)) + 1;
  }

  void add(const Grid& grid) {
    for (int j = 0; j < grid.rows(); ++j) add({grid.row(j), static_cast<std::size_t>(grid.columns())});
  }

  [[nodiscard]] std::uint64_t value() const { return bits_; }

 private:
  std::uint64_t bits_;
};

}  // namespace eddy
