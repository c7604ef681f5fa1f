// Checking a stage from JavaScript, for Node and for the page.
#pragma once

#include <utility>

#include "bridge/reports.hpp"
#include "check/check.hpp"

namespace eddy {

using NamedFields = std::vector<std::pair<std::string, Field>>;
using CheckRequest = Object<
    "CheckRequest", Member<"stage", std::string>,
    Member<"step", std::int64_t, "The step that the input comes from, counted from 1.">, Member<"input", NamedFields>,
    Member<"output", NamedFields>,
    Member<"dt", std::optional<double>, "The time that the stage takes, if not the scene's own.">,
    Member<"tolerance", std::optional<double>, "The error allowed, as a fraction of the stage's largest change.">>;

inline check::Fields fieldsFrom(const NamedFields& named) {
  check::Fields fields;
  for (const auto& [name, field] : named) fields[name] = {memberOf<"shape">(field), memberOf<"data">(field)};
  return fields;
}

inline auto verdictReport(const check::Verdict& verdict) {
  constexpr int kLeastPixels = 384;
  const auto errorsReport = [&](const check::Errors& errors) {
    return object(member<"l1">(errors.l1), member<"l2">(errors.l2), member<"max">(errors.largest),
                  member<"allowed">(verdict.allowed),
                  member<"range", "The error at either end of the picture's colours.">(verdict.error.scale.high),
                  member<"worst">(object(member<"i">(errors.i), member<"j">(errors.j), member<"yours">(verdict.given),
                                         member<"eddy">(verdict.expected))));
  };
  const int width = verdict.error.picture.field.width;
  return object<"FieldVerdict">(
      member<"name">(verdict.field), member<"pass">(verdict.passes),
      member<"cause", "What explains the error; empty if nothing known does.">(verdict.cause),
      member<"errors", "Absent for an array of the wrong shape, or with a NaN in it.">(
          verdict.errors ? std::optional(errorsReport(*verdict.errors)) : std::nullopt),
      member<"picture">(width > 0 ? std::optional(pictureOf(verdict.error, 1 + kLeastPixels / width)) : std::nullopt));
}

// `fresh` is a timeline of its own, which runs the scene from its start.
inline auto runCheck(Timeline fresh, const ScenePtr& scene, const CheckRequest& request) {
  fresh.load(scene);
  check::StageRunner runner(std::move(fresh), memberOf<"stage">(request), memberOf<"step">(request),
                            memberOf<"dt">(request));
  const check::Outcome outcome =
      check::checkStage(runner, fieldsFrom(memberOf<"input">(request)), fieldsFrom(memberOf<"output">(request)),
                        memberOf<"tolerance">(request).value_or(check::kUsualTolerance));
  return object<"CheckReport">(
      member<"stage">(runner.stage()), member<"title", "Of the scene.">(scene->title), member<"dt">(runner.dt()),
      member<"pass">(std::ranges::all_of(outcome.verdicts, &check::Verdict::passes)),
      member<"fields">(listOf(outcome.verdicts, verdictReport)), member<"notes">(outcome.notes),
      member<"missing", "What the stage changes, and the output lacks.">(outcome.missing));
}

using CheckReport = decltype(runCheck(std::declval<Timeline>(), {}, {}));

}  // namespace eddy
