// Where new particles go.
#pragma once

#include "core/random.hpp"
#include "numerics/particles.hpp"

namespace eddy {

// The middle of one quarter of a cell, in cells.
inline Vec2 quarterOf(int i, int j, int quarter) {
  return {static_cast<float>(i) + (quarter % 2 == 0 ? 0.25F : 0.75F),
          static_cast<float>(j) + (quarter < 2 ? 0.25F : 0.75F)};
}

// A random shift that keeps a particle well within its quarter. The right half of the domain mirrors the left, so a
// symmetric scene starts out symmetric.
inline Vec2 jitterAt(Vec2 quarter, int nx, Random random) {
  constexpr float kWidth = 0.3F;
  const float mirrored = static_cast<float>(nx) - quarter.x;
  const Random own = random.branch(std::lround(4 * std::min(quarter.x, mirrored))).branch(std::lround(4 * quarter.y));
  return kWidth * Vec2{(quarter.x < mirrored ? 1.0F : -1.0F) * (own.uniform(0) - 0.5F), own.uniform(1) - 0.5F};
}

// Calls place(position) for each particle that a cell lacks, in quarters that differ from call to call.
template <class Place>
void forEachMissing(const Particles& particles, int i, int j, int nx, Random random, const Place& place) {
  const auto first = static_cast<int>(random.branch(j).uniform(i) * Particles::kPerCell);
  for (int missing = Particles::kPerCell - particles.countIn(i, j); missing > 0; --missing) {
    const Vec2 quarter = quarterOf(i, j, (first + missing) % Particles::kPerCell);
    place(quarter + jitterAt(quarter, nx, random));
  }
}

}  // namespace eddy
