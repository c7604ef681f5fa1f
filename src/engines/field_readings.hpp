#pragma once

#include <vector>

#include "core/parallel.hpp"
#include "scene/formula.hpp"

namespace eddy {

template <int D>
struct Flow;

// A formula is worked out for a strip at once.
constexpr int kQuadsInBatch = Batch::kMost / kLanes;
using BatchValues = std::array<Float4, kQuadsInBatch>;

// Copies of the fields that a scene's formulas read. All the items of a stage so see the flow as it was before any of
// them.
template <int D>
class FieldReadings {
 public:
  void adopt(const Domain& domain, FieldSet wanted);
  // The flow's halos must be filled.
  void take(Flow<D>& flow);

  // A formula, less a datum, on cells of this width.
  [[nodiscard]] BatchValues evaluate(const Formula& formula, const Strip& strip, Site site, float dx, double time,
                                     double datum = 0) const;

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
