// The session as Node sees it. Each simulation has a WebAssembly instance to itself.
#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "bridge/checking.hpp"
#include "bridge/exports.hpp"
#include "bridge/plots.hpp"
#include "scene/edits.hpp"
#include "scene/link.hpp"
#include "session/catalog.hpp"
#include "settings/controls.hpp"

namespace eddy {
namespace {

using Text = const std::string&;
using Pairs = std::vector<std::pair<std::string, std::string>>;

// They last as long as the instance.
ThreadPool* pool = nullptr;
Timeline* timeline = nullptr;
std::chrono::duration<double, std::milli> stepping{};

Session& session() { return timeline->chosen(); }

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
  timeline = new Timeline(Ensemble::headless(*pool));
  timeline->load(sceneOf(source, overrides));
}

void set(Text key, Text value) {
  timeline->update(afterEdit(*timeline->scene(), withOverrides(*timeline->scene(), {{key, value}})));
}

CheckReport checkStage(const CheckRequest& request) {
  return runCheck(Timeline(Ensemble::headless(*pool)), timeline->scene(), request);
}

void step(std::int64_t steps) {
  for (; steps > 0; --steps) {
    if (session().clock().step == 0) stepping = {};
    const auto before = std::chrono::steady_clock::now();
    timeline->runTo({session().clock().step + 1});
    stepping += std::chrono::steady_clock::now() - before;
  }
}

// Returns how many parts the step has.
int advanceToLast(Text stage) {
  timeline->runTo(session().moment());
  timeline->runTo(session().lastMomentOf(stage));
  return session().clock().substeps;
}

Status status() {
  const auto steps = static_cast<double>(session().clock().step);
  return statusOf(*timeline, timeline->ensemble().chosenPane(), steps > 0 ? stepping.count() / steps : 0);
}

Dictionary<double> measures() {
  return measuresOf(session(), {{{"step", session().clock().step}, {"time", session().clock().time}}});
}

auto picture() {
  Pane pane{timeline->ensemble().sceneOf(timeline->ensemble().chosenPane())};
  session().draw(pane);
  return pictureOf(pane);
}

std::vector<Plot> plots() {
  History now;
  now.record(session());
  return plotsOf(*timeline->scene(), std::array{Plotted{&session(), &now}});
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
  expose("set(key, value)", set);
  expose("step(steps)", step);
  expose("advanceToLast(stage)", advanceToLast);
  expose("stepStage()", +[] { timeline->runTo({session().moment().step, session().moment().stage + 1}); });
  expose("stageNames()", +[] { return session().stageNames(); });
  expose("check(request)", checkStage);
  expose("fieldNames()", +[] { return session().fieldNames(); });
  expose("field(name)", +[](Text name) { return fieldOf(session().field(name)); });
  expose("setField(name, data)", +[](Text name, const std::vector<float>& data) { timeline->setField(name, data); });
  expose("status()", status);
  expose("measures()", measures);
  expose("picture()", picture);
  expose("plots()", plots);
  expose("sceneFile()", +[] { return timeline->scene()->toText(); });
  expose("dt()", +[] { return session().dt(); });
  expose("dx()", +[] { return session().scene()->cellWidth; });
}

}  // namespace eddy
