// Massless particles that show where the flow goes.
#pragma once

#include <span>
#include <vector>

#include "core/domain.hpp"
#include "core/grid.hpp"
#include "core/random.hpp"
#include "numerics/near_solids.hpp"

namespace eddy {

class Tracers {
 public:
  Tracers() = default;
  // Scatters them evenly over the domain.
  Tracers(const Domain& domain, int count, Random random);

  [[nodiscard]] int count() const { return count_; }
  // In cells.
  [[nodiscard]] std::span<const float> x() const { return std::span(x_).first(count_); }
  [[nodiscard]] std::span<const float> y() const { return std::span(y_).first(count_); }
  [[nodiscard]] std::size_t bytes() const { return 2 * sizeof(float) * x_.size(); }
  void place(int tracer, Vec2 position);

  // One step of dx/dt = u(x). A tracer that leaves starts again at a random place.
  void advance(ThreadPool& pool, const Velocity<2>& velocity, const Obstacles<2>& obstacles, float dt, Backtrace rule,
               Random random);
  void leaveSolids(const Obstacles<2>& obstacles, Random random);

 private:
  void placeInTheOpen(int tracer, const Obstacles<2>& obstacles, Random random);

  Domain domain_;
  int count_ = 0;
  // Padded to whole quads.
  std::vector<float> x_;
  std::vector<float> y_;
};

}  // namespace eddy
