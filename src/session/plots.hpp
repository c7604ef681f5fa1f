// Plots as JSON text, in the form of `Plot` in node/contract.ts.
#pragma once

#include <string>

#include "session/history.hpp"

namespace eddy {

struct Plotted {
  Session* session;
  const History* history;
  std::string label{};
};

// The scene's own plots, or else one for each line probe; then one for each of the `extra` measures.
// Each run gives lines of its own.
std::string plotsReport(std::span<const Plotted> runs, const Names& extra = {});

// Residual against iteration, for the four solvers on the present step's pressure equation.
std::string raceReport(Session& session);

// {columns, rows}
std::string historyReport(const History& history);

}  // namespace eddy
