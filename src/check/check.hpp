#pragma once

#include <string>
#include <vector>

#include "check/stage_runner.hpp"
#include "session/frame.hpp"

namespace eddy::check {

// Of the largest change that the stage makes to a field.
constexpr double kUsualTolerance = 1e-3;

struct Verdict {
  std::string field;
  bool passes = false;
  // Not for an array of the wrong shape, or with a NaN in it.
  std::optional<Errors> errors{};
  double allowed = 0;
  // At the worst cell.
  double given = 0;
  double expected = 0;
  std::string cause{};
  // The student's minus Eddy's.
  Pane error{};
};

struct Outcome {
  std::vector<Verdict> verdicts;
  Names notes;
  // What the stage changes, and the output lacks.
  Names missing;
};

// Compares a student's output for a stage with Eddy's, on the same input. Files that cannot be compared at all are an
// InputError.
Outcome checkStage(StageRunner& runner, const Fields& input, const Fields& output, double tolerance = kUsualTolerance);

}  // namespace eddy::check
