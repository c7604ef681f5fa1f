// One float for each cell, or for each face, of a domain.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/domain.hpp"
#include "core/geometry.hpp"
#include "core/simd.hpp"

namespace eddy {

// From a cell's lower left corner, in cells.
constexpr Vec2 offsetOf(Site site) {
  return {site == Site::centre || site == Site::yFace ? 0.5F : 0.0F,
          site == Site::centre || site == Site::xFace ? 0.5F : 0.0F};
}

// Four neighbouring samples in a row, starting at (i, j). All grids of one domain share their layout, so one quad
// addresses them all.
struct Quad {
  int i;
  int j;
  int index;
  int stride;
  // The lanes that are samples of the grid; the last quad of a row can hang over its end.
  Int4 inside;

  [[nodiscard]] Quad moved(int di, int dj) const { return {i + di, j + dj, index + di + dj * stride, stride, inside}; }
  [[nodiscard]] Quad left() const { return moved(-1, 0); }
  [[nodiscard]] Quad right() const { return moved(1, 0); }
  [[nodiscard]] Quad down() const { return moved(0, -1); }
  [[nodiscard]] Quad up() const { return moved(0, 1); }

  // In cells, for samples at this offset in their cell.
  [[nodiscard]] Vec4x2 position(Vec2 offset) const {
    return {toFloat(kLaneIndex + i) + offset.x, splat(static_cast<float>(j) + offset.y)};
  }
};

// What a kernel holds of a grid. It captures these by value, which lets the compiler keep them in registers.
struct GridReader {
  const float* origin;
  Float4 operator[](const Quad& at) const { return load(origin + at.index); }
};

struct GridWriter {
  float* origin;
  Float4 operator[](const Quad& at) const { return load(origin + at.index); }
  // Lanes past the end of a row get zero, so a write can spoil the halo on the right.
  void set(const Quad& at, Float4 value) const { store(origin + at.index, where(at.inside, value)); }
  void add(const Quad& at, Float4 value) const { set(at, (*this)[at] + value); }
};

// Row 0 is at the bottom. A halo of ghost samples surrounds the grid, so no kernel tests for an edge.
class Grid {
 public:
  static constexpr int kHalo = 3;

  Grid() = default;
  Grid(int nx, int ny, Site site = Site::centre)
      : nx_(nx),
        ny_(ny),
        stride_((nx / kLanes + 3) * kLanes),
        site_(site),
        storage_(static_cast<std::size_t>(stride_ / kLanes) * static_cast<std::size_t>(ny + 2 * kHalo + 2)) {}

  [[nodiscard]] int nx() const { return nx_; }
  [[nodiscard]] int ny() const { return ny_; }
  [[nodiscard]] int columns() const { return nx_ + (offset().x == 0 ? 1 : 0); }
  [[nodiscard]] int rows() const { return ny_ + (offset().y == 0 ? 1 : 0); }
  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] Site site() const { return site_; }
  [[nodiscard]] Vec2 offset() const { return offsetOf(site_); }
  [[nodiscard]] bool empty() const { return storage_.empty(); }
  [[nodiscard]] std::size_t bytes() const { return storage_.size() * sizeof(Float4); }

  [[nodiscard]] std::span<Float4> storage() { return storage_; }
  [[nodiscard]] std::span<const Float4> storage() const { return storage_; }

  // Every site needs the same storage, so a work grid can serve each in turn.
  void moveTo(Site site) { site_ = site; }
  void fill(float value) { std::ranges::fill(storage_, splat(value)); }

  [[nodiscard]] float* row(int j) { return reinterpret_cast<float*>(storage_.data()) + rowStart(j); }
  [[nodiscard]] const float* row(int j) const { return reinterpret_cast<const float*>(storage_.data()) + rowStart(j); }
  float& operator()(int i, int j) { return row(j)[i]; }
  float operator()(int i, int j) const { return row(j)[i]; }

  [[nodiscard]] GridReader reader() const { return {row(0)}; }
  [[nodiscard]] GridWriter writer() { return {row(0)}; }

 private:
  [[nodiscard]] int rowStart(int j) const { return (j + kHalo) * stride_ + kLanes; }

  int nx_ = 0;
  int ny_ = 0;
  int stride_ = 0;
  Site site_ = Site::centre;
  std::vector<Float4> storage_;
};

// On the faces for a staggered grid, at the centres for a collocated one. In the scene's units.
struct Velocity {
  Grid u;
  Grid v;
};

}  // namespace eddy
