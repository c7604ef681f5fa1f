#pragma once

#include "numerics/particle_table.hpp"

namespace eddy {

// The places in memory of the cells of a cube that hold four points, given in cells. A point outside takes the nearest.
inline Int4 indicesIn(Vec4x3 points, int cells, Index<3> strides) {
  return sumOverAxes<3>([&](int axis) {
    return wholeToInt(floor(clamp(points[axis], 0, static_cast<float>(cells - 1)))) * strides[axis];
  });
}

inline Int4 indicesIn(const Grid<3>& cube, Vec4x3 points) { return indicesIn(points, cube.nx(), cube.strides()); }

// Particles of lava or of smoke, in the scene's units, binned in a cube of voxels.
class Swarm : public ParticleTable {
 public:
  // Age is -1 for one that is to be dropped. The tag is a random number that a particle keeps for life.
  enum Column : std::uint8_t { kX, kY, kZ, kU, kV, kW, kTemperature, kAge, kTag, kColumns };
  static constexpr float kGone = -1;

  Swarm(int voxels, float width, int capacity)
      : ParticleTable(kColumns, static_cast<std::size_t>(voxels) * voxels * voxels, capacity),
        voxels_(voxels),
        width_(width) {}

  [[nodiscard]] Float4 four(Column column, int first) const { return load((*this)[column] + first); }
  // The three columns from kX or from kU.
  [[nodiscard]] Vec4x3 vectors(Column x, int first) const {
    return {load((*this)[x] + first), load((*this)[x + 1] + first), load((*this)[x + 2] + first)};
  }
  void setFour(Column column, int first, Float4 values) { store((*this)[column] + first, values); }
  void setVectors(Column x, int first, Vec4x3 values) {
    store((*this)[x] + first, values.x);
    store((*this)[x + 1] + first, values.y);
    store((*this)[x + 2] + first, values.z);
  }
  // The lanes that are particles, and not gone.
  [[nodiscard]] Int4 living(int first) const { return (kLaneIndex + first < count()) & (four(kAge, first) >= 0.0F); }

  // Zero times a number is zero; times infinity or NaN it is NaN, which survives the sum.
  [[nodiscard]] bool isFinite(ThreadPool& pool, Column column) const {
    const auto zeroOrNan = [this, column](int group) {
      return sumOfLanes(where(kLaneIndex + kLanes * group < count(), 0.0F * four(column, kLanes * group)));
    };
    return parallelReduce(pool, (count() + kLanes - 1) / kLanes, kLanes, zeroOrNan, std::plus()) == 0;
  }

  void bin(ThreadPool& pool) {
    tally(pool, [this, perLength = static_cast<float>(voxels_) / width_](int first) {
      return living(first) ? indicesIn(perLength * vectors(kX, first), voxels_, {1, voxels_, voxels_ * voxels_})
                           : kAllLanes;
    });
    sort(pool);
  }

  // Moves each particle's velocity and temperature towards its voxel's mean, by weightAt(the mean temperature). The
  // weight is the same throughout a voxel, so neither momentum nor heat is made or lost. They must be binned.
  // With `sharesHeat`, the temperature goes all the way.
  template <class Weight>
  void mix(ThreadPool& pool, bool sharesHeat, const Weight& weightAt) {
    forEachCell(pool, [=, this](int begin, int end) {
      if (end - begin < 2) return;
      const auto meanOf = [&](Column column) {
        Float4 sum{};
        for (int first = begin; first < end; first += kLanes)
          sum += where(kLaneIndex + first < end, fourOrFewer(column, first, end));
        return sumOfLanes(sum) / static_cast<float>(end - begin);
      };
      const float weight = weightAt(meanOf(kTemperature));
      for (const Column column : {kU, kV, kW, kTemperature}) {
        const float mean = meanOf(column);
        float* values = (*this)[column];
        if (sharesHeat && column == kTemperature) std::fill(values + begin, values + end, mean);
        for (int k = begin; k < end; ++k) values[k] += weight * (mean - values[k]);
      }
    });
  }

 private:
  // What follows `end` is another thread's.
  [[nodiscard]] Float4 fourOrFewer(Column column, int first, int end) const {
    if (first + kLanes <= end) return four(column, first);
    const float* values = (*this)[column];
    return Float4{values[first], values[std::min(first + 1, end - 1)], values[end - 1], 0};
  }

  int voxels_;
  float width_;
};

}  // namespace eddy
