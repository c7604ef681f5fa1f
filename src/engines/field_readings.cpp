#include "engines/field_readings.hpp"

#include "engines/flow_fields.hpp"
#include "numerics/fields.hpp"

namespace eddy {

template <int D>
void FieldReadings<D>::adopt(const Domain& domain, FieldSet wanted) {
  domain_ = domain;
  copies_.clear();
  for (std::size_t row = 0; row < wanted.size(); ++row) {
    if (wanted[row]) copies_.push_back({row, Grid<D>(domain)});
  }
}

// A scalar that the scene never gives is zero, or for temperature the ambient one.
template <int D>
void FieldReadings<D>::take(Flow<D>& flow) {
  for (auto& [row, grid, datum] : copies_) {
    const FieldSpec& field = kFields[row];
    const bool isCarried = flow.fluid.find(field.name) != nullptr;
    datum = field.atWalls == AtWalls::held && !isCarried ? flow.heat.ambient : flow.fluid.datumOf(field);
    const Grid<D>& now = gridNamed(flow, field.name, grid);
    if (&now != &grid) copy(flow.pool, now, grid);
    if (!isCarried) fillHalo(grid, neutralEdges(domain_));
  }
}

template <int D>
Float4 FieldReadings<D>::evaluate(const Formula& formula, Vec4<D> points, double time, double datum) const {
  if (formula.fieldsRead().none()) return eddy::evaluate(formula, points, time, datum);
  const Vec4<D> cells = Confiner<D>(domain_)((1 / domain_.dx) * points);
  std::array<FieldValues, kLanes> fields{};
  for (const Copy& each : copies_) {
    if (!formula.fieldsRead()[each.row]) continue;
    const Float4 values = Sampler(each.grid).at(cells);
    for (int lane = 0; lane < kLanes; ++lane) fields[lane][each.row] = values[lane] + each.datum;
  }
  const auto at = [&](int lane) {
    return static_cast<float>(formula.at(pointIn(points, lane), time, fields[lane]) - datum);
  };
  return Float4{at(0), at(1), at(2), at(3)};
}

template class FieldReadings<2>;
template class FieldReadings<3>;

}  // namespace eddy
