#pragma once

#include <array>
#include <vector>

#include "engines/fluid.hpp"
#include "numerics/halo.hpp"

namespace eddy {

// Turns the kinds of a domain's sides into boundary values for velocity and smoke.
class Sides {
 public:
  explicit Sides(const Fluid& fluid);
  Sides(const Sides&) = delete;
  Sides& operator=(const Sides&) = delete;

  // Works out what the inflows bring at this time.
  void update(const PerSide<FluidFormulas>& formulas, double time);

  void apply(Velocity& velocity) const;
  void apply(Grid& smoke, std::size_t channel) const;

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
};

}  // namespace eddy
