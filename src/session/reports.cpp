#include "session/reports.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "scene/link.hpp"
#include "scene/presets.hpp"
#include "settings/tool.hpp"

namespace eddy {
namespace {

Json describe(const Setting& setting) {
  const Parameter& parameter = setting.parameter;
  const bool isWord = parameter.kind == ValueKind::choice || parameter.kind == ValueKind::color;
  Json choices;
  for (const Choice& choice : parameter.choices) choices.push_back(choice.name);
  const std::array effects{"live", "restart", "view"};
  const Condition& when = parameter.when;
  return {{"key", parameter.key},
          {"default", isWord ? Json(parameter.format(setting.value)) : Json(setting.value)},
          {"min", isWord ? Json() : Json(parameter.range.min)},
          {"max", isWord ? Json() : Json(parameter.range.max)},
          {"choices", choices},
          {"unit", parameter.unit},
          {"help", parameter.help},
          {"effect", effects[static_cast<std::size_t>(parameter.effect)]},
          {"when", when.key.empty() ? "" : std::format("{} is {}", when.key, listAlternatives(when.values))}};
}

Json describe(const CellReport& cell) {
  Json stencil = Json::array();
  for (const auto& [i, j, weight, value] : cell.track.stencil)
    stencil.push_back({{"i", i}, {"j", j}, {"weight", weight}, {"value", value}});
  return {{"i", cell.i},
          {"j", cell.j},
          {"flow", cell.flow},
          {"isStaggered", cell.isStaggered},
          {"divergence", cell.divergence},
          {"pressure", cell.pressure},
          {"smoke", cell.smoke},
          {"departure", {cell.track.departure.x, cell.track.departure.y}},
          {"stencil", stencil},
          {"neighbours", cell.neighbours},
          {"centre", cell.centre}};
}

Names toolsOf(const Scene& scene) {
  Names names;
  for (const Choice& tool : suitedTools(scene)) names.push_back(tool.name);
  return names;
}

Json withMeasures(Json object, Session& session) {
  for (const Measure& measure : session.measures()) object[measure.name] = measure.value;
  return object;
}

}  // namespace

std::string statusReport(Session& session, double millisecondsPerStep) {
  const std::uint64_t hash = session.hash();
  const Scene& scene = *session.scene();
  Json status{{"scene", scene.preset},
              {"link", linkTo(scene)},
              {"engine", scene.engine},
              {"grid", {scene.domain.nx, scene.domain.ny}},
              {"steps", session.clock().step},
              {"time", session.clock().time},
              {"hash", std::format("{:016x}", hash)},
              {"threads", session.threads()},
              {"ms_per_step", millisecondsPerStep},
              {"measures", withMeasures(Json::object(), session)}};
  if (!session.notice().empty()) status["notice"] = session.notice();
  if (const Setting* backend = scene.find("backend")) {
    status["backend"] = session.runsOnGpu() ? "gpu" : "cpu";
    if (status["backend"] != backend->parameter.format(backend->value)) {
      status["notice"] = "The GPU cannot run this scene here, so the CPU does.";
    }
  }
  return status.dump();
}

std::string measuresReport(Session& session) {
  return withMeasures({{"step", session.clock().step}, {"time", session.clock().time}}, session).dump();
}

std::string frameReport(const Frame& frame) {
  const Scene& scene = *frame.scene;
  Json measures = Json::array();
  for (const auto& [name, value, unit] : frame.measures)
    measures.push_back({{"name", name}, {"value", value}, {"unit", scene.scales.units.of(unit)}});
  return Json{{"step", frame.clock.step},
              {"time", frame.clock.time},
              {"dt", scene.value("dt")},
              {"notice", frame.notice},
              {"stage", frame.moment.stage},
              {"iteration", frame.moment.iteration},
              {"stages", frame.stageNames},
              {"substeps", frame.clock.substeps},
              {"cell", frame.cell ? describe(*frame.cell) : Json()},
              {"measures", measures}}
      .dump();
}

std::string parametersReport(const Scene& scene) {
  Json rows = Json::array();
  for (const Setting& setting : scene.settings) rows.push_back(describe(setting));
  return rows.dump();
}

std::string sceneReport(const Scene& scene) {
  Json settings = Json::array();
  for (const Setting& setting : scene.settings) {
    const Parameter& parameter = setting.parameter;
    Json& row = settings.emplace_back(describe(setting));
    const Range slider = parameter.slider.max > parameter.slider.min ? parameter.slider : parameter.range;
    Json labels = Json::array();
    for (const Choice& choice : parameter.choices) labels.push_back(choice.label);
    const std::array kinds{"number", "integer", "toggle", "choice", "color"};
    row.update({{"label", parameter.label},
                {"group", setting.isVariable ? "Scene" : parameter.group},
                {"kind", kinds[static_cast<std::size_t>(parameter.kind)]},
                {"slider", {slider.min, slider.max}},
                {"logarithmic", parameter.logarithmic},
                {"labels", labels},
                {"applies", scene.applies(parameter)}});
  }

  return Json{{"link", linkTo(scene)},
              {"title", scene.title},
              {"caption", scene.caption},
              {"engine", scene.engine},
              {"preset", scene.preset},
              {"size", {scene.domain.width(), scene.domain.height()}},
              {"grid", {scene.domain.nx, scene.domain.ny}},
              {"hasLiquid", scene.hasLiquid()},
              {"hasHeat", scene.hasHeat()},
              {"tools", toolsOf(scene)},
              {"controls", scene.controls},
              {"settings", settings},
              {"document", *scene.document}}
      .dump();
}

std::string outlinesReport(const Scene& scene, double time) {
  Json outlines = Json::array();
  for (const Item& item : scene.items) {
    const Shape shape = item.shape.atTime(time);
    Json corners = Json::array();
    for (const Vec2 corner : shape.corners) corners.push_back({corner.x, corner.y});
    outlines.push_back({{"centre", {shape.centre.x, shape.centre.y}},
                        {"axis", {shape.axis.x, shape.axis.y}},
                        {"size", {shape.size.x, shape.size.y}},
                        {"radius", shape.radius},
                        {"corners", corners}});
  }
  return outlines.dump();
}

std::string presetsReport() {
  Json rows = Json::array();
  for (const PresetSummary& preset : listPresets()) {
    rows.push_back({{"name", preset.name}, {"engine", preset.engine}, {"title", preset.title}});
  }
  return rows.dump();
}

Failure describeFailure(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    return {true, "There is not enough memory for this. Lower the resolution."};
  }
  return {dynamic_cast<const InputError*>(&error) != nullptr, error.what()};
}

}  // namespace eddy
