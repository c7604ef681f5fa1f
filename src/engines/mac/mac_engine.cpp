#include "engines/mac/mac_engine.hpp"

#include "settings/page.hpp"
#include "settings/tool.hpp"

namespace eddy {

// du/dt + u . grad u = f + viscosity laplacian u - grad p,  div u = 0,  one term at a time.
MacEngine::MacEngine(const ScenePtr& scene, ThreadPool& pool)
    : GridEngine(scene, pool, scene->domain, /*staggered=*/true),
      projection_(pool, obstacles()),
      gauges_(fluid_, projection_.pressure(), solids_) {
  const auto isViscous = [this] { return flow_.viscosity > 0; };
  const Stage project{"project", kVelocity, [this] { finishStep(); }, {}, [this] { return beginProjection(); }};
  if (scene->hasLiquid()) {
    stages_ = {
        {"sources", kBoth, [this] { addSources(); }},
        {"advect", kVelocity, [this] { advectLiquid(); }},
        {"surface", kVelocity, [this] { liquid_->findSurface(fluid_.velocity, flow_.dt); }},
        {"forces", kVelocity, [this] { addForces(), liquid_->addGravity(fluid_.velocity, flow_.dt); }},
        {"diffuse", kVelocity, [this] { diffuse(); }, isViscous},
        project,
        {"extrapolate", kVelocity, [this] { liquid_->extrapolate(fluid_.velocity); }},
    };
  } else {
    stages_ = {
        {"sources", kBoth, [this] { addSources(), startFluxes(); }},
        {"advect", kBoth, [this] { advectSmoke(); }},
        {"forces", kVelocity, [this] { addForces(share()); }},
        {"diffuse", kVelocity, [this] { diffuse(); }, isViscous},
        project,
    };
  }
  if (scene->hasHeat())
    stages_.insert(stages_.begin() + 2,
                   {"conduct", kScalars, [this] { conduct(); }, [this] { return heat_.diffusivity > 0; }});
  retune(scene);
}

// Fluxes conserve only in a flow without divergence, and a sudden start must not count as a trend or as a pressure.
void MacEngine::startFluxes() {
  if (!flux_ || flux_->hasPast() || !flow_.project) return;
  applyBoundaries(kVelocity);
  ProjectionSettings fromZero = projectionSettings_;
  fromZero.warmStart = false;
  projection_.apply(fluid_.velocity, flow_.dt, fromZero);
  pressure().fill(0);
}

void MacEngine::advectSmoke() {
  if (flux_) return advectTracers(), flux_->advect(fluid_, sides_, flow_.dt, flow_.selfAdvection);
  if (!fluid_.temperature.empty()) {
    Advector(work_, obstacles(), fluid_.velocity, Site::centre, flow_.dt, flow_.method()).carry(fluid_.temperature);
  }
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
    Advector<2>::carryVelocity(work_, obstacles(), fluid_.velocity, flow_.dt, flow_.method());
  }
}

void MacEngine::letParticlesSlide(Transfer& transfer) {
  transfer.extendIntoSolids(fluid_.velocity);
  sides_.apply(fluid_.velocity);
}

void MacEngine::conduct() {
  Diffuser& diffuser = *diffuserAt(Site::centre);
  diffuser.apply(fluid_.temperature, flux_ ? flux_->ahead(Site::centre) : diffuser.keep(fluid_.temperature),
                 {obstacles(), Site::centre, solids_.temperatures()}, double{heat_.diffusivity} * share() * flow_.dt);
}

// Viscosity must see the last pressure, or it would act on a flow that the projection is about to undo.
void MacEngine::diffuse() {
  Velocity<2>& velocity = fluid_.velocity;
  const auto guessFor = [&](const Grid<2>& faces) {
    return flux_ ? &flux_->ahead(faces.site()) : &diffuserAt(faces.site())->keep(faces);
  };
  const std::array guesses{guessFor(velocity[kX]), guessFor(velocity[kY])};
  if (flow_.project) projection_.applyLastPressure(velocity, share() * flow_.dt);
  for (const auto& [faces, guess, wet] : {std::tuple{&velocity[kX], guesses[0], &projection_.faceCoefficients()[kX]},
                                          std::tuple{&velocity[kY], guesses[1], &projection_.faceCoefficients()[kY]}}) {
    diffuserAt(faces->site())
        ->apply(*faces, *guess, {obstacles(), faces->site()}, double{flow_.viscosity} * share() * flow_.dt,
                liquid_ ? wet : nullptr);
  }
}

bool MacEngine::beginProjection() {
  lastSolve_ = {};
  if (!flow_.project) return false;
  ProjectionSettings settings = projectionSettings_;
  settings.tolerance *= share();
  settings.isGuessApplied = flow_.viscosity > 0;
  // A pressure that waited until the tolerance was broken would make the forces jump.
  settings.fewestIterations = flux_ || flow_.viscosity > 0 ? 1 : 0;
  if (flow_.viscosity > 0) projection_.addViscousPressure(fluid_.velocity, flow_.viscosity);
  projection_.begin(fluid_.velocity, share() * flow_.dt, settings);
  return true;
}

void MacEngine::finishStep() {
  lastSolve_.residual /= share();
  if (flux_) flux_->finish(fluid_, flow_.dt);
  gauges_.followLift(time_);
}

int MacEngine::substeps() {
  if (flux_) return flux_->substepsFor(fluid_.velocity, wholeStep_);
  return liquid_ ? liquid_->substepsFor(fluid_.velocity, wholeStep_) : 1;
}

float MacEngine::computeDivergence(Grid<2>& divergence) {
  return projection_.computeOutflow(fluid_.velocity, flow_.dt / fluid_.domain.dx, divergence);
}

void MacEngine::readSettings() {
  settings_ = scene_->read(macTable());
  projectionSettings_ = scene_->read(projectionTable());
  if (scene_->hasLiquid()) {
    if (!liquid_) liquid_ = std::make_unique<Liquid>(work_, obstacles(), projection_, *scene_, Random(flow_.seed));
    liquid_->adopt(settings_);
  } else if (!flow_.usesParticles()) {
    smokeParticles_.reset();
  } else if (!smokeParticles_) {
    smokeParticles_ = std::make_unique<SmokeParticles>(work_, obstacles(), fluid_, Random(flow_.seed));
  }
  if (Particles* all = particles()) all->setAffine(flow_.advection == AdvectionScheme::apic);
  if (usesFluxes() != (flux_ != nullptr))
    flux_ = flux_ ? nullptr : std::make_unique<FluxStepper>(work_, obstacles(), fluid_);
  for (const auto& [site, rate, edges] :
       {std::tuple{Site::centre, scene_->hasHeat() ? heat_.diffusivity : 0, &sides_.forTemperature()},
        std::tuple{Site::xFace, flow_.viscosity, &sides_.forU()},
        std::tuple{Site::yFace, flow_.viscosity, &sides_.forV()}}) {
    auto& diffuser = diffusers_[static_cast<std::size_t>(site)];
    if ((rate > 0) != (diffuser != nullptr))
      diffuser = diffuser ? nullptr : std::make_unique<Diffuser>(pool_, fluid_.domain, site, *edges);
  }
  gauges_.adopt(scene_);
}

void MacEngine::describeSolids() {
  if (liquid_) liquid_->describeSolids();
  projection_.assemble();
  for (const auto& diffuser : diffusers_) {
    if (diffuser) diffuser->noteSolidsChanged();
  }
}

bool MacEngine::keepState(Snapshot& snapshot) {
  if (liquid_) liquid_->keepState(snapshot);
  if (smokeParticles_) smokeParticles_->keepState(snapshot);
  if (flux_) flux_->keepState(snapshot);
  gauges_.keepState(snapshot);
  return GridEngine::keepState(snapshot);
}

Particles* MacEngine::particles() {
  if (liquid_) return &liquid_->particles();
  return smokeParticles_ ? &smokeParticles_->particles() : nullptr;
}

EngineSchema MacEngine::schema() {
  EngineSchema schema{
      "mac", "Staggered grid",
      parametersOf(flowTable(), heatTable(), projectionTable(), macTable(), viewTable(), pageTable(), toolTable())};
  schema.hasFullPhysics = true;
  schema.addFields(kFields);
  addSkips(schema.parameters, {"sources", "advect", "conduct", "surface", "forces", "diffuse", "extrapolate"});
  schema.drop({"tiles"});
  schema.keepChoices("advection", {"semi-lagrangian", "maccormack", "flux", "flip", "apic"});
  return schema;
}

double MacEngine::bytesNeeded(const Scene& scene) {
  const FlowSettings flow = scene.read(flowTable());
  const double diffusers = (flow.viscosity > 0 ? 2 : 0) + (scene.hasHeat() ? 1 : 0);
  const double grids =
      GridEngine::bytesNeeded(scene, Projection<2>::kGrids + diffusers * Diffuser::kGrids +
                                         (flow.advection == AdvectionScheme::flux ? FluxStepper::kGrids : 0));
  if (scene.hasLiquid()) return grids + Liquid::bytesNeeded(scene);
  return grids + (flow.usesParticles() ? SmokeParticles::bytesNeeded(scene.domain, flow.colored) : 0);
}

}  // namespace eddy
