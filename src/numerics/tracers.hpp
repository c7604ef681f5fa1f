// Massless particles that show where the flow goes.
#pragma once

#include <span>
#include <vector>

#include "core/domain.hpp"
#include "core/grid.hpp"
#include "core/random.hpp"
#include "numerics/near_solids.hpp"

namespace eddy {

template <int D>
class Tracers {
 public:
  Tracers() = default;
  // Scatters them evenly over the domain.
  Tracers(const Domain& domain, int count, Random random);

  [[nodiscard]] int count() const { return count_; }
  // In cells.
  [[nodiscard]] std::span<const float> along(int axis) const { return std::span(places_[axis]).first(count_); }
  [[nodiscard]] Vec<D> position(int tracer) const {
    return perAxis<D>([&](int axis) { return places_[axis][tracer]; });
  }
  [[nodiscard]] std::size_t bytes() const { return D * sizeof(float) * places_[kX].size(); }
  void place(int tracer, Vec<D> position);

  // One step of dx/dt = u(x). A tracer that leaves starts again at a random place.
  void advance(ThreadPool& pool, const Velocity<D>& velocity, const Obstacles<D>& obstacles, float dt, Backtrace rule,
               Random random);
  void leaveSolids(const Obstacles<D>& obstacles, Random random);

 private:
  void placeInTheOpen(int tracer, const Obstacles<D>& obstacles, Random random);

  Domain domain_;
  int count_ = 0;
  // Padded to whole quads.
  std::array<std::vector<float>, D> places_;
};

}  // namespace eddy
