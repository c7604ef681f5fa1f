#pragma once

#include <string>
#include <vector>

#include "session/session.hpp"

namespace eddy {

// The measures of a whole run, for plots. When it is full it drops every other row, and records half as often.
class History {
 public:
  // Records the present moment if it is due. A run that has gone back loses the rows after it.
  void record(Session& session);

  // The first two are "step" and "time".
  [[nodiscard]] const Names& columns() const { return columns_; }
  [[nodiscard]] const std::vector<std::vector<double>>& rows() const { return rows_; }

 private:
  static constexpr std::size_t kMostRows = 2000;
  static constexpr std::size_t kMostValues = 1'000'000;

  Names columns_{"step", "time"};
  std::vector<std::vector<double>> rows_;
  std::int64_t stride_ = 1;
  int run_ = 0;
};

}  // namespace eddy
