#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "core/simd.hpp"

namespace eddy {

// The red, green and blue light of a flame, from cold at 0 to its hottest at 1. Its hue is a black body's from 1000 K
// to 2400 K, by Wien's law at 610, 550 and 465 nm, in daylight. Its brightness grows far more gently, as an eye would
// have it.
inline Float4 glowAt(float heat) {
  constexpr int kSteps = 64;
  static const std::array table = [] {
    std::array<Float4, kSteps + 2> lights{};
    for (int step = 0; step < kSteps + 2; ++step) {
      const float fraction = static_cast<float>(step) / kSteps;
      const float coolness = 1 / (1000 + 1400 * fraction) - 1 / 6500.0F;
      const auto partAt = [&](float nanometres) {
        return std::exp(-1.4388e7F * (1 / nanometres - 1 / 610.0F) * coolness);
      };
      lights[step] = 7 * fraction * fraction * fraction * Float4{1, partAt(550), partAt(465), 0};
    }
    return lights;
  }();
  const float place = heat > 0 ? kSteps * std::min(heat, 1.0F) : 0;
  const auto step = static_cast<std::size_t>(place);
  return lerp(table[step], table[step + 1], splat(place - std::floor(place)));
}

}  // namespace eddy
