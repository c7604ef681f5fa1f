#include "bridge/plots.hpp"

#include <algorithm>
#include <format>

namespace eddy {

namespace {

Series seriesOf(const std::string& label, const Points& points, const char* style = "line") {
  return {{label}, {{style}}, {points}};
}

Points historyOf(const History& history, const std::string& name) {
  const auto column = static_cast<std::size_t>(std::ranges::find(history.columns(), name) - history.columns().begin());
  Points points;
  for (const std::vector<double>& row : history.rows()) {
    // A line breaks where there is no value.
    if (column < row.size() || !points.empty()) points.push_back({row[1], column < row.size() ? row[column] : NAN});
  }
  return points;
}

Points profileOf(const Array& rows, const std::string& along, const std::string& name, bool hasDepth) {
  const Names columns =
      (hasDepth ? Names{"x", "y", "z", "u", "v", "w"} : Names{"x", "y", "u", "v"}) + Names{"pressure", "temperature"};
  const auto column = std::ranges::find(columns, name) - columns.begin();
  Points points;
  for (int row = 0; column < rows.shape[1] && row < rows.shape[0]; ++row) {
    const float* values = &rows.data[row * rows.shape[1]];
    points.push_back({values[along[0] - 'x'], values[column]});
  }
  return points;
}

Points curveOver(const Points& computed, const Formula& formula) {
  constexpr int kPieces = 64;
  Points points;
  for (int k = 0; !computed.empty() && k <= kPieces; ++k) {
    const double along = std::lerp(computed.front()[0], computed.back()[0], static_cast<double>(k) / kPieces);
    points.push_back({along, formula.at(along, along, along)});
  }
  return points;
}

std::string spaced(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

// Of a plot's axis, a field or a measure.
std::string unitOf(const std::string& name, Session& session) {
  const Scene& scene = *session.scene();
  std::vector<Measure> known{
      {"time", 0, Unit::time}, {"x", 0, Unit::length}, {"y", 0, Unit::length}, {"z", 0, Unit::length}};
  for (const FieldSpec& field : scene.schema->fields) known.push_back({std::string(field.name), 0, field.unit});
  if (std::ranges::count(known, name, &Measure::name) == 0) known = session.measures(/*isForFrame=*/true);
  const auto found = std::ranges::find(known, name, &Measure::name);
  return scene.scales.units.of(found == known.end() ? Unit::none : found->unit);
}

bool hasProbe(Session& session, const std::string& probe) {
  return std::ranges::any_of(session.scene()->items,
                             [&](const Item& item) { return item.isLineProbe() && item.name == probe; });
}

// Empty for a side that is no wall, or in an engine that measures no forces.
Points surfaceOf(Session& session, const PlotSpec& plot, const std::string& name) {
  Points points;
  if (std::ranges::count(session.measures(), plot.surface + "_pressure_force_x", &Measure::name) == 0) return points;
  const Array rows = session.field("surface_" + plot.surface);
  for (std::size_t first = 0; first < rows.data.size(); first += 4)
    points.push_back({rows.data[first + (plot.along == "x" ? 0 : 1)], rows.data[first + (name == "cp" ? 2 : 3)]});
  return points;
}

// A pane has published values of its own, since they may depend on what it changes. `index` is among the scene's plots.
std::vector<Series> publishedFor(const PlotSpec& plot, std::size_t index, const Plotted& run, const Points& computed) {
  const std::vector<PlotSpec>& own = run.session->scene()->plots;
  return listOf((index < own.size() ? own[index] : plot).published, [&](const Published& published) {
    return published.points.empty() ? seriesOf(published.label, curveOver(computed, published.formula), "dashed")
                                    : seriesOf(published.label, published.points, "dots");
  });
}

// Those that every run has are drawn once, and the others say whose they are.
void addPublished(const std::vector<std::vector<Series>>& byRun, std::span<const Plotted> runs,
                  std::vector<Series>& series) {
  const auto pointsOf = [](const Series& each) { return memberOf<"points">(each); };
  const bool areShared = std::ranges::all_of(
      byRun, [&](const auto& own) { return std::ranges::equal(own, byRun.front(), {}, pointsOf, pointsOf); });
  for (std::size_t k = 0; k < (areShared ? 1 : runs.size()); ++k) {
    for (const Series& each : byRun[k]) {
      series.push_back(seriesOf(memberOf<"label">(each) + (areShared ? "" : ", " + runs[k].label), pointsOf(each),
                                memberOf<"style">(each).value.c_str()));
    }
  }
}

Plot plotOf(const PlotSpec& plot, std::size_t index, std::span<const Plotted> runs) {
  Session& leader = *runs.front().session;
  const auto axis = [&](const std::string& name) {
    const std::string unit = unitOf(name, leader);
    return unit.empty() || unit == name ? spaced(name) : std::format("{} ({})", spaced(name), unit);
  };
  std::vector<Series> series;
  std::vector<std::vector<Series>> published;
  for (const Plotted& run : runs) {
    Points computed;
    for (const std::string& name : plot.series) {
      if (plot.probe.empty())
        computed = plot.surface.empty() ? historyOf(*run.history, name) : surfaceOf(*run.session, plot, name);
      if (hasProbe(*run.session, plot.probe))
        computed =
            profileOf(run.session->field("profile_" + plot.probe), plot.along, name, run.session->scene()->hasDepth());
      std::string key = run.label.empty() ? "Eddy" : run.label;
      if (plot.series.size() > 1) key = spaced(name) + (run.label.empty() ? "" : ", " + run.label);
      series.push_back(seriesOf(key, computed));
    }
    published.push_back(publishedFor(plot, index, run, computed));
  }
  addPublished(published, runs, series);
  const std::string title = plot.title.empty() ? spaced(plot.series[0]) : plot.title;
  const std::string y = plot.series.size() > 1 ? unitOf(plot.series[0], leader) : axis(plot.series[0]);
  return {
      {title}, {axis(plot.along)}, {y}, {series}, {}, {plot.note.empty() ? std::nullopt : std::optional(plot.note)}};
}

Plot spectrumPlot(std::span<const Plotted> runs) {
  std::vector<Series> series;
  for (const Plotted& run : runs) {
    const Array rings = run.session->field("spectrum");
    Points points;
    // Ring 0 is the mean flow, which has no place on a logarithmic axis.
    for (int ring = 1; ring < rings.shape[0]; ++ring)
      points.push_back({rings.data[2 * ring], rings.data[2 * ring + 1]});
    series.push_back(seriesOf(run.label.empty() ? "Eddy" : run.label, points));
  }
  return {{"Energy spectrum"}, {"waves in the domain's height"}, {"kinetic energy"}, {series}, {{"both"}}, {}};
}

}  // namespace

std::vector<Plot> plotsOf(const Scene& scene, std::span<const Plotted> runs, const Names& extra) {
  std::vector<PlotSpec> plots = scene.plots;
  for (const Item& item : scene.items) {
    if (!item.isLineProbe() || !scene.plots.empty()) continue;
    const Shape shape = item.shape.atTime(0);
    const Vec3 line = scene.hasDepth() ? shape.axes[kX] : inSpace(shape.axis);
    const int axis = std::ranges::max({kY, kX, kZ}, {}, [&](int each) { return std::abs(line[each]); });
    plots.push_back({"Velocity along " + item.name,
                     item.name,
                     std::string(kAxisNames[axis]),
                     scene.hasDepth() ? Names{"u", "v", "w"} : Names{"u", "v"},
                     {}});
  }
  for (const std::string& name : extra) {
    const std::string surface = name.starts_with("surface_") ? name.substr(name.find('_') + 1) : "";
    if (surface.empty() || std::ranges::count(runs.front().session->measures(), name, &Measure::name) > 0) {
      plots.push_back({"", "", "time", {name}, {}});
    } else {
      const char* along = surface == "left" || surface == "right" ? "y" : "x";
      plots.push_back({"Pressure and friction on " + spaced(surface), "", along, {"cp", "cf"}, {}, "", surface});
    }
  }
  std::vector<Plot> all = listOf(plots, [&](const PlotSpec& plot) { return plotOf(plot, &plot - plots.data(), runs); });
  if (std::ranges::count(runs.front().session->fieldNames(), "spectrum") > 0) all.push_back(spectrumPlot(runs));
  return all;
}

Plot solverRacePlot(Session& session) {
  const std::array labels{"Multigrid", "Conjugate gradients", "Gauss-Seidel", "Jacobi"};
  std::vector<Series> series;
  for (const std::vector<float>& residuals : session.raceSolvers()) {
    Points points;
    for (const float residual : residuals) points.push_back({static_cast<double>(points.size()), residual});
    series.push_back(seriesOf(labels.at(series.size()), points));
  }
  return {{"Four solvers, one problem"}, {"iterations"}, {"largest divergence × dt"}, {series}, {{"y"}}, {}};
}

}  // namespace eddy
