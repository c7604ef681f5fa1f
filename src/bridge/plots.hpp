// A run's plots, as data for a chart.
#pragma once

#include <array>
#include <span>

#include "bridge/object.hpp"
#include "session/history.hpp"

namespace eddy {

using Points = std::vector<std::array<double, 2>>;
using Series = Object<"Series", Member<"label", std::string>,
                      Member<"style", Typed<"'line' | 'dots' | 'dashed'">, "Only computed values are a line.">,
                      Member<"points", Points>>;
using Plot = Object<"Plot", Member<"title", std::string>, Member<"x", std::string, "The axis's name, with its unit.">,
                    Member<"y", std::string>, Member<"series", std::vector<Series>>,
                    Member<"logarithmic", Typed<"'y' | 'both' | undefined", std::optional<std::string>>>,
                    Member<"note", std::optional<std::string>, "Why published values are left out.">>;

struct Plotted {
  Session* session;
  const History* history;
  std::string label{};
};

// The scene's own plots, or else one for each line probe; then one for each of the `extra` measures.
// Each run gives lines of its own.
std::vector<Plot> plotsOf(const Scene& scene, std::span<const Plotted> runs, const Names& extra = {});

// Residual against iteration, for the four solvers on the present step's pressure equation.
Plot solverRacePlot(Session& session);

}  // namespace eddy
