// What both Node and the page are told about a scene and its run.
#pragma once

#include <format>
#include <nlohmann/json.hpp>

#include "bridge/object.hpp"
#include "scene/link.hpp"
#include "session/run_link.hpp"

namespace eddy {

using Field = Object<
    "Field", Member<"shape", std::vector<int>>,
    Member<"data", std::vector<float>, "In C order, indexed `[j, i]` or `[k, j, i]`, with row 0 at the bottom.">>;

inline Field fieldOf(Array array) { return {{std::move(array.shape)}, {std::move(array.data)}}; }

// Each cell is a square of `zoom` pixels.
inline auto pictureOf(const Pane& pane, int zoom = 1) {
  const auto& field = pane.picture.field;
  return object<"Picture">(member<"width">(zoom * field.width), member<"height">(zoom * field.height),
                           member<"data", "RGB bytes, top row first.">(paintField(field, pane.scale, zoom)));
}

// A word for a choice or a colour, and otherwise a number.
inline auto valueReport(const Setting& setting) {
  const ValueKind kind = setting.parameter.kind;
  const bool isWord = kind == ValueKind::choice || kind == ValueKind::color;
  return typed<"number | string">(isWord ? Json(setting.text()) : Json(setting.value));
}

inline auto effectReport(const Parameter& parameter) {
  const std::array names{"live", "restart", "view"};
  return typed<"'live' | 'restart' | 'view'">(names[static_cast<std::size_t>(parameter.effect)]);
}

inline auto gridReport(const Domain& domain) {
  Json cells{domain.nx, domain.ny};
  if (domain.dimensions() == 3) cells.push_back(domain.nz);
  return typed<"[number, number] | [number, number, number]">(cells);
}

inline auto schemaReport(const EngineSchema& schema) {
  Dictionary<Names> shapes;
  Dictionary<Names> roles;
  Dictionary<Names> shapesByRole;
  Dictionary<Dictionary<Names>> sides;
  for (const ShapeSpec& shape : shapeSpecs(schema.dimensions)) shapes.emplace_back(shape.name, shape.keys);
  for (const Role role : schema.roles) {
    const std::string& name = kRoleNames[static_cast<std::size_t>(role)];
    roles.emplace_back(name, schema.keysOf(role));
    Names& suited = shapesByRole.emplace_back(name, Names{}).second;
    for (const ShapeSpec& shape : shapeSpecs(schema.dimensions)) {
      if (shape.suits(role)) suited.push_back(shape.name);
    }
  }
  for (std::size_t side = 0; side < schema.sideNames().size(); ++side) {
    Dictionary<Names>& kinds = sides.emplace_back(kSideNames[side], Dictionary<Names>{}).second;
    for (const SideKind kind : schema.sides)
      kinds.emplace_back(kSideKindNames[static_cast<std::size_t>(kind)], schema.keysOf(static_cast<Side>(side), kind));
  }
  return object<"EngineInfo">(
      member<"name">(schema.name), member<"title">(schema.title), member<"dimensions">(schema.dimensions),
      member<"roles", "The keys of each role, besides those of its shape.">(roles), member<"shapes">(shapes),
      member<"shapesByRole">(shapesByRole), member<"sides", "For each side, the keys of each type.">(sides),
      member<"mostStretches", "Of which a side can be made.">(schema.hasStretches ? kMaxStretches : 1),
      member<"initial">(schema.initialKeys()),
      member<"curves">(listOf(schema.curves, [](const CurveSpec& curve) { return curve.key; })),
      member<"fields">(listOf(schema.fields, [](const FieldSpec& field) { return field.name; })));
}

inline Dictionary<double> measuresOf(Session& session, Dictionary<double> first = {}) {
  for (const Measure& measure : session.measures()) first.emplace_back(measure.name, measure.value);
  return first;
}

// Of one pane, counted from 0.
inline auto statusOf(Timeline& timeline, std::size_t pane, double millisecondsPerStep) {
  const RunLink link = linkOfRun(timeline, pane);
  Session& session = timeline.ensemble().runOf(pane).session;
  const bool hasPanes = timeline.ensemble().paneCount() > 1;
  const std::uint64_t hash = session.hash();
  const Scene& scene = *session.scene();
  Dictionary<double> measures = measuresOf(session);
  std::string notice = session.notice();
  const auto add = [&](const std::string& more) { notice += (notice.empty() ? "" : " ") + more; };
  if (!hasPanes && timeline.scene()->panes.size() > 1)
    add(std::format("This is the scene without its panes. For one of them, give pane=1 to {}.",
                    timeline.scene()->panes.size()));
  const auto isLost = [](const auto& measure) { return !std::isfinite(measure.second); };
  if (const auto lost = std::ranges::find_if(measures, isLost); lost != measures.end())
    add(std::format("The measure {} is not finite: the flow's values are too large for it.", lost->first));
  std::optional<std::string> backend;
  if (const Setting* wanted = scene.find("backend")) {
    backend = session.runsOnGpu() ? "gpu" : "cpu";
    if (backend != wanted->text())
      notice = "The GPU cannot run this scene here, so the CPU does." + (notice.empty() ? "" : " " + notice);
  }
  return object<"Status">(
      member<"scene", "The preset that the scene started from, or `custom`.">(scene.preset),
      member<"link", "Reruns this run, with every stroke and change at its step.">(link.text),
      member<"short_link", "The set-up as it now is.">(linkTo(*timeline.scene())),
      member<"reruns", "False if a link cannot hold the run, as after `setField`; `link` is then the short one.">(
          link.reruns),
      member<"pane", "Which of several this is of, counted from 1.">(hasPanes ? std::optional(pane + 1) : std::nullopt),
      member<"pane_label">(hasPanes ? std::optional(timeline.ensemble().labelOf(pane)) : std::nullopt),
      member<"engine">(scene.engine),
      member<"grid", "Cells across, then cells up, and in 3D cells deep.">(gridReport(scene.domain)),
      member<"steps">(session.clock().step), member<"time">(session.clock().time),
      member<"hash", "A fingerprint of the state's exact bits.">(std::format("{:016x}", hash)),
      member<"threads">(session.threads()), member<"ms_per_step">(millisecondsPerStep),
      member<"measures">(std::move(measures)),
      member<"backend", "Where it runs, if its engine has a choice.">(typed<"'cpu' | 'gpu' | undefined">(backend)),
      member<"notice", "What the user should know.">(notice.empty() ? std::nullopt : std::optional(notice)));
}

using Status = decltype(statusOf(std::declval<Timeline&>(), 0, 0));

}  // namespace eddy
