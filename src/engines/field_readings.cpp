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
    if (!isCarried) fillHalo(flow.pool, grid, neutralEdges(domain_));
  }
}

template <int D>
BatchValues FieldReadings<D>::evaluate(const Formula& formula, const Strip& strip, Site site, float dx, double time,
                                       double datum) const {
  std::array<Formula::Input, Formula::kFirstField + kFields.size()> inputs{};
  std::array<BatchValues, inputs.size()> own;
  const auto give = [&](std::size_t input, double shared, const auto& valueAt) {
    strip.visit([&](const Quad& q, int k) { own[input][k] = valueAt(q); });
    inputs[input] = {shared, reinterpret_cast<const float*>(&own[input])};
  };
  const Vec<D> offset = offsetOf<D>(site);
  give(kX, 0, [&](const Quad& q) { return dx * q.position(offset).x; });
  for (int axis = kY; axis < D; ++axis) inputs[axis].shared = dx * strip.first.position(offset)[axis][0];
  inputs[Formula::kTime].shared = time;
  for (const Copy& each : copies_) {
    if (formula.fieldsRead()[each.row])
      give(Formula::kFirstField + each.row, each.datum,
           [field = SiteReader(each.grid, site)](const Quad& q) { return field[q]; });
  }
  BatchValues values{};
  formula.evaluate(inputs, datum, std::span(values).first(strip.quads));
  return values;
}

template class FieldReadings<2>;
template class FieldReadings<3>;

}  // namespace eddy
