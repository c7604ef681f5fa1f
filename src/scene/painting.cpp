#include "scene/painting.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>

#include "scene/scene_reader.hpp"

namespace eddy {
namespace {

constexpr std::size_t kMaxRuns = 200'000;
constexpr int kLargestGrid = 1 << 17;
constexpr std::uint32_t kUnpainted = 0xFFFFFFFF;

int wholeNumber(const Entry& entry, int min, int max) {
  const double value = entry.number({});
  if (value != std::floor(value) || value < min || value > max)
    entry.reject(std::format("it must be a whole number from {} to {}.", min, max));
  return static_cast<int>(value);
}

// The cells of a grid `to` cells long that overlap these cells of one `from` cells long.
std::pair<int, int> rescaled(int first, int count, int from, int to) {
  return {static_cast<int>(std::int64_t{first} * to / from),
          static_cast<int>((std::int64_t{first + count} * to + from - 1) / from)};
}

void paintSegment(std::vector<std::uint32_t>& cells, const Domain& domain, Vec2 from, Vec2 to, float radius,
                  std::uint32_t color) {
  // Points this close cannot skip a cell, and each paints at least the cell that it is in.
  const float spacing = std::max(0.5F, radius / 4);
  const int points = 1 + static_cast<int>(std::min(length(to - from) / spacing, 1e5F));
  const auto wrapped = [](int index, int count, bool periodic) {
    return periodic ? (index % count + count) % count : index;
  };
  const int reach = static_cast<int>(radius) + 1;
  for (int k = 0; k <= points; ++k) {
    const Vec2 point = from + (static_cast<float>(k) / static_cast<float>(points)) * (to - from);
    const Vec2 own{std::floor(point.x), std::floor(point.y)};
    for (int dj = -reach; dj <= reach; ++dj) {
      for (int di = -reach; di <= reach; ++di) {
        const Vec2 centre = own + Vec2{static_cast<float>(di) + 0.5F, static_cast<float>(dj) + 0.5F};
        const int i = wrapped(static_cast<int>(own.x) + di, domain.nx, domain.isPeriodic(kX));
        const int j = wrapped(static_cast<int>(own.y) + dj, domain.ny, domain.isPeriodic(kY));
        const bool isCovered = (di == 0 && dj == 0) || length(centre - point) <= radius;
        if (isCovered && i >= 0 && j >= 0 && i < domain.nx && j < domain.ny) cells[j * domain.nx + i] = color;
      }
    }
  }
}

Json runsOf(const std::vector<std::uint32_t>& cells, const Domain& domain) {
  Json runs = Json::array();
  for (int j = 0; j < domain.ny; ++j) {
    const std::uint32_t* row = &cells[j * domain.nx];
    for (int first = 0, end = 0; first < domain.nx; first = end) {
      while (end < domain.nx && row[end] == row[first]) ++end;
      if (row[first] != kUnpainted) runs.push_back({j, first, end - first, std::format("#{:06x}", row[first])});
    }
  }
  return runs;
}

}  // namespace

std::vector<PaintedRun> readPainting(const Entry& entry, const Domain& domain) {
  std::vector<PaintedRun> runs;
  if (!entry.isGiven()) return runs;
  entry.allowOnly({"columns", "rows", "runs"});
  const int columns = wholeNumber(entry["columns"], 1, kLargestGrid);
  const int rows = wholeNumber(entry["rows"], 1, kLargestGrid);
  for (const Entry& run : entry["runs"].elements(kMaxRuns)) {
    const std::vector<Entry> parts = run.elements(4);
    const std::optional<std::uint32_t> color = parts.size() == 4 ? parseHexColor(parts[3].text()) : std::nullopt;
    if (!color) run.reject(R"(a run must be [row, first column, count, "#rrggbb"].)");
    const int first = wholeNumber(parts[1], 0, columns - 1);
    const auto [bottom, top] = rescaled(wholeNumber(parts[0], 0, rows - 1), 1, rows, domain.ny);
    const auto [left, right] = rescaled(first, wholeNumber(parts[2], 1, columns - first), columns, domain.nx);
    runs.push_back({bottom, top, left, right, *color});
  }
  return runs;
}

ScenePtr withPaint(const Scene& scene, std::span<const Vec2> path, float radius, std::optional<std::uint32_t> color) {
  const Domain& domain = scene.domain;
  std::vector<std::uint32_t> cells(domain.cells(), kUnpainted);
  for (const PaintedRun& run : scene.painted) {
    for (int j = run.bottom; j < run.top; ++j)
      std::fill_n(&cells[j * domain.nx + run.left], run.right - run.left, run.color);
  }
  const float perLength = 1 / domain.dx;
  for (std::size_t k = 0; k < path.size(); ++k) {
    paintSegment(cells, domain, perLength * path[k > 0 ? k - 1 : 0], perLength * path[k], perLength * radius,
                 color.value_or(kUnpainted));
  }
  Json document = *scene.document;
  document.erase("painted");
  if (Json runs = runsOf(cells, domain); !runs.empty()) {
    document["painted"] = {{"columns", domain.nx}, {"rows", domain.ny}, {"runs", std::move(runs)}};
  }
  return resolveScene(std::move(document), scene.schemas);
}

}  // namespace eddy
