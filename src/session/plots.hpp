// Plots as JSON text, in the form of `Plot` in node/contract.ts.
#pragma once

#include <string>

#include "session/history.hpp"

namespace eddy {

// The scene's own plots, or else one for each line probe; then one for each of the `extra` measures.
std::string plotsReport(Session& session, const History& history, const Names& extra = {});

// {columns, rows}
std::string historyReport(const History& history);

}  // namespace eddy
