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
constexpr double kLargestInStroke = 1e12;

std::array<float*, kStrokeColumns - 2> numbersOf(Stroke& stroke) {
  return {&stroke.from.x,     &stroke.from.y,     &stroke.to.x,       &stroke.to.y,     &stroke.radius,
          &stroke.velocity.x, &stroke.velocity.y, &stroke.sweptSmoke, &stroke.heldSmoke};
}

double inFourDigits(float value) { return parseNumber(std::format("{:.4g}", value)).value_or(0); }

}  // namespace

Stroke asRecorded(const Stroke& stroke) {
  Stroke rounded = stroke;
  for (float* number : numbersOf(rounded)) *number = static_cast<float>(inFourDigits(*number));
  rounded.color = Color::fromHex(stroke.color.hex());
  return rounded;
}

std::vector<RecordedStroke> readStrokes(const Entry& entry) {
  std::vector<RecordedStroke> strokes;
  for (const Entry& row : entry.elements(kMaxStrokes)) {
    const std::vector<Entry> cells = row.elements(kStrokeColumns);
    if (cells.size() != kStrokeColumns)
      row.reject("a stroke must be [step, x0, y0, x1, y1, radius, u, v, swept, held, colour].");
    const auto number = [&](std::size_t column) {
      const double value = cells[column].number({});
      if (!(std::abs(value) <= kLargestInStroke)) cells[column].reject("it must be from -1e12 to 1e12.");
      return value;
    };
    RecordedStroke recorded{.step = static_cast<std::int64_t>(number(0)), .stroke = {}};
    if (recorded.step < (strokes.empty() ? 0 : strokes.back().step))
      cells[0].reject("strokes must be in the order of their steps.");
    std::size_t column = 0;
    for (float* place : numbersOf(recorded.stroke)) *place = static_cast<float>(number(++column));
    if (recorded.stroke.radius <= 0) cells[5].reject("a radius must be above zero.");
    recorded.stroke.pours = lowerCase(cells.back().text()) == "pour";
    const std::optional<std::uint32_t> color = parseHexColor(cells.back().text());
    if (!color && !recorded.stroke.pours) cells.back().reject(R"(it must be a colour such as "#ff8800", or "pour".)");
    recorded.stroke.color = Color::fromHex(color.value_or(0));
    strokes.push_back(recorded);
  }
  return strokes;
}

Json writeStrokes(std::span<const RecordedStroke> strokes) {
  Json rows = Json::array();
  for (RecordedStroke recorded : strokes) {
    Json& row = rows.emplace_back(Json::array({recorded.step}));
    for (const float* number : numbersOf(recorded.stroke)) row.push_back(inFourDigits(*number));
    row.push_back(recorded.stroke.pours ? "pour" : std::format("#{:06x}", recorded.stroke.color.hex()));
  }
  return rows;
}

}  // namespace eddy
