// Driving and reading the run.
#include "app/reports.hpp"
#include "app/requests.hpp"
#include "bridge/checking.hpp"
#include "bridge/plots.hpp"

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

void field(const std::string& name, const Callback<Field>& done) {
  ask(done, [name](Timeline& timeline) { return fieldOf(timeline.session().field(name)); });
}

void fieldNames(const Callback<Names>& done) {
  ask(done, [](Timeline& timeline) { return timeline.session().fieldNames(); });
}

void setField(const std::string& name, std::vector<float> data, const Callback<>& done) {
  app->lab().post([name, data = std::move(data)](Timeline& timeline) { timeline.setField(name, data); }, replyTo(done));
}

void status(const Callback<Status>& done) {
  const double milliseconds = app->lab().millisecondsPerStep();
  ask(done, [=](Timeline& timeline) { return statusOf(timeline.session(), milliseconds); });
}

void plots(const Names& extra, const Callback<std::vector<Plot>>& done) {
  ask(done, [extra](Timeline& timeline) {
    std::vector<Plotted> runs;
    const bool areSeveral = timeline.ensemble().runs().size() > 1;
    for (auto& [session, history, label] : timeline.ensemble().runs()) {
      if (!areSeveral || !label.empty()) runs.push_back({&session, &history, areSeveral ? label : ""});
    }
    return plotsOf(runs, extra);
  });
}

using HistoryReport = Object<"", Member<"columns", Names>,
                             Member<"rows", Typed<"(number | null)[][]", std::vector<std::vector<double>>>>>;

void history(const Callback<HistoryReport>& done) {
  ask(done, [](Timeline& timeline) {
    const History& first = timeline.ensemble().runs().front().history;
    return HistoryReport{{first.columns()}, {{first.rows()}}};
  });
}

void race(const Callback<Plot>& done) {
  ask(done, [](Timeline& timeline) { return solverRacePlot(timeline.session()); });
}

void checkStage(CheckRequest request, const Callback<CheckReport>& done) {
  ask(done, [request = std::move(request), pool = &app->lab().pool()](Timeline& timeline) {
    Limits limits = kPageLimits;
    limits.bytes = timeline.ensemble().spareBytes() - timeline.keptBytes();
    return runCheck(Session(*pool, limits), timeline.session().scene(), request);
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
  expose("field(name, done)", field);
  expose("fieldNames(done)", fieldNames);
  expose("setField(name, data, done)", setField);
  expose("status(done)", status);
  expose("plots(extra, done)", plots);
  expose("history(done)", history);
  expose("race(done)", race);
  expose("check(request, done)", checkStage);
  expose("moment()", +[] { return frameReport(app->lab().frame()); });
}

}  // namespace eddy
