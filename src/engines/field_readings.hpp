#pragma once

#include <vector>

#include "core/grid.hpp"
#include "scene/formula.hpp"

namespace eddy {

template <int D>
struct Flow;

// Copies of the fields that a scene's formulas read. All the items of a stage so see the flow as it was before any of
// them.
template <int D>
class FieldReadings {
 public:
  void adopt(const Domain& domain, FieldSet wanted);
  // The flow's halos must be filled.
  void take(Flow<D>& flow);

  // Four values of a formula, less a datum, at points in the scene's units.
  [[nodiscard]] Float4 evaluate(const Formula& formula, Vec4<D> points, double time, double datum = 0) const;

 private:
  struct Copy {
    std::size_t row;
    Grid<D> grid;
    double datum = 0;
  };

  Domain domain_;
  std::vector<Copy> copies_;
};

}  // namespace eddy
