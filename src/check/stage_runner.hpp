#pragma once

#include <optional>
#include <string>

#include "check/fields.hpp"
#include "session/timeline.hpp"

namespace eddy::check {

// Runs one stage of one step again and again, on different inputs.
class StageRunner {
 public:
  // The stage is that of the last part of step number `step`, counted from 1. The timeline must be at step 0.
  StageRunner(Timeline timeline, const std::string& stage, std::int64_t step, std::optional<double> dt);

  // What the stage starts from in Eddy's own run.
  [[nodiscard]] const Fields& usualInput() const { return usual_; }
  // Fields that are not given are the usual ones. Keys change the scene for this one stage.
  Fields run(const Fields& input, const Overrides& keys = {});
  [[nodiscard]] const std::string& stage() const { return stage_; }
  [[nodiscard]] const Scene& scene() const { return *start_.scene; }
  [[nodiscard]] double dt() const { return dt_; }
  // An input as the engine holds it, with its boundary values. `divergence` then gives its largest, times dt.
  Fields asTaken(const Fields& input);
  // Any field of the run, as the stage last left it; empty if it has none of that name.
  Array fieldIfAny(const std::string& name);
  double divergence() { return largestIn(session_->field("divergence")); }

 private:
  void goToStage(const Fields& input);
  Fields checkedFields();

  Timeline timeline_;
  Session* session_;
  std::string stage_;
  Session::Checkpoint start_;
  Fields usual_;
  double dt_ = 0;
};

}  // namespace eddy::check
