#include "scene/side_reader.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/errors.hpp"
#include "scene/item_reader.hpp"

namespace eddy {
namespace {

struct Stretch {
  SideKind kind = SideKind::freeSlip;
  SideFormulas formulas{};
  // In cells.
  double from = 0;
  double to = 0;
};

SideKind readKind(const Entry& entry, const EngineSchema& schema) {
  const Names kinds = kSideKindNames + Names{"wall"};
  const std::size_t index = entry.choice(kinds, static_cast<std::size_t>(schema.sides.front()));
  const auto kind = kinds[index] == "wall" ? SideKind::freeSlip : static_cast<SideKind>(index);
  if (std::ranges::count(schema.sides, kind) == 0) entry.reject("this engine is periodic on every side.");
  return kind;
}

Stretch readStretch(const Entry& entry, Side side, const Constants& constants, const EngineSchema& schema,
                    const Names& moreKeys = {}) {
  Stretch stretch{readKind(entry.isObject() ? entry["type"] : entry, schema)};
  if (stretch.kind == SideKind::inflow && !entry.isObject())
    entry.reject(R"(an inflow needs a velocity, as in {"type": "inflow", "u": 1}.)");
  if (!entry.isObject()) return stretch;
  allowOnly(entry, schema, Names{"type"} + schema.keysOf(side, stretch.kind) + moreKeys);
  stretch.formulas.fluid = readFluid(entry, constants, schema);
  if (entry["liquid"].isGiven()) stretch.formulas.liquid = entry["liquid"].formula(constants, Varies::freely);
  return stretch;
}

// In order along the side. One that leaves out an end reaches to the stretch listed beside it, or to the corner.
std::vector<Stretch> readList(const Entry& list, Side side, const Constants& constants, const Scene& scene) {
  if (!scene.schema->hasStretches) list.reject("only the mac engine has sides that are made of stretches.");
  const double cells = scene.domain.size<3>()[axisAlong(side)];
  const std::vector<Entry> entries = list.elements(kMaxStretches);
  std::vector<Stretch> stretches;
  for (std::size_t k = 0; k < entries.size(); ++k) {
    const Entry& entry = entries[k];
    if (!entry.isObject()) entry.reject(R"(a stretch is written as in {"type": "open", "from": 0.5, "to": 1}.)");
    const auto place = [&](const Entry& end) { return end.number(constants) / scene.cellWidth; };
    Stretch stretch = readStretch(entry, side, constants, *scene.schema, {"from", "to"});
    if (stretch.kind == SideKind::periodic) entry["type"].reject("only a whole side can be periodic.");
    stretch.from = entry["from"].isGiven() ? place(entry["from"]) : (k > 0 ? stretches.back().to : 0);
    stretch.to = entry["to"].isGiven() ? place(entry["to"]) : cells;
    if (!entry["to"].isGiven() && k + 1 < entries.size()) stretch.to = place(entries[k + 1]["from"]);
    if (stretch.to < stretch.from) entry.reject("it ends before it begins.");
    const auto overlaps = [&](const Stretch& other) {
      return std::min(other.to, stretch.to) - std::max(other.from, stretch.from) > 1e-6;
    };
    if (std::ranges::any_of(stretches, overlaps)) entry.reject("it overlaps an earlier stretch.");
    stretches.push_back(std::move(stretch));
  }
  std::ranges::sort(stretches, {}, &Stretch::from);
  return stretches;
}

// Each end goes to the nearest corner of a cell, and a gap is a free-slip wall.
void layOut(const std::vector<Stretch>& stretches, Side side, Scene& scene) {
  const int cells = scene.domain.size<2>()[axisAlong(side)];
  int reached = 0;
  const auto add = [&](const Stretch& stretch, int end) {
    if (end <= reached) return;
    if (reached == 0) scene.domain.sides[side] = stretch.kind;
    if (reached > 0) scene.domain.sides[side].append(reached, stretch.kind);
    scene.sides[side].push_back(stretch.formulas);
    reached = end;
  };
  for (const Stretch& stretch : stretches) {
    const double from = std::clamp<double>(stretch.from, 0, cells);
    const double to = std::clamp<double>(stretch.to, 0, cells);
    add({}, static_cast<int>(std::lround(from)));
    add(stretch, static_cast<int>(std::lround(to)));
    const double laid = std::round(to) - std::round(from);
    if (laid == 0 ? stretch.to > stretch.from
                  : stretch.kind == SideKind::inflow && std::abs(laid / (to - from) - 1) > 0.03) {
      scene.notices.push_back(
          std::format("A stretch of the {} side is {:.3g} long on this grid, not {:.3g}. Put its ends on multiples "
                      "of dx within the side, or raise the resolution.",
                      kSideNames[side], laid * scene.cellWidth, (stretch.to - stretch.from) * scene.cellWidth));
    }
  }
  add({}, cells);
}

}  // namespace

void readSides(const Entry& domain, const Constants& constants, Scene& scene) {
  for (const Side side : scene.domain.everySide()) {
    const Entry entry = domain[kSideNames[side]];
    if (entry.isList()) {
      layOut(readList(entry, side, constants, scene), side, scene);
    } else {
      Stretch whole = readStretch(entry, side, constants, *scene.schema);
      scene.domain.sides[side] = whole.kind;
      scene.sides[side] = {std::move(whole.formulas)};
    }
  }
  for (const Side low : {kLeft, kBottom, kBack}) {
    if (scene.domain.isPeriodic(axisOf(low)) == scene.domain.sides[opposite(low)].has(SideKind::periodic)) continue;
    throw InputError(std::format("domain.{} and domain.{} must both be periodic, or neither.", kSideNames[low],
                                 kSideNames[opposite(low)]));
  }
}

}  // namespace eddy
