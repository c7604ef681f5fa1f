#include "engines/mac/mac_engine.hpp"

#include "engines/tool_settings.hpp"

namespace eddy {

// du/dt + u . grad u = f - grad p,  div u = 0,  one term at a time.
MacEngine::MacEngine(const ScenePtr& scene, ThreadPool& pool)
    : GridEngine(scene, pool, scene->domain, /*staggered=*/true), projection_(pool, obstacles()) {
  if (scene->hasLiquid()) {
    stages_ = {
        {"sources", kBoth, [this] { addSources(); }},
        {"advect", kVelocity, [this] { advectLiquid(); }},
        {"surface", kVelocity, [this] { liquid_->findSurface(fluid_.velocity, flow_.dt); }},
        {"forces", kVelocity, [this] { addForces(), liquid_->addGravity(fluid_.velocity, flow_.dt); }},
        {"project", kVelocity, [this] { project(); }},
        {"extrapolate", kVelocity, [this] { liquid_->extrapolate(fluid_.velocity); }},
    };
  } else {
    stages_ = {
        {"sources", kBoth, [this] { addSources(); }},
        {"advect", kBoth, [this] { advectSmoke(); }},
        {"forces", kVelocity, [this] { addForces(); }},
        {"project", kVelocity, [this] { project(); }},
    };
  }
  retune(scene);
}

void MacEngine::advectSmoke() {
  if (!smokeParticles_) return advect();
  advectTracers();
  letParticlesSlide(smokeParticles_->transfer());
  smokeParticles_->move(fluid_, flow_.dt, picShare(), std::exp(-flow_.decay * flow_.dt));
  // Where fluid comes in there are no particles yet, and new ones take their values from the grid.
  if (fluid_.domain.letsFluidIn()) {
    advectGrid({.scheme = AdvectionScheme::semiLagrangian});
    applyBoundaries(kBoth);
  }
  smokeParticles_->deposit(fluid_, flow_.selfAdvection, random());
}

void MacEngine::advectLiquid() {
  advectTracers();
  letParticlesSlide(liquid_->transfer());
  liquid_->move(fluid_.velocity, flow_.dt, picShare());
  liquid_->supply(scene_->items, clock_.time, random());
  if (!flow_.selfAdvection) return;
  if (flow_.usesParticles()) {
    liquid_->deposit(fluid_.velocity);
  } else {
    advector_.carryVelocity(fluid_.velocity, flow_.dt, flow_.method());
  }
}

void MacEngine::letParticlesSlide(Transfer& transfer) {
  transfer.extendIntoSolids(fluid_.velocity);
  sides_.apply(fluid_.velocity);
}

void MacEngine::project() {
  lastSolve_ = flow_.project ? projection_.apply(fluid_.velocity, flow_.dt, projectionSettings_) : SolveReport();
}

int MacEngine::substeps() { return liquid_ ? liquid_->substepsFor(fluid_.velocity, wholeStep_) : 1; }

float MacEngine::computeDivergence(Grid& divergence) {
  return projection_.computeOutflow(fluid_.velocity, flow_.dt / fluid_.domain.dx, divergence);
}

void MacEngine::readSettings() {
  settings_ = scene_->read(macTable());
  projectionSettings_ = scene_->read(projectionTable());
  if (scene_->hasLiquid()) {
    if (!liquid_) liquid_ = std::make_unique<Liquid>(pool_, obstacles(), projection_, *scene_, Random(flow_.seed));
    liquid_->adopt(settings_);
  } else if (!flow_.usesParticles()) {
    smokeParticles_.reset();
  } else if (!smokeParticles_) {
    smokeParticles_ = std::make_unique<SmokeParticles>(pool_, obstacles(), fluid_, Random(flow_.seed));
  }
  if (Particles* all = particles()) all->setAffine(flow_.advection == AdvectionScheme::apic);
}

void MacEngine::describeSolids() {
  if (liquid_) liquid_->describeSolids();
  projection_.describe();
}

Particles* MacEngine::particles() {
  if (liquid_) return &liquid_->particles();
  return smokeParticles_ ? &smokeParticles_->particles() : nullptr;
}

EngineSchema MacEngine::schema() {
  EngineSchema schema{"mac", "Staggered grid",
                      parametersOf(flowTable(), projectionTable(), macTable(), viewTable(), toolTable())};
  schema.takesLiquid = true;
  schema.drop({"viscosity", "tiles"});
  schema.keepChoices("advection", {"semi-lagrangian", "maccormack", "flip", "apic"});
  return schema;
}

double MacEngine::bytesNeeded(const Scene& scene) {
  const FlowSettings flow = scene.read(flowTable());
  const double grids = GridEngine::bytesNeeded(scene, Projection::kGrids);
  if (scene.hasLiquid()) return grids + Liquid::bytesNeeded(scene);
  return grids + (flow.usesParticles() ? SmokeParticles::bytesNeeded(scene.domain, flow.colored) : 0);
}

}  // namespace eddy
