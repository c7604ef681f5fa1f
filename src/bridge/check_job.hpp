// Checking a stage from JavaScript, for Node and for the page.
#pragma once

#include <utility>

#include "check/check.hpp"
#include "check/npy.hpp"
#include "bridge/js_values.hpp"

namespace eddy {

// From an array of [name, field].
inline check::Fields fieldsFrom(const val& pairs) {
  check::Fields fields;
  for (const val& pair : pairs) {
    fields[pair[0].as<std::string>()] = {emscripten::convertJSArrayToNumberVector<int>(pair[1]["shape"]),
                                         emscripten::convertJSArrayToNumberVector<float>(pair[1]["data"])};
  }
  return fields;
}

// What a check needs, from `CheckRequest` in contract.ts; and then its result.
class CheckJob {
 public:
  explicit CheckJob(const val& request)
      : stage_(request["stage"].as<std::string>()),
        step_(static_cast<std::int64_t>(request["step"].as<double>())),
        tolerance_(request["tolerance"].isUndefined() ? check::kUsualTolerance : request["tolerance"].as<double>()),
        input_(fieldsFrom(request["input"])),
        output_(fieldsFrom(request["output"])) {}

  void run(Session session) {
    check::StageRunner runner(std::move(session), stage_, step_);
    outcome_ = check::checkStage(runner, input_, output_, tolerance_);
    report_ = check::report(runner, outcome_);
  }

  [[nodiscard]] val result() const {
    constexpr int kLeastPixels = 384;
    val report = val::global("JSON").call<val>("parse", report_);
    for (std::size_t k = 0; k < outcome_.verdicts.size(); ++k) {
      const Pane& error = outcome_.verdicts[k].error;
      if (error.picture.field.width > 0)
        report["fields"][k].set("picture", toJs(error, 1 + kLeastPixels / error.picture.field.width));
    }
    return report;
  }

 private:
  std::string stage_;
  std::int64_t step_;
  double tolerance_;
  check::Fields input_;
  check::Fields output_;
  check::Outcome outcome_;
  std::string report_;
};

inline val npyToJs(const std::string& bytes) {
  return attempt([&] { return toJs(readNpy(bytes)); });
}

}  // namespace eddy
