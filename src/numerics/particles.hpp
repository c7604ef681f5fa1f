#pragma once

#include <functional>

#include "core/domain.hpp"
#include "core/geometry.hpp"
#include "numerics/particle_table.hpp"

namespace eddy {

// Particles that carry the fluid of a grid.
template <int D>
class Particles : public ParticleTable {
 public:
  // The columns are the position in cells, the velocity in the scene's units, then whatever their owner needs.
  static constexpr int kVelocity = D;
  static constexpr int kFirstExtra = 2 * D;
  // How many fill a cell, with two along each axis.
  static constexpr int kPerCell = 1 << D;
  // A particle whose x is this is dropped at the next `locate`.
  static constexpr float kGone = -1;

  Particles(const Domain& domain, int extraColumns, int capacity)
      : ParticleTable(kFirstExtra + extraColumns, domain.cells(), capacity),
        size_(domain.size<D>()),
        firstGradient_(columns()) {}

  [[nodiscard]] Vec<D> position(int particle) const {
    return perAxis<D>([&](int axis) { return (*this)[axis][particle]; });
  }
  [[nodiscard]] Vec<D> velocity(int particle) const {
    return perAxis<D>([&](int axis) { return (*this)[kVelocity + axis][particle]; });
  }
  [[nodiscard]] Vec4<D> positions(int first) const {
    return perAxis<D>([&](int axis) { return load((*this)[axis] + first); });
  }

  void setVelocities(int first, Vec4<D> values) {
#pragma unroll
    for (int axis = 0; axis < D; ++axis) store((*this)[kVelocity + axis] + first, values[axis]);
  }

  // For APIC, more columns hold the velocity's gradient, per cell: du/dx, du/dy and so on, and then those of v.
  void setAffine(bool isAffine) { setColumns(firstGradient_ + (isAffine ? D * D : 0)); }
  [[nodiscard]] bool isAffine() const { return columns() > firstGradient_; }
  [[nodiscard]] int gradientOf(int component) const { return firstGradient_ + D * component; }

  void locate(ThreadPool& pool) {
    tally(pool, [this](int first) {
      const Vec4<D> at = positions(first);
      return at.x == kGone ? kAllLanes : numberOf(perAxis<D>([&](int axis) { return wholeToInt(floor(at[axis])); }));
    });
  }
  [[nodiscard]] int countIn(Index<D> cell) const { return countInCell(numberOf(cell)); }
  // A layer lies across the last axis, so in 2D it is a row.
  [[nodiscard]] int firstInLayer(int layer) const {
    return layer < size_[D - 1] ? firstInCell(numberOf(along<D>(D - 1, layer))) : count();
  }

  // Whether any may lie in a row of cells, or in one beside it. A row on a side may have some across that.
  [[nodiscard]] bool areNearRow(Index<D> first) const {
    if (maxOverAxes<D>([&](int axis) { return axis != kX && (first[axis] < 1 || first[axis] > size_[axis] - 2); }))
      return true;
    for (int layer = 2 - D; layer <= D - 2; ++layer) {
      const int begin = numberOf(first - along<D>(kY, 1) + along<D>(kZ, layer));
      const int last = begin + 3 * size_.x - 1;
      if (firstInCell(last) + countInCell(last) > firstInCell(begin)) return true;
    }
    return false;
  }

  // Returns the new particle, or -1 if there is no room or the position is outside.
  int add(Vec<D> at) {
    const auto isInside = [&](int axis) { return at[axis] >= 0 && at[axis] < static_cast<float>(size_[axis]); };
    const int particle = foldAxes<D>(isInside, std::logical_and()) ? append(numberOf(cellOf(at))) : -1;
    for (int axis = 0; particle >= 0 && axis < D; ++axis) (*this)[axis][particle] = at[axis];
    return particle;
  }

  // Stores four positions just inside the domain, since nothing ever leaves a wall that it lies exactly on.
  void moveFour(int first, Vec4<D> to, Int4 isGone) {
    constexpr float kGap = 0.01F;
#pragma unroll
    for (int axis = 0; axis < D; ++axis) {
      const Float4 inside = clamp(to[axis], kGap, static_cast<float>(size_[axis]) - kGap);
      store((*this)[axis] + first, axis == kX ? (isGone ? splat(kGone) : inside) : inside);
    }
  }

 private:
  template <class Whole>
  [[nodiscard]] Whole numberOf(Vector<Whole, D> cell) const {
    return (zOf(cell) * size_.y + cell.y) * size_.x + cell.x;
  }

  Index<D> size_;
  int firstGradient_;
};

}  // namespace eddy
