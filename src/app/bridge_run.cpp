// Driving and reading the run.
#include "app/reports.hpp"
#include "app/requests.hpp"
#include "bridge/checking.hpp"
#include "bridge/plots.hpp"
#include "settings/page.hpp"

namespace eddy {

namespace {

// Runs `question` on the simulation's thread, and hands its answer over on the page's.
template <class T, class Question>
void ask(const Callback<T>& done, Question question) {
  const auto answer = std::make_shared<T>();
  app->lab().post([answer, question = std::move(question)](Timeline& timeline) { *answer = question(timeline); },
                  replyTo(done, [=] { return toJs(*answer); }));
}

void setPlaying(bool plays, const Callback<>& done) {
  plays ? app->lab().play() : app->lab().pause();
  app->lab().post({}, replyTo(done));
}

void stride(int kind, bool goesBack, const Callback<>& done) {
  app->lab().stride(static_cast<Stride>(kind), goesBack, replyTo(done));
}

void stepStage(const Callback<std::string>& done) {
  const auto name = std::make_shared<std::string>();
  app->lab().pause();
  app->lab().post([=](Timeline& timeline) { *name = timeline.session().stageNames()[timeline.session().nextStage()]; },
                  {});
  app->lab().stride(Stride::stage, false, replyTo(done, [=] { return val(*name); }));
}

void seek(std::int64_t step, int stage, const Callback<>& done) {
  app->lab().seek([=](Timeline&) { return Moment{step, stage}; }, replyTo(done));
}

void runUntil(double time, const Callback<>& done) { app->lab().seek(firstStepAt(time), replyTo(done)); }

// Counted from 1; none means the chosen one.
using PaneNumber = std::optional<int>;

std::size_t indexOf(PaneNumber pane, Timeline& timeline) { return pane ? *pane - 1 : timeline.ensemble().chosenPane(); }
Ensemble::Run& runOf(PaneNumber pane, Timeline& timeline) { return timeline.ensemble().runOf(indexOf(pane, timeline)); }

void field(const std::string& name, PaneNumber pane, const Callback<Field>& done) {
  ask(done, [=](Timeline& timeline) { return fieldOf(runOf(pane, timeline).session.field(name)); });
}

void fieldNames(PaneNumber pane, bool areForStages, const Callback<Names>& done) {
  ask(done, [=](Timeline& timeline) {
    const Session& session = runOf(pane, timeline).session;
    return areForStages ? session.stageFieldNames() : session.fieldNames();
  });
}

// It opens paused at the frame on show, or else plays from the start.
void linkToRun(PaneNumber pane, bool isAtFrame, const Callback<std::string>& done) {
  const Moment moment = isAtFrame ? app->lab().frame().moment : Moment();
  ask(done, [=](Timeline& timeline) { return linkOfRun(timeline, indexOf(pane, timeline), keysOf(moment)).text; });
}

void setField(const std::string& name, std::vector<float> data, const Callback<>& done) {
  app->lab().post([name, data = std::move(data)](Timeline& timeline) { timeline.setField(name, data); }, replyTo(done));
}

void status(PaneNumber pane, const Callback<Status>& done) {
  const double milliseconds = app->lab().millisecondsPerStep();
  ask(done, [=](Timeline& timeline) { return statusOf(timeline, indexOf(pane, timeline), milliseconds); });
}

void plots(const Names& extra, const Callback<std::vector<Plot>>& done) {
  ask(done, [extra](Timeline& timeline) {
    std::vector<Plotted> runs;
    const bool areSeveral = timeline.ensemble().runs().size() > 1;
    for (auto& [session, history, label] : timeline.ensemble().runs()) {
      runs.push_back({&session, &history, areSeveral ? label : ""});
    }
    return plotsOf(*timeline.scene(), runs, extra);
  });
}

using HistoryReport = Object<"", Member<"columns", Names>,
                             Member<"rows", Typed<"(number | null)[][]", std::vector<std::vector<double>>>>>;

void history(PaneNumber pane, const Callback<HistoryReport>& done) {
  ask(done, [=](Timeline& timeline) {
    const History& kept = runOf(pane, timeline).history;
    return HistoryReport{{kept.columns()}, {{kept.rows()}}};
  });
}

void race(const Callback<Plot>& done) {
  ask(done, [](Timeline& timeline) { return solverRacePlot(timeline.chosen()); });
}

// `link` is that of the run that the input came from.
void checkStage(CheckRequest request, const std::string& link, const Callback<CheckReport>& done) {
  ask(done, [link, request = std::move(request), lab = &app->lab()](Timeline& timeline) {
    Limits limits = lab->limits();
    limits.bytes = timeline.ensemble().spareBytes() - timeline.keptBytes();
    return runCheck(Timeline(Ensemble::headless(lab->pool(), limits)), openScene(link, engineSchemas()), request);
  });
}

}  // namespace

void exposeRun() {
  expose("setPlaying(plays, done)", setPlaying);
  expose("isPlaying()", +[] { return app->lab().isPlaying(); });
  expose("holdStill()", +[] { app->lab().holdStill(); });
  expose("reset(done)", +[](const Callback<>& done) { app->lab().reset(replyTo(done)); });
  expose("step(steps, done)", +[](std::int64_t n, const Callback<>& done) { app->lab().step(n, replyTo(done)); });
  expose("stride(kind, goesBack, done)", stride);
  expose("stepStage(done)", stepStage);
  expose("seek(step, stage, done)", seek);
  expose("runUntil(time, done)", runUntil);
  expose("field(name, pane, done)", field);
  expose("fieldNames(pane, areForStages, done)", fieldNames);
  expose("linkToRun(pane, isAtFrame, done)", linkToRun);
  expose("setField(name, data, done)", setField);
  expose("status(pane, done)", status);
  expose("plots(extra, done)", plots);
  expose("history(pane, done)", history);
  expose("race(done)", race);
  expose("check(request, link, done)", checkStage);
  expose("frame()", +[] { return frameReport(app->lab().frame(), app->lab().isOnGpu()); });
}

}  // namespace eddy
