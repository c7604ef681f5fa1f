#include "scene/strokes.hpp"

#include <array>
#include <cmath>
#include <format>
#include <nlohmann/json.hpp>

#include "scene/text.hpp"

namespace eddy {

namespace {

constexpr std::size_t kMaxStrokes = 100'000;
constexpr std::size_t kStrokeColumns = 11;
constexpr std::size_t kDepthColumns = 3;
constexpr double kLargestInStroke = 1e12;
// In the order of `Act`.
constexpr std::array<std::string_view, 6> kActNames{"", "pour", "grab", "release", "drop", "blow"};

std::array<float*, kStrokeColumns - 2> numbersOf(Stroke& stroke) {
  return {&stroke.from.x,     &stroke.from.y,     &stroke.to.x,       &stroke.to.y,     &stroke.radius,
          &stroke.velocity.x, &stroke.velocity.y, &stroke.sweptSmoke, &stroke.heldSmoke};
}

double numberInStroke(const Entry& cell) {
  const double value = cell.number({});
  if (!(std::abs(value) <= kLargestInStroke)) cell.reject("it must be from -1e12 to 1e12.");
  return value;
}

double inFourDigits(float value) { return roundToDigits(value, 4); }

}  // namespace

Stroke asRecorded(const Stroke& stroke) {
  Stroke rounded = stroke;
  for (float* number : numbersOf(rounded)) *number = static_cast<float>(inFourDigits(*number));
  if (rounded.depths)
    rounded.depths = perAxis<3>([&](int k) { return static_cast<float>(inFourDigits((*rounded.depths)[k])); });
  rounded.color = Color::fromHex(stroke.color.hex());
  return rounded;
}

Stroke readStroke(const Entry& row, std::size_t first) {
  std::vector<Entry> cells = row.elements(kStrokeColumns + kDepthColumns);
  Stroke stroke{};
  if (const std::size_t flat = kStrokeColumns - 1 + first; cells.size() == flat + kDepthColumns) {
    stroke.depths = perAxis<3>([&](int k) { return static_cast<float>(numberInStroke(cells[flat + k])); });
    cells.erase(cells.end() - kDepthColumns, cells.end());
  }
  if (cells.size() + 1 != kStrokeColumns + first)
    row.reject(std::format(
        "a stroke must be [{}x0, y0, x1, y1, radius, u, v, swept, held, colour], and in 3D have z0, z1 and w too.",
        first > 0 ? "step, " : ""));
  for (std::size_t column = first; float* place : numbersOf(stroke))
    *place = static_cast<float>(numberInStroke(cells[column++]));
  if (stroke.radius <= 0) cells[first + 4].reject("a radius must be above zero.");
  const auto* const act =
      std::ranges::find(kActNames.data(), kActNames.data() + kActNames.size(), lowerCase(cells.back().text()));
  stroke.act = static_cast<Act>(static_cast<std::size_t>(act - kActNames.data()) % kActNames.size());
  if (stroke.act == Act::drop && stroke.sweptSmoke < 1e-6F) cells[first + 7].reject("a dropped body needs a density.");
  const std::optional<std::uint32_t> color = parseHexColor(cells.back().text());
  if (!color && stroke.act == Act::stir)
    cells.back().reject(R"(it must be a colour such as "#ff8800", or "pour", "blow", "grab", "release" or "drop".)");
  stroke.color = Color::fromHex(color.value_or(0));
  return stroke;
}

Json writeStroke(Stroke stroke, Json row) {
  // In the fewest digits that give the same float.
  const auto add = [&](float number) { row.push_back(parseNumber(std::format("{}", number)).value_or(0)); };
  for (const float* number : numbersOf(stroke)) add(*number);
  row.push_back(stroke.act != Act::stir ? std::string(kActNames[static_cast<std::size_t>(stroke.act)])
                                        : std::format("#{:06x}", stroke.color.hex()));
  for (int k = 0; stroke.depths && k < 3; ++k) add((*stroke.depths)[k]);
  return row;
}

std::vector<RecordedStroke> readStrokes(const Entry& entry) {
  std::vector<RecordedStroke> strokes;
  for (const Entry& row : entry.elements(kMaxStrokes)) {
    const Stroke stroke = readStroke(row, 1);
    const Entry when = row.elements(kStrokeColumns + kDepthColumns).front();
    const auto step = static_cast<std::int64_t>(numberInStroke(when));
    if (step < (strokes.empty() ? 0 : strokes.back().step)) when.reject("strokes must be in the order of their steps.");
    strokes.push_back({step, stroke});
  }
  return strokes;
}

Json writeStrokes(std::span<const RecordedStroke> strokes) {
  Json rows = Json::array();
  for (const auto& [step, stroke] : strokes) rows.push_back(writeStroke(stroke, Json::array({step})));
  return rows;
}

}  // namespace eddy
