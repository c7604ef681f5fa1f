// What a scene's items and a pointer's strokes do to the fluid. All leave its halos stale.
#pragma once

#include <span>

#include "core/thread_pool.hpp"
#include "engines/fluid.hpp"

namespace eddy {

void setInitialState(const FluidFormulas& initial, Fluid& fluid);

// dq/dt = rate (target - q) within the source, solved exactly over dt.
void applySource(const Item& source, Fluid& fluid, const FieldReadings& readings, double time, float dt);

void paintStroke(ThreadPool& pool, const Stroke& stroke, Fluid& fluid);

// The force items of a scene. Those that never change are worked out once.
class Forces {
 public:
  Forces() = default;
  Forces(std::span<const Item> items, const Fluid& fluid);

  void apply(ThreadPool& pool, Fluid& fluid, const FieldReadings& readings, double time, float dt) const;

 private:
  Velocity<2> steadyAcceleration_;
  std::vector<const Item*> changing_;
};

}  // namespace eddy
