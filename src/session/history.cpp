#include "session/history.hpp"

#include <algorithm>
#include <cmath>

namespace eddy {

void History::record(Session& session) {
  // Measuring would stall a GPU.
  if (!session.isLoaded() || session.runsOnGpu() || session.isMidStep()) return;
  if (run_ != session.runNumber()) *this = {};
  run_ = session.runNumber();
  const auto step = static_cast<double>(session.clock().step);
  while (!rows_.empty() && rows_.back()[0] > step) rows_.pop_back();
  if (!rows_.empty() && step < rows_.back()[0] + static_cast<double>(stride_)) return;
  if (rows_.size() == kMostRows || rows_.size() * columns_.size() > kMostValues) {
    for (std::size_t k = 1; 2 * k < rows_.size(); ++k) rows_[k] = std::move(rows_[2 * k]);
    rows_.resize((rows_.size() + 1) / 2);
    stride_ *= 2;
  }
  std::vector<double> row{step, session.clock().time};
  for (std::size_t column = 1; const Measure& measure : session.measures()) {
    // They come in the same order each time, unless the scene has been edited.
    ++column;
    const bool isNext = column < columns_.size() && columns_[column] == measure.name;
    if (!isNext) column = static_cast<std::size_t>(std::ranges::find(columns_, measure.name) - columns_.begin());
    if (column == columns_.size()) columns_.push_back(measure.name);
    row.resize(std::max(row.size(), column + 1), NAN);
    row[column] = measure.value;
  }
  rows_.push_back(std::move(row));
}

}  // namespace eddy
