// What scripts are told, as JSON text.
#pragma once

#include <exception>
#include <string>

#include "session/session.hpp"

namespace eddy {

// {scene, link, engine, grid, steps, time, hash, threads, ms_per_step, measures}
std::string statusReport(Session& session, double millisecondsPerStep);
// {step, time, and each measure}: cheap enough to ask for at every step.
std::string measuresReport(Session& session);
// `Moment` in web/reports.ts.
std::string frameReport(const Frame& frame);

// [{key, default, min, max, choices, unit, help, effect, when}], with the scene's values as the defaults.
std::string parametersReport(const Scene& scene);
// `SceneInfo` in web/reports.ts.
std::string sceneReport(const Scene& scene);

// Where each item is at a time: `Outline` in web/reports.ts.
std::string outlinesReport(const Scene& scene, double time);

// [{name, engine, title}]
std::string presetsReport();

// What went wrong, for someone who cannot read C++.
struct Failure {
  bool isBadInput = false;
  std::string message;
};

Failure describeFailure(const std::exception& error);

}  // namespace eddy
