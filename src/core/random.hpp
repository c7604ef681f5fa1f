// Random numbers without state: each is a hash of what it is for, so no order of evaluation can change it.
#pragma once

#include <cstdint>

namespace eddy {

// The finaliser of SplitMix64 (Steele, Lea and Flood 2014).
constexpr std::uint64_t mixBits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31U);
}

class Random {
 public:
  constexpr explicit Random(std::int64_t seed) : Random(0, seed) {}

  // An independent family of numbers: one for each step, item or purpose.
  [[nodiscard]] constexpr Random branch(std::int64_t label) const { return {key_, label}; }

  // Uniform in [0, 1).
  [[nodiscard]] constexpr float uniform(std::int64_t counter) const {
    return static_cast<float>(branch(counter).key_ >> 40U) * 0x1p-24F;
  }

 private:
  constexpr Random(std::uint64_t parent, std::int64_t label)
      : key_(mixBits(parent + (static_cast<std::uint64_t>(label) + 1) * 0x9E3779B97F4A7C15ULL)) {}

  std::uint64_t key_;
};

}  // namespace eddy
