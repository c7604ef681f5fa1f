#pragma once

#include <array>
#include <vector>

#include "engines/fluid.hpp"
#include "numerics/halo.hpp"

namespace eddy {

// Turns the kinds of a domain's sides into boundary values for velocity, smoke and temperature.
class Sides {
 public:
  Sides(const Fluid& fluid, const PerSide<FluidFormulas>& formulas);
  Sides(const Sides&) = delete;
  Sides& operator=(const Sides&) = delete;

  // Works out what walls and inflows give at this time. Fluid from outside is at the `ambient` temperature unless told.
  void update(const PerSide<FluidFormulas>& formulas, double time, float ambient = 0);

  void apply(Velocity<2>& velocity) const;
  void apply(Grid<2>& smoke, std::size_t channel) const;

  [[nodiscard]] bool bringSmoke() const;
  [[nodiscard]] const EdgeRules& forU() const { return u_.rules; }
  [[nodiscard]] const EdgeRules& forV() const { return v_.rules; }
  [[nodiscard]] const EdgeRules& forTemperature() const { return temperature_.rules; }

 private:
  struct Boundary {
    EdgeRules rules;
    PerSide<std::vector<float>> values;
    Site site = Site::centre;
  };

  void setUp(Boundary& boundary, Side side, EdgeRule::Kind kind) const;
  template <class Values>
  void sample(Boundary& boundary, Side side, const Values& valuesAt) const;

  Domain domain_;
  Boundary u_;
  Boundary v_;
  std::vector<Boundary> smoke_;
  Boundary temperature_;
};

}  // namespace eddy
