#include "engines/mac/mac_engine.hpp"

#include "engines/tool_settings.hpp"

namespace eddy {

MacEngine::MacEngine(const ScenePtr& scene, ThreadPool& pool)
    : GridEngine(scene, pool, /*staggered=*/true),
      projectionSettings_(scene->read(projectionTable())),
      projection_(pool, scene->domain) {
  // du/dt + u . grad u = f - grad p,  div u = 0,  one term at a time.
  stages_ = {
      {"sources", kBoth, [this] { addSources(); }},
      {"advect", kBoth, [this] { advect(); }},
      {"forces", kVelocity, [this] { addForces(); }},
      {"project", kVelocity, [this] { project(); }},
  };
}

void MacEngine::project() {
  lastSolve_ = flow_.project ? projection_.apply(fluid_.velocity, flow_.dt, projectionSettings_) : SolveReport();
}

void MacEngine::retune(ScenePtr scene) {
  projectionSettings_ = scene->read(projectionTable());
  GridEngine::retune(std::move(scene));
}

Parameters MacEngine::parameters() { return parametersOf(flowTable(), projectionTable(), viewTable(), toolTable()); }

double MacEngine::bytesNeeded(const Scene& scene) {
  constexpr double kSolverGrids = 12.5;
  return GridEngine::bytesNeeded(scene, kSolverGrids);
}

}  // namespace eddy
