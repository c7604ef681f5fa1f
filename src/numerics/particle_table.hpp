#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/parallel.hpp"

namespace eddy {

// Particles as columns of floats. They are kept sorted by cell, so that neighbours lie together in memory and sums
// over them always run in one order. After moving them: `tally`, then any `append` and `remove`, then `sort`.
class ParticleTable {
 public:
  ParticleTable(int columns, std::size_t cells, int capacity);

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int capacity() const { return static_cast<int>(cell_.size()) - kLanes; }
  [[nodiscard]] int columns() const { return static_cast<int>(columns_.size()); }
  float* operator[](int column) { return columns_[column].data(); }
  const float* operator[](int column) const { return columns_[column].data(); }
  // Pointers to so many columns, for a kernel to hold. Those past the last column are null.
  template <int kCount>
  [[nodiscard]] std::array<float*, kCount> from(int first) {
    std::array<float*, kCount> held{};
    for (int k = 0; k < kCount && first + k < columns(); ++k) held[k] = (*this)[first + k];
    return held;
  }
  [[nodiscard]] std::span<const float> values(int column) const { return std::span(columns_[column]).first(count_); }

  static double bytesFor(int columns, double cells, double capacity) {
    return sizeof(float) * ((columns + 3) * capacity + 2 * cells);
  }
  [[nodiscard]] std::size_t bytes() const {
    return static_cast<std::size_t>(
        bytesFor(columns(), static_cast<double>(counts_.size()), static_cast<double>(cell_.size())));
  }

  void reserve(int capacity);
  void setColumns(int columns);

  // cellsOf(first) gives the cells of four particles, or -1 for any that are to be dropped.
  template <class Cells>
  void tally(ThreadPool& pool, const Cells& cellsOf) {
    forEachFour(pool, [=, cells = cell_.data()](int first) {
      const Int4 found = cellsOf(first);
      std::memcpy(cells + first, &found, sizeof found);
    });
    recount(pool);
  }
  [[nodiscard]] int countInCell(int cell) const { return counts_[cell]; }
  // Returns the new particle, whose columns are zero, or -1 if there is no room.
  int append(int cell);
  void remove(int particle);
  // Removes the later ones from any cell that has too many.
  void thin(int mostInCell);
  void sort(ThreadPool& pool);
  [[nodiscard]] int firstInCell(int cell) const { return ends_[cell] - counts_[cell]; }

  // Calls kernel(first) for each four particles. Lanes past the count hold harmless leftovers.
  template <class Kernel>
  void forEachFour(ThreadPool& pool, const Kernel& kernel) const {
    parallelFor(pool, (count_ + kLanes - 1) / kLanes, kSamplesOfWork * kLanes,
                [=](int group) { [[clang::always_inline]] kernel(kLanes * group); });
  }

  // After a sort: calls visit(begin, end) for the particles of each cell that has any.
  template <class Visit>
  void forEachCell(ThreadPool& pool, const Visit& visit) const {
    constexpr int kChunk = 256;
    // A cell belongs to the chunk in which it begins.
    parallelFor(pool, (count_ + kChunk - 1) / kChunk, kSamplesOfWork * kChunk, [=, this](int chunk) {
      for (int k = chunk * kChunk, end = std::min(k + kChunk, count_); k < end;) {
        const int cell = cell_[order_[k]];
        if (k == firstInCell(cell)) visit(k, ends_[cell]);
        k = ends_[cell];
      }
    });
  }

 private:
  static constexpr int kSamplesOfWork = 8;

  void recount(ThreadPool& pool);

  int count_ = 0;
  std::vector<std::vector<float>> columns_;
  // Each particle's cell, or -1, in the order that they had before the last sort.
  std::vector<int> cell_;
  std::vector<int> order_;
  std::vector<float> sorted_;
  std::vector<int> counts_;
  std::vector<int> ends_;
};

}  // namespace eddy
