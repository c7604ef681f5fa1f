// The session as Node sees it. Each simulation has a WebAssembly instance to itself.
#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "bridge/checking.hpp"
#include "bridge/exports.hpp"
#include "bridge/plots.hpp"
#include "scene/link.hpp"
#include "session/catalog.hpp"
#include "settings/controls.hpp"

namespace eddy {
namespace {

using Text = const std::string&;
using Pairs = std::vector<std::pair<std::string, std::string>>;

// They last as long as the instance.
ThreadPool* pool = nullptr;
Session* session = nullptr;
std::chrono::duration<double, std::milli> stepping{};

ScenePtr sceneOf(Text source, const Pairs& pairs) {
  const auto asOverride = [](const auto& pair) { return Override{pair.first, pair.second}; };
  return openScene(source, engineSchemas(), listOf(pairs, asOverride));
}

// Null unless the scene's panel has a slider for it.
Json sliderEnds(const Scene& scene, const Parameter& parameter) {
  const auto shows = [&](const ControlGroup& group) { return std::ranges::count(group.keys, parameter.key) > 0; };
  if (!parameter.isNumeric() || std::ranges::none_of(controlGroups(scene), shows)) return {};
  return Json::array({sliderValue(parameter, 0), sliderValue(parameter, 1)});
}

auto parameterReport(const Scene& scene, const Setting& setting) {
  const Parameter& parameter = setting.parameter;
  const bool isWord = parameter.kind == ValueKind::choice || parameter.kind == ValueKind::color;
  const auto limit = [&](double value) { return typed<"number | null">(isWord ? Json() : Json(value)); };
  Json choices;
  for (const Choice& choice : parameter.choices) choices.push_back(choice.name);
  const auto& [key, values] = parameter.when;
  return object<"ParameterInfo">(
      member<"key">(parameter.key), member<"default">(valueReport(setting)), member<"min">(limit(parameter.range.min)),
      member<"max">(limit(parameter.range.max)), member<"choices">(typed<"string[] | null">(choices)),
      member<"slider", "The ends of its slider, if the page shows one.">(
          typed<"[number, number] | null">(sliderEnds(scene, parameter))),
      member<"unit">(parameter.unit), member<"help">(parameter.help), member<"effect">(effectReport(parameter)),
      member<"when", "When it applies; empty if always.">(key.empty() ? "" : key + " is " + listAlternatives(values)));
}

void start(int threads, Text source, const Pairs& overrides) {
  pool = new ThreadPool(threads);
  session = new Session(*pool);
  session->load(sceneOf(source, overrides));
}

void step(std::int64_t steps) {
  for (; steps > 0; --steps) {
    if (session->clock().step == 0) stepping = {};
    const auto before = std::chrono::steady_clock::now();
    session->step();
    stepping += std::chrono::steady_clock::now() - before;
  }
}

// Returns how many parts the step has.
int advanceToLast(Text stage) {
  session->advanceToLast(stage);
  return session->clock().substeps;
}

Status status() {
  const auto steps = static_cast<double>(session->clock().step);
  return statusOf(*session, steps > 0 ? stepping.count() / steps : 0);
}

Dictionary<double> measures() {
  return measuresOf(*session, {{{"step", session->clock().step}, {"time", session->clock().time}}});
}

auto picture() {
  Pane pane{session->scene()};
  session->draw(pane);
  return pictureOf(pane);
}

std::vector<Plot> plots() {
  History now;
  now.record(*session);
  return plotsOf(std::array{Plotted{session, &now}});
}

}  // namespace

void exposeProgram() {
  expose("link(source, overrides)", +[](Text source, const Pairs& pairs) { return linkTo(*sceneOf(source, pairs)); });
  expose(
      "parameters(source, overrides)", +[](Text source, const Pairs& pairs) {
        const ScenePtr scene = sceneOf(source, pairs);
        return listOf(scene->settings, [&](const Setting& setting) { return parameterReport(*scene, setting); });
      });
  expose("engines()", +[] { return listOf(engineSchemas(), schemaReport); });
  expose("start(threads, source, overrides)", start);
  expose("set(key, value)", +[](Text key, Text value) { session->set(key, value); });
  expose("step(steps)", step);
  expose("advanceToLast(stage)", advanceToLast);
  expose("stepStage()", +[] { session->advanceStage(); });
  expose("stageNames()", +[] { return session->stageNames(); });
  expose("check(request)", +[](const CheckRequest& it) { return runCheck(Session(*pool), session->scene(), it); });
  expose("fieldNames()", +[] { return session->fieldNames(); });
  expose("field(name)", +[](Text name) { return fieldOf(session->field(name)); });
  expose("setField(name, data)", +[](Text name, const std::vector<float>& data) { session->setField(name, data); });
  expose("status()", status);
  expose("measures()", measures);
  expose("picture()", picture);
  expose("plots()", plots);
  expose("sceneFile()", +[] { return session->scene()->toText(); });
  expose("dt()", +[] { return session->dt(); });
  expose("dx()", +[] { return session->scene()->cellWidth; });
}

}  // namespace eddy
