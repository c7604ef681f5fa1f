// Answers that differ from Eddy's, and are right all the same.
#pragma once

#include <optional>

#include "check/judge.hpp"

namespace eddy::check {

struct OtherWay {
  // What to tell the student.
  Names notes;
  // If not, it is a scheme that the scene does not ask for.
  bool isAsGood = true;
  // That the answer meets, if it has one.
  std::optional<Standard> standard{};
};

// Those that switch off what Eddy adds to the textbook's particles.
Overrides plainKeys(const Scene& scene);

std::optional<OtherWay> findOtherWay(StageRunner& runner, const Standard& usual, const Fields& answer);

}  // namespace eddy::check
