// The session as Node sees it. Each simulation has a WebAssembly instance to itself.
#include <emscripten/bind.h>

#include <chrono>

#include "node/js_values.hpp"
#include "scene/link.hpp"
#include "session/catalog.hpp"
#include "session/plots.hpp"

namespace eddy {
namespace {

template <class Action>
val attempt(const Action& action) {
  try {
    if constexpr (std::is_void_v<decltype(action())>) {
      action();
      return succeeded(val::undefined());
    } else {
      return succeeded(val(action()));
    }
  } catch (const std::exception& error) {
    return failed(describeFailure(error));
  }
}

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
      Frame frame;
      session_.draw(frame);
      val image = val::object();
      image.set("width", frame.picture.field.width);
      image.set("height", frame.picture.field.height);
      image.set("data", copyToJs(paintField(frame.picture.field, frame.scale)));
      return image;
    });
  }

  std::string measures() { return measuresReport(session_); }
  val plots() {
    return attempt([&] {
      History now;
      now.record(session_);
      return plotsReport(session_, now);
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
  emscripten::function("parameters", keysOf);
  emscripten::class_<Simulation>("Simulation")
      .constructor<int>()
      .function("load", &Simulation::load)
      .function("set", &Simulation::set)
      .function("step", &Simulation::step)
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
