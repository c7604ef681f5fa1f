#pragma once

#include "core/domain.hpp"
#include "core/geometry.hpp"
#include "numerics/particle_table.hpp"

namespace eddy {

// Particles that carry the fluid of a 2D grid.
class Particles : public ParticleTable {
 public:
  // Position in cells, velocity in the scene's units, then whatever their owner needs.
  enum Column : std::uint8_t { kX, kY, kU, kV, kFirstExtra };
  // How many fill a cell, as a 2x2 pattern.
  static constexpr int kPerCell = 4;
  // A particle whose x is this is dropped at the next `locate`.
  static constexpr float kGone = -1;

  Particles(const Domain& domain, int extraColumns, int capacity)
      : ParticleTable(kFirstExtra + extraColumns, domain.cells(), capacity),
        domain_(domain),
        firstGradient_(columns()) {}

  [[nodiscard]] Vec2 position(int particle) const { return {(*this)[kX][particle], (*this)[kY][particle]}; }
  [[nodiscard]] Vec4x2 positions(int first) const { return {load((*this)[kX] + first), load((*this)[kY] + first)}; }

  // For APIC, four more columns hold the velocity's gradient: du/dx, du/dy, dv/dx and dv/dy, per cell.
  void setAffine(bool isAffine) { setColumns(firstGradient_ + (isAffine ? 4 : 0)); }
  [[nodiscard]] bool isAffine() const { return columns() > firstGradient_; }
  [[nodiscard]] int gradientOf(Column velocity) const { return firstGradient_ + 2 * (velocity - kU); }

  void locate(ThreadPool& pool) {
    tally(pool, [this](int first) {
      const Vec4x2 at = positions(first);
      return at.x == kGone ? kAllLanes : wholeToInt(floor(at.y)) * domain_.nx + wholeToInt(floor(at.x));
    });
  }
  [[nodiscard]] int countIn(int i, int j) const { return countInCell(j * domain_.nx + i); }
  [[nodiscard]] int firstInRow(int j) const { return j < domain_.ny ? firstInCell(j * domain_.nx) : count(); }

  // Returns the new particle, or -1 if there is no room or the position is outside.
  int add(Vec2 at) {
    const bool isInside =
        at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(domain_.nx) && at.y < static_cast<float>(domain_.ny);
    const int particle = isInside ? append(static_cast<int>(at.y) * domain_.nx + static_cast<int>(at.x)) : -1;
    if (particle < 0) return particle;
    (*this)[kX][particle] = at.x;
    (*this)[kY][particle] = at.y;
    return particle;
  }

  // Stores four positions just inside the domain, since nothing ever leaves a wall that it lies exactly on.
  void moveFour(int first, Vec4x2 to, Int4 isGone) {
    constexpr float kGap = 0.01F;
    store((*this)[kX] + first, isGone ? splat(kGone) : clamp(to.x, kGap, static_cast<float>(domain_.nx) - kGap));
    store((*this)[kY] + first, clamp(to.y, kGap, static_cast<float>(domain_.ny) - kGap));
  }

 private:
  Domain domain_;
  int firstGradient_;
};

}  // namespace eddy
