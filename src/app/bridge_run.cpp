// Driving and reading the run.
#include <emscripten/bind.h>

#include "app/requests.hpp"
#include "bridge/check_job.hpp"
#include "session/plots.hpp"

namespace eddy {

namespace {

void setPlaying(bool plays, const val& callback) {
  plays ? app->lab().play() : app->lab().pause();
  app->lab().post({}, replyTo(callback));
}

void step(double steps, const val& callback) { app->lab().step(static_cast<std::int64_t>(steps), replyTo(callback)); }

void stride(int kind, bool goesBack, const val& callback) {
  app->lab().stride(static_cast<Stride>(kind), goesBack, replyTo(callback));
}

void stepStage(const val& callback) {
  const auto name = std::make_shared<std::string>();
  app->lab().pause();
  app->lab().post([=](Timeline& timeline) { *name = timeline.session().stageNames()[timeline.session().nextStage()]; },
                  {});
  app->lab().stride(Stride::stage, false, replyTo(callback, [=] { return val(*name); }));
}

void seek(double step, int stage, const val& callback) {
  app->lab().seek([=](Timeline&) { return Moment{static_cast<std::int64_t>(step), stage}; }, replyTo(callback));
}

void field(const std::string& name, const val& callback) {
  ask(
      callback, [name](Timeline& timeline) { return timeline.session().field(name); },
      [](const Array& array) { return toJs(array); });
}

void fieldNames(const val& callback) {
  ask(
      callback, [](Timeline& timeline) { return timeline.session().fieldNames(); },
      [](const Names& names) { return val::array(names); });
}

void setField(const std::string& name, const val& data, const val& callback) {
  app->lab().post([name, values = emscripten::convertJSArrayToNumberVector<float>(data)](
                      Timeline& timeline) { timeline.setField(name, values); },
                  replyTo(callback));
}

void status(const val& callback) {
  const double milliseconds = app->lab().millisecondsPerStep();
  askForText(callback, [=](Timeline& timeline) { return statusReport(timeline.session(), milliseconds); });
}

void plots(const val& extra, const val& callback) {
  askForText(callback, [names = emscripten::vecFromJSArray<std::string>(extra)](Timeline& timeline) {
    std::vector<Plotted> runs;
    const bool areSeveral = timeline.ensemble().runs().size() > 1;
    for (auto& [session, history, label] : timeline.ensemble().runs()) {
      if (!areSeveral || !label.empty()) runs.push_back({&session, &history, areSeveral ? label : ""});
    }
    return plotsReport(runs, names);
  });
}

void history(const val& callback) {
  askForText(callback, [](Timeline& timeline) { return historyReport(timeline.ensemble().runs().front().history); });
}

void race(const val& callback) {
  askForText(callback, [](Timeline& timeline) { return raceReport(timeline.session()); });
}

void checkStage(const val& request, const val& callback) {
  const auto job = std::make_shared<CheckJob>(request);
  const auto run = [job, pool = &app->lab().pool()](Timeline& timeline) {
    Limits limits = kPageLimits;
    limits.bytes = timeline.ensemble().spareBytes() - timeline.keptBytes();
    Session fresh(*pool, limits);
    fresh.load(timeline.session().scene());
    job->run(std::move(fresh));
  };
  app->lab().post(run, replyTo(callback, [job] { return job->result(); }));
}

}  // namespace

EMSCRIPTEN_BINDINGS(run) {
  using emscripten::function;
  function("setPlaying", setPlaying);
  function("isPlaying", +[] { return app->lab().isPlaying(); });
  function("holdStill", +[] { app->lab().holdStill(); });
  function("reset", +[](const val& callback) { app->lab().reset(replyTo(callback)); });
  function("step", step);
  function("stride", stride);
  function("stepStage", stepStage);
  function("seek", seek);
  function("runUntil", +[](double time, const val& callback) { app->lab().seek(aimAtTime(time), replyTo(callback)); });
  function("field", field);
  function("fieldNames", fieldNames);
  function("setField", setField);
  function("status", status);
  function("plots", plots);
  function("history", history);
  function("race", race);
  function("check", checkStage);
  function("readNpy", npyToJs);
  function("moment", +[] { return frameReport(app->lab().frame()); });
}

}  // namespace eddy
