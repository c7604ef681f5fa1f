// The session as Node sees it. Each simulation has a WebAssembly instance to itself.
#include <emscripten/bind.h>

#include <chrono>

#include "bridge/check_job.hpp"
#include "bridge/js_values.hpp"
#include "scene/link.hpp"
#include "session/catalog.hpp"
#include "session/plots.hpp"

namespace eddy {
namespace {

// `pairs` is an array of [key, value].
ScenePtr open(const std::string& source, const val& pairs) {
  Overrides overrides;
  for (const val& pair : pairs) overrides.push_back({pair[0].as<std::string>(), pair[1].as<std::string>()});
  return openScene(source, engineSchemas(), overrides);
}

val linkOf(const std::string& source, const val& pairs) {
  return attempt([&] { return linkTo(*open(source, pairs)); });
}

val keysOf(const std::string& source, const val& pairs) {
  return attempt([&] { return parametersReport(*open(source, pairs)); });
}

class Simulation {
 public:
  explicit Simulation(int threads) : pool_(threads), session_(pool_) {}

  val load(const std::string& source, const val& pairs) {
    return attempt([&] { session_.load(open(source, pairs)); });
  }

  val set(const std::string& key, const std::string& value) {
    return attempt([&] { session_.set(key, value); });
  }

  val step(double steps) {
    return attempt([&] {
      for (auto left = static_cast<std::int64_t>(steps); left > 0; --left) {
        if (session_.clock().step == 0) stepping_ = {};
        const auto start = std::chrono::steady_clock::now();
        session_.step();
        stepping_ += std::chrono::steady_clock::now() - start;
      }
    });
  }

  val advanceToLast(const std::string& stage) {
    return attempt([&] {
      session_.advanceToLast(stage);
      return session_.clock().substeps;
    });
  }
  val stepStage() {
    return attempt([&] { session_.advanceStage(); });
  }
  val stageNames() { return val::array(Names(session_.stageNames().begin(), session_.stageNames().end())); }
  val check(const val& request) {
    return attempt([&] {
      Session fresh(pool_);
      fresh.load(session_.scene());
      CheckJob job(request);
      job.run(std::move(fresh));
      return job.result();
    });
  }

  val field(const std::string& name) {
    return attempt([&] { return toJs(session_.field(name)); });
  }

  val setField(const std::string& name, const val& data) {
    return attempt([&] { session_.setField(name, emscripten::convertJSArrayToNumberVector<float>(data)); });
  }

  val status() {
    const auto steps = static_cast<double>(session_.clock().step);
    return attempt([&] { return statusReport(session_, steps > 0 ? stepping_.count() / steps : 0); });
  }

  val picture() {
    return attempt([&] {
      Pane pane{session_.scene()};
      session_.draw(pane);
      return toJs(pane);
    });
  }

  std::string measures() { return measuresReport(session_); }
  val plots() {
    return attempt([&] {
      History now;
      now.record(session_);
      return plotsReport(std::array{Plotted{&session_, &now}});
    });
  }
  val fieldNames() { return val::array(session_.fieldNames()); }
  std::string sceneFile() { return session_.scene()->toText(); }
  double dt() { return session_.dt(); }
  double dx() { return session_.scene()->cellWidth; }

 private:
  ThreadPool pool_;
  Session session_;
  std::chrono::duration<double, std::milli> stepping_{};
};

}  // namespace

EMSCRIPTEN_BINDINGS(eddy) {
  emscripten::function("presets", presetsReport);
  emscripten::function("link", linkOf);
  emscripten::function("readNpy", npyToJs);
  emscripten::function("parameters", keysOf);
  emscripten::class_<Simulation>("Simulation")
      .constructor<int>()
      .function("load", &Simulation::load)
      .function("set", &Simulation::set)
      .function("step", &Simulation::step)
      .function("advanceToLast", &Simulation::advanceToLast)
      .function("stepStage", &Simulation::stepStage)
      .function("stageNames", &Simulation::stageNames)
      .function("check", &Simulation::check)
      .function("field", &Simulation::field)
      .function("setField", &Simulation::setField)
      .function("status", &Simulation::status)
      .function("picture", &Simulation::picture)
      .function("measures", &Simulation::measures)
      .function("plots", &Simulation::plots)
      .function("fieldNames", &Simulation::fieldNames)
      .function("sceneFile", &Simulation::sceneFile)
      .function("dt", &Simulation::dt)
      .function("dx", &Simulation::dx);
}

}  // namespace eddy
