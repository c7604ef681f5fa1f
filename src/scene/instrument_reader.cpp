#include "scene/instrument_reader.hpp"

#include <format>
#include <set>

#include "core/errors.hpp"

namespace eddy {

namespace {

constexpr std::size_t kMaxSeries = 8;
constexpr std::size_t kMaxPoints = 1000;

Published readPublished(const Entry& entry, const Constants& constants) {
  entry.allowOnly({"label", "when", "points", "value"});
  Published published{.label = entry["label"].text(), .points = {}, .formula = {}};
  for (const Entry& point : entry["points"].elements(kMaxPoints)) {
    const std::vector<Entry> pair = point.elements(2);
    if (pair.size() != 2) point.reject("a point must be two numbers.");
    published.points.push_back({pair[0].number(constants), pair[1].number(constants)});
  }
  if (published.points.empty()) published.formula = entry["value"].formula(constants, Varies::freely);
  return published;
}

// "d__se_u" becomes "düse_u", if there is such an item.
std::string inOwnLetters(const std::string& name, std::span<const Item> items) {
  const auto begins = [&](const std::string& start) { return !start.empty() && (name + "_").starts_with(start + "_"); };
  if (std::ranges::any_of(items, begins, &Item::name)) return name;
  for (const Item& item : items) {
    if (const std::string ascii = asAsciiIdentifier(item.name); begins(ascii))
      return item.name + name.substr(ascii.size());
  }
  return name;
}

}  // namespace

Scales readScales(const Entry& entry, const Constants& constants) {
  entry.allowOnly({"length", "speed", "area", "length_unit", "time_unit", "speed_unit"});
  const auto positive = [&](const char* key) -> std::optional<double> {
    if (!entry[key].isGiven()) return std::nullopt;
    if (entry[key].number(constants) <= 0) entry[key].reject("it must be above zero.");
    return entry[key].number(constants);
  };
  const std::string length = entry["length_unit"].text("length");
  const std::string time = entry["time_unit"].text("time");
  return {positive("length"),
          positive("speed"),
          positive("area"),
          {length, time, entry["speed_unit"].text(length + "/" + time)}};
}

void nameItems(std::vector<Item>& items) {
  std::set<std::string> taken;
  std::array<int, 2> counts{};
  for (Item& item : items) {
    if (item.role != Role::solid && item.role != Role::probe) continue;
    const bool isSolid = item.role == Role::solid;
    const int number = ++counts[isSolid ? 0 : 1];
    if (item.name.empty()) item.name = std::format("{}{}", isSolid ? "solid" : "probe", number);
    // Solids often share a name, as the pegs of a sieve do.
    if (isSolid && taken.contains(item.name)) item.name += std::to_string(number);
    if (!taken.insert(item.name).second && !isSolid)
      throw InputError(std::format("Two items are called {}; a probe needs a name of its own.", quote(item.name)));
  }
}

PlotSpec readPlot(const Entry& entry, const Constants& constants, std::span<const Item> items) {
  entry.allowOnly({"title", "probe", "surface", "along", "series", "published"});
  PlotSpec plot{.title = entry["title"].text(""), .probe = {}, .along = "time", .series = {}, .published = {}};
  const Names axes(kAxisNames.begin(), kAxisNames.begin() + (constants.depth > 0 ? 3 : 2));
  if (entry["probe"].isGiven()) {
    plot.probe = inOwnLetters(asIdentifier(entry["probe"].text()), items);
    const auto isIt = [&](const Item& item) { return item.isLineProbe() && item.name == plot.probe; };
    if (std::ranges::none_of(items, isIt)) entry["probe"].reject("no line probe has that name.");
    plot.along = axes[entry["along"].choice(axes)];
  }
  if (entry["surface"].isGiven()) {
    plot.surface = inOwnLetters(asIdentifier(entry["surface"].text()), items);
    const auto isIt = [&](const Item& item) { return item.role == Role::solid && item.name == plot.surface; };
    if (std::ranges::none_of(items, isIt) && std::ranges::count(kSideNames, plot.surface) == 0)
      entry["surface"].reject("no solid or side has that name.");
    plot.along = axes[entry["along"].choice({"x", "y"}, 0)];
    for (const Entry& name : entry["series"].elements(kMaxSeries)) static_cast<void>(name.choice({"cp", "cf"}));
  }
  for (const Entry& name : entry["series"].elements(kMaxSeries))
    plot.series.push_back(inOwnLetters(lowerCase(name.text()), items));
  if (plot.series.empty()) entry["series"].reject("a plot needs a list of what to draw.");
  for (const Entry& published : entry["published"].elements(4 * kMaxSeries)) {
    if (published["when"].number(constants, 1) != 0) plot.published.push_back(readPublished(published, constants));
  }
  return plot;
}

}  // namespace eddy
