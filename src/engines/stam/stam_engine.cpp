#include "engines/stam/stam_engine.hpp"

#include "numerics/fields.hpp"
#include "settings/page.hpp"
#include "settings/tool.hpp"

namespace eddy {

StamEngine::StamEngine(const ScenePtr& scene, ThreadPool& pool)
    : GridEngine(scene, pool, stamDomain(*scene), /*staggered=*/false),
      projection_(pool, obstacles()),
      faces_(scene->domain) {
  const auto solve = [this] { return beginProjection(); };
  stages_ = {
      {"sources", kBoth, [this] { addSources(); }},
      {"forces", kVelocity, [this] { addForces(); }},
      {"diffuse", kBoth, [this] { diffuse(); }},
      {"pre-project", kVelocity, [this] { applyPressure(); }, [this] { return settings_.projectFirst; }, solve},
      {"advect", kBoth, [this] { advect(); }},
      {"project", kVelocity, [this] { applyPressure(); }, [this] { return flow_.project; }, solve},
  };
  retune(scene);
}

void StamEngine::diffuse() {
  const auto apply = [&](Diffused quantity, Grid<2>& field) {
    auto& diffusion = diffusions_[static_cast<std::size_t>(quantity)];
    if (diffusion) diffusion->apply(field, settings_.relaxation, settings_.diffusionIterations);
  };
  apply(Diffused::u, fluid_.velocity[kX]);
  apply(Diffused::v, fluid_.velocity[kY]);
  for (Grid<2>& channel : fluid_.smoke) apply(Diffused::dye, channel);
}

// Stam's central differences are those of a staggered grid whose faces hold the mean of the centres beside them. The
// pressure cures the faces exactly, but the centres get only the mean of that cure, so some divergence is left.
bool StamEngine::beginProjection() {
  averageOntoFaces();
  projection_.begin(faces_, flow_.dt, projectionSettings_);
  return true;
}

void StamEngine::applyPressure() {
  for (Grid<2>* faces : {&faces_[kX], &faces_[kY]}) clear(pool_, *faces);
  projection_.subtractGradient(faces_, pressure(), flow_.dt / fluid_.domain.dx);
  addScaled(pool_, fluid_.velocity[kX], 1, faces_[kX]);
  addScaled(pool_, fluid_.velocity[kY], 1, faces_[kY]);
}

// A solid's face takes the solid's velocity, which is the same as reflecting the fluid's in it.
void StamEngine::averageOntoFaces() {
  assign(pool_, faces_[kX],
         [centres = SiteReader(fluid_.velocity[kX], faceOf(kX))](const Quad& q) { return centres[q]; });
  assign(pool_, faces_[kY],
         [centres = SiteReader(fluid_.velocity[kY], faceOf(kY))](const Quad& q) { return centres[q]; });
}

float StamEngine::computeDivergence(Grid<2>& divergence) {
  averageOntoFaces();
  return projection_.computeOutflow(faces_, flow_.dt / fluid_.domain.dx, divergence);
}

void StamEngine::readSettings() {
  settings_ = scene_->read(stamTable());
  projectionSettings_ = scene_->read(projectionTable());
  projectionSettings_.warmStart = false;
  describeSolids();
}

void StamEngine::describeSolids() {
  projection_.assemble();
  for (const Diffused quantity : {Diffused::dye, Diffused::u, Diffused::v}) {
    const float rate = quantity == Diffused::dye ? settings_.diffusion : flow_.viscosity;
    auto& diffusion = diffusions_[static_cast<std::size_t>(quantity)];
    if (rate == 0) diffusion.reset();
    if (rate > 0 && !diffusion) diffusion.emplace(work_, quantity);
    const float strength = rate * flow_.dt / (fluid_.domain.dx * fluid_.domain.dx);
    if (diffusion) diffusion->assemble(obstacles(), strength, settings_.edges == Edges::noSlip);
  }
}

EngineSchema StamEngine::schema() {
  EngineSchema schema{"stam", "Stam's sandbox",
                      parametersOf(flowTable(), projectionTable(), stamTable(), viewTable(), pageTable(), toolTable())};
  addSkips(schema.parameters, {"sources", "forces", "diffuse", "advect"});
  schema.drop({"warm_start", "solids", "tiles", "markers", "look"});
  schema.keepChoices("tool", {"swirl", "smoke", "push", "wall", "erase", "move", "inspect"});
  schema.keepChoices("advection", {"semi-lagrangian", "maccormack", "forward"});
  schema.addFields(kFields, {"temperature"});
  schema.setDefault("advection", "semi-lagrangian");
  schema.setDefault("backtrace", "euler");
  schema.setDefault("iterations", "20");
  return schema;
}

double StamEngine::bytesNeeded(const Scene& scene) {
  const double diffusions = (scene.value("diffusion") > 0 ? 1 : 0) + (scene.value("viscosity") > 0 ? 2 : 0);
  return GridEngine::bytesNeeded(scene, 12.5 + 2 + diffusions * Diffusion::kGrids);
}

}  // namespace eddy
