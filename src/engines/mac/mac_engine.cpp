#include "engines/mac/mac_engine.hpp"

#include "engines/tool_settings.hpp"

namespace eddy {

MacEngine::MacEngine(const ScenePtr& scene, ThreadPool& pool)
    : GridEngine(scene, pool, scene->domain, /*staggered=*/true), projection_(pool, obstacles()) {
  // du/dt + u . grad u = f - grad p,  div u = 0,  one term at a time.
  stages_ = {
      {"sources", kBoth, [this] { addSources(); }},
      {"advect", kBoth, [this] { advect(); }},
      {"forces", kVelocity, [this] { addForces(); }},
      {"project", kVelocity, [this] { project(); }},
  };
  retune(scene);
}

void MacEngine::project() {
  lastSolve_ = flow_.project ? projection_.apply(fluid_.velocity, flow_.dt, projectionSettings_) : SolveReport();
}

float MacEngine::computeDivergence(Grid& divergence) {
  return projection_.computeOutflow(fluid_.velocity, flow_.dt / fluid_.domain.dx, divergence);
}

EngineSchema MacEngine::schema() {
  EngineSchema schema{"mac", "Staggered grid", parametersOf(flowTable(), projectionTable(), viewTable(), toolTable())};
  schema.drop({"viscosity", "tiles"});
  schema.keepChoices("advection", {"semi-lagrangian", "maccormack"});
  return schema;
}

double MacEngine::bytesNeeded(const Scene& scene) { return GridEngine::bytesNeeded(scene, Projection::kGrids); }

}  // namespace eddy
