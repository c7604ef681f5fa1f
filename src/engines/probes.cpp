#include "engines/probes.hpp"

#include <algorithm>

#include "numerics/point_sample.hpp"

namespace eddy {

double Probes::read(const Reading& reading, Vec2 point) const {
  return reading.datum + sampleInFluid(*reading.field, *obstacles_, (1 / obstacles_->domain.dx) * point);
}

// Along a line that crosses the whole domain, the rows fall on the centres of cells.
Array Probes::profileOf(const Item& probe) const {
  const Shape line = probe.shape.atTime(time_);
  const float cells = std::round(line.size.x / obstacles_->domain.dx);
  const int pieces = cells >= 1 ? static_cast<int>(std::min(cells, 1e4F)) : 1;
  Array rows{{pieces + 2, 2 + static_cast<int>(readings_.size())}, {}};
  for (int row = 0; row < pieces + 2; ++row) {
    const float along = std::clamp((static_cast<float>(row) - 0.5F) / static_cast<float>(pieces), 0.0F, 1.0F);
    const Vec2 point = line.centre + (along - 0.5F) * line.size.x * line.axis;
    rows.data.insert(rows.data.end(), {point.x, point.y});
    for (const Reading& reading : readings_) rows.data.push_back(static_cast<float>(read(reading, point)));
  }
  return rows;
}

void Probes::measure(const Item& probe, std::vector<Measure>& measures) const {
  if (!probe.isLineProbe()) {
    for (const Reading& reading : readings_)
      measures.push_back(
          {probe.name + "_" + reading.name, read(reading, probe.shape.atTime(time_).centre), reading.unit});
    return;
  }
  const Array rows = profileOf(probe);
  for (const int component : {0, 1}) {
    Range extent{rows.data[2 + component], rows.data[2 + component]};
    for (int row = 0; row < rows.shape[0]; ++row) {
      const double value = rows.data[row * rows.shape[1] + 2 + component];
      extent = {std::min(extent.min, value), std::max(extent.max, value)};
    }
    const std::string name = probe.name + "_" + readings_[component].name;
    measures.insert(measures.end(),
                    {{name + "_min", extent.min, Unit::speed}, {name + "_max", extent.max, Unit::speed}});
  }
}

}  // namespace eddy
