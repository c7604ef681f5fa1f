// The app as the page's TypeScript sees it. A request takes a callback, which gets an outcome once it has run.
#include <emscripten/bind.h>

#include "app/app.hpp"
#include "node/js_values.hpp"
#include "session/plots.hpp"
#include "ui/widgets.hpp"

namespace eddy {
namespace {

// It lasts as long as the page.
App* app = nullptr;

val start(int threads, const val& page) {
  try {
    app = new App(threads, {.showScene = [=](const std::string& link,
                                             const std::string& title) { page.call<void>("showScene", link, title); },
                            .showNotice = [=](const std::string& message) { page.call<void>("showNotice", message); }});
    return succeeded(val::undefined());
  } catch (const std::exception& error) {
    return failed(describeFailure(error));
  }
}

// A reply passes through the simulation's thread, where a JavaScript value must not be copied or destroyed.
Lab::Reply replyTo(const val& callback, const std::function<val()>& result = val::undefined) {
  return [callback = std::make_shared<val>(callback), result](const std::optional<Failure>& failure) {
    (*callback)(failure ? failed(*failure) : succeeded(result()));
  };
}

// Runs `question` on the session, then `convert` on the page's thread.
template <class Question, class Convert>
void ask(const val& callback, const Question& question, const Convert& convert) {
  const auto answer = std::make_shared<std::invoke_result_t<Question, Session&>>();
  app->lab().post([=](Session& session) { *answer = question(session); },
                  replyTo(callback, [=] { return convert(*answer); }));
}

void loadScene(const std::string& source, const val& callback) { app->lab().load(source, replyTo(callback)); }

void set(const std::string& key, const std::string& value, const val& callback) {
  app->lab().set(key, value, replyTo(callback));
}

void setPlaying(bool plays, const val& callback) {
  plays ? app->lab().play() : app->lab().pause();
  app->lab().post({}, replyTo(callback));
}

void step(double steps, const val& callback) { app->lab().step(static_cast<std::int64_t>(steps), replyTo(callback)); }

void runUntil(double time, const val& callback) { app->lab().runUntil(time, replyTo(callback)); }

void stepStage(const val& callback) {
  app->lab().pause();
  const auto advance = [](Session& session) {
    const std::size_t stage = session.nextStage();
    session.advanceStage();
    return std::string(session.stageNames()[stage]);
  };
  ask(callback, advance, [](const std::string& name) { return val(name); });
}

void field(const std::string& name, const val& callback) {
  ask(callback, [name](Session& session) { return session.field(name); }, toJs);
}

void setField(const std::string& name, const val& data, const val& callback) {
  app->lab().post([name, values = emscripten::convertJSArrayToNumberVector<float>(data)](
                      Session& session) { session.setField(name, values); },
                  replyTo(callback));
}

void askForText(const val& callback, const std::function<std::string(Session&)>& question) {
  ask(callback, question, [](const std::string& text) { return val(text); });
}

void status(const val& callback) {
  const double milliseconds = app->lab().millisecondsPerStep();
  askForText(callback, [=](Session& session) { return statusReport(session, milliseconds); });
}

const History& historyOf(const Session& session) {
  static const History kNone;
  return session.runsOnGpu() ? kNone : app->lab().history();
}

void plots(const val& extra, const val& callback) {
  askForText(callback, [names = emscripten::vecFromJSArray<std::string>(extra)](Session& session) {
    return plotsReport(session, historyOf(session), names);
  });
}

void history(const val& callback) {
  askForText(callback, [](Session& session) { return historyReport(historyOf(session)); });
}

std::string moment() { return app->lab().frame().scene ? frameReport(app->lab().frame()) : "null"; }

std::string setting(const std::string& key) {
  const Setting& found = app->lab().scene()->setting(key);
  return found.parameter.format(found.value);
}

val controls() {
  val all = val::object();
  for (const auto& [name, place] : widgets::places()) all.set(name, place);
  return all;
}

}  // namespace

EMSCRIPTEN_BINDINGS(eddy) {
  using emscripten::function;
  emscripten::value_object<Rect>("Rect")
      .field("x", &Rect::x)
      .field("y", &Rect::y)
      .field("width", &Rect::width)
      .field("height", &Rect::height);
  function("start", start);
  function("runFrame", +[](double seconds) { return app->runFrame(seconds); });
  function("poll", +[] { app->poll(); });
  function("loseContext", +[] { app->loseContext(); });
  function("restoreContext", +[] { app->restoreContext(); });
  function("noteShift", +[](bool isHeld) { app->noteShift(isHeld); });
  function("load", loadScene);
  function("set", set);
  function("setPlaying", setPlaying);
  function("step", step);
  function("stepStage", stepStage);
  function("field", field);
  function("setField", setField);
  function("status", status);
  function("runUntil", runUntil);
  function("plots", plots);
  function("history", history);
  function("moment", moment);
  function("aspect", +[] { return app->lab().scene()->domain.width() / app->lab().scene()->domain.height(); });
  function("setting", setting);
  function("controls", controls);
}

}  // namespace eddy
