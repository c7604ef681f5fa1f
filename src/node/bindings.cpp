// The session as Node sees it. Each simulation has a WebAssembly instance to itself.
#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <utility>

#include "bridge/checking.hpp"
#include "bridge/exports.hpp"
#include "bridge/plots.hpp"
#include "scene/edits.hpp"
#include "scene/link.hpp"
#include "session/catalog.hpp"
#include "settings/controls.hpp"
#include "settings/page.hpp"

namespace eddy {
namespace {

using Text = const std::string&;
using Pairs = std::vector<std::pair<std::string, std::string>>;

// They last as long as the instance.
ThreadPool* pool = nullptr;
Timeline* timeline = nullptr;
std::chrono::duration<double, std::milli> stepping{};
// Of a step that was left unfinished.
std::optional<Moment> stepGoal;

// Counted from 1; none means the chosen one.
using PaneNumber = std::optional<int>;

std::size_t indexOf(PaneNumber pane) { return pane ? *pane - 1 : timeline->ensemble().chosenPane(); }
Session& session(PaneNumber pane = {}) { return timeline->ensemble().runOf(indexOf(pane)).session; }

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

using RunOptions =
    Object<"RunOptions", Member<"allPanes", std::optional<bool>, "Runs every pane of a scene that has them.">,
           Member<"pageLimits", std::optional<bool>, "Refuses a scene that is too large for the page.">>;

void start(int threads, Text source, const Pairs& overrides, const RunOptions& options) {
  const Limits limits = memberOf<"pageLimits">(options).value_or(false) ? kPageLimits : Limits();
  pool = new ThreadPool(threads);
  timeline = new Timeline(memberOf<"allPanes">(options).value_or(false) ? Ensemble(*pool, limits)
                                                                        : Ensemble::headless(*pool, limits));
  timeline->load(sceneOf(source, overrides));
}

void set(Text key, Text value) {
  if (timeline->update(afterEdit(*timeline->scene(), withOverrides(*timeline->scene(), {{key, value}}))))
    stepGoal.reset();
}

CheckReport checkStage(const CheckRequest& request) {
  return runCheck(Timeline(Ensemble::headless(*pool)), timeline->scene(), request);
}

// Works on the present step for about this long at most, and returns whether it is done.
bool stepFor(double milliseconds, bool isOfLeader) {
  const Session& own = isOfLeader ? timeline->session() : session();
  if (timeline->now() == Moment()) stepping = {};
  const auto before = std::chrono::steady_clock::now();
  const auto spent = [&] { return decltype(stepping)(std::chrono::steady_clock::now() - before); };
  const Moment goal = std::exchange(stepGoal, std::nullopt).value_or(Moment{own.clock().step + 1});
  const bool isDone =
      timeline->runTo(goal, [&] { return spent().count() > milliseconds; }, isOfLeader ? &own : nullptr);
  if (!isDone) stepGoal = goal;
  stepping += spent();
  return isDone;
}

void step(std::int64_t steps) {
  for (; steps > 0; --steps) stepFor(INFINITY, false);
}

void backToWholeStep() {
  stepGoal.reset();
  timeline->backToWholeStep();
}

auto runClock() {
  return object<"RunClock">(
      member<"step">(session().clock().step), member<"time">(session().clock().time),
      member<"leadingStep", "Of the pane that leads, which is what a link's `at_step` counts.">(timeline->now().step));
}

// Returns how many parts the step has.
int advanceToLast(Text stage) {
  timeline->runTo(session().moment());
  timeline->runTo(session().lastMomentOf(stage));
  return session().clock().substeps;
}

Status status(PaneNumber pane) {
  const auto steps = static_cast<double>(session(pane).clock().step);
  return statusOf(*timeline, indexOf(pane), steps > 0 ? stepping.count() / steps : 0);
}

Dictionary<double> measures(PaneNumber pane) {
  const Clock& now = session(pane).clock();
  return measuresOf(session(pane), {{{"step", now.step}, {"time", now.time}}});
}

auto picture(PaneNumber number) {
  Session& run = session(number);
  Pane pane{timeline->ensemble().sceneOf(indexOf(number))};
  if (pane.scene->hasDepth()) pane.scene = withOverrides(*pane.scene, {{std::string(kOwnPrefix) + "show", "flat"}});
  run.draw(pane);
  return pictureOf(pane);
}

auto layout(PaneNumber pane) {
  const Scene& scene = *session(pane).scene();
  const Scene& shown = *timeline->ensemble().sceneOf(indexOf(pane));
  return object<"Layout">(
      member<"dx">(scene.cellWidth), member<"dt">(scene.value("dt")),
      member<"width">(scene.domain.nx * scene.cellWidth),
      member<"view", "The field that `picture` shows.">(
          shown.isLandscape() ? "terrain" : shown.find("view")->parameter.format(shown.value("view"))));
}

auto enginesIn3d() {
  std::vector<decltype(schemaReport({}))> reports;
  for (const EngineSchema& schema : engineSchemas()) {
    if (schema.withDepth) reports.push_back(schemaReport(*schema.withDepth));
  }
  return reports;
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
  expose("enginesIn3d()", enginesIn3d);
  expose("start(threads, source, overrides, options)", start);
  expose("set(key, value)", set);
  expose("step(steps)", step);
  expose("stepFor(milliseconds, isOfLeader)", stepFor);
  expose("keepThisStep()", +[] { timeline->keepThisStep(); });
  expose("backToWholeStep()", backToWholeStep);
  expose(
      "namedStep()", +[] {
        return momentIn(*timeline->scene()) == Moment() ? std::nullopt
                                                        : std::optional(momentIn(*timeline->scene()).step);
      });
  expose("goToNamedMoment()", +[] { timeline->runTo(momentIn(*timeline->scene()), {}, &timeline->session()); });
  expose("clock()", runClock);
  expose("paneCount()", +[] { return timeline->ensemble().paneCount(); });
  expose("layout(pane)", layout);
  expose("stageFieldNames()", +[] { return session().stageFieldNames(); });
  expose("document(source)", +[](Text source) { return typed<"JsonObject">(*sceneOf(source, {})->document); });
  expose("advanceToLast(stage)", advanceToLast);
  expose("stepStage()", +[] { timeline->runTo({session().moment().step, session().moment().stage + 1}); });
  expose("stageNames()", +[] { return session().stageNames(); });
  expose("check(request)", checkStage);
  expose("fieldNames(pane)", +[](PaneNumber pane) { return session(pane).fieldNames(); });
  expose("field(name, pane)", +[](Text name, PaneNumber pane) { return fieldOf(session(pane).field(name)); });
  expose("setField(name, data)", +[](Text name, const std::vector<float>& data) { timeline->setField(name, data); });
  expose("status(pane)", status);
  expose("measures(pane)", measures);
  expose("picture(pane)", picture);
  expose("plots()", plots);
  expose("sceneFile()", +[] { return timeline->scene()->toText(); });
  expose("dt()", +[] { return session().dt(); });
  expose("dx()", +[] { return session().scene()->cellWidth; });
}

}  // namespace eddy
