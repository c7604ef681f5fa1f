#pragma once

#include <span>
#include <vector>

#include "core/domain.hpp"
#include "core/geometry.hpp"
#include "core/parallel.hpp"

namespace eddy {

// Particles that carry the fluid, as columns of floats. They are kept sorted by cell, so that neighbours lie together
// in memory and sums over them always run in one order.
class Particles {
 public:
  // Position in cells, velocity in the scene's units, then whatever their owner needs.
  enum Column : std::uint8_t { kX, kY, kU, kV, kFirstExtra };
  // How many fill a cell, as a 2x2 pattern.
  static constexpr int kPerCell = 4;
  // A particle whose x is this is dropped at the next `tally`.
  static constexpr float kGone = -1;

  Particles(const Domain& domain, int extraColumns, int capacity);

  static double bytesFor(double capacity, int extraColumns) {
    return capacity * sizeof(float) * (kFirstExtra + extraColumns + 7);
  }

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int capacity() const { return static_cast<int>(cell_.size()) - kLanes; }
  [[nodiscard]] int columns() const { return static_cast<int>(columns_.size()); }
  float* operator[](int column) { return columns_[column].data(); }
  const float* operator[](int column) const { return columns_[column].data(); }
  [[nodiscard]] std::span<const float> values(int column) const { return std::span(columns_[column]).first(count_); }
  [[nodiscard]] Vec2 position(int particle) const { return {columns_[kX][particle], columns_[kY][particle]}; }
  [[nodiscard]] Vec4x2 positions(int first) const { return {load(&columns_[kX][first]), load(&columns_[kY][first])}; }

  // For APIC, four more columns hold the velocity's gradient: du/dx, du/dy, dv/dx and dv/dy, per cell.
  void setAffine(bool isAffine);
  [[nodiscard]] bool isAffine() const { return columns() > firstGradient_; }
  [[nodiscard]] int gradientOf(Column velocity) const { return firstGradient_ + 2 * (velocity - kU); }
  void reserve(int capacity);

  // After moving them: `tally`, then any `add` and `remove`, then `sort`.
  void tally(ThreadPool& pool);
  [[nodiscard]] int countIn(int i, int j) const { return counts_[j * domain_.nx + i]; }
  // Returns the new particle, whose other columns are zero, or -1 if there is no room.
  int add(Vec2 position);
  void remove(int particle);
  // Removes the later ones from any cell that has too many.
  void thin(int mostInCell);
  void sort(ThreadPool& pool);
  [[nodiscard]] int firstInRow(int j) const { return rowStarts_[j]; }

  // Calls kernel(first) for each four particles. Lanes past the count hold harmless leftovers.
  template <class Kernel>
  void forEachFour(ThreadPool& pool, const Kernel& kernel) const {
    constexpr int kSamplesOfWork = 8 * kLanes;
    parallelFor(pool, (count_ + kLanes - 1) / kLanes, kSamplesOfWork, [=](int group) { kernel(kLanes * group); });
  }

  // Stores four positions just inside the domain, since nothing ever leaves a wall that it lies exactly on.
  void moveFour(int first, Vec4x2 to, Int4 isGone);

 private:
  Domain domain_;
  int count_ = 0;
  int firstGradient_;
  std::vector<std::vector<float>> columns_;
  // Each particle's cell, or -1.
  std::vector<int> cell_;
  std::vector<int> order_;
  std::vector<float> sorted_;
  std::vector<int> counts_;
  std::vector<int> nextSlot_;
  std::vector<int> rowStarts_;
};

inline void Particles::moveFour(int first, Vec4x2 to, Int4 isGone) {
  constexpr float kGap = 0.01F;
  store(&columns_[kX][first], isGone ? splat(kGone) : clamp(to.x, kGap, static_cast<float>(domain_.nx) - kGap));
  store(&columns_[kY][first], clamp(to.y, kGap, static_cast<float>(domain_.ny) - kGap));
}

}  // namespace eddy
