#include "engines/grid_engine.hpp"

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "numerics/fields.hpp"
#include "numerics/projection.hpp"

namespace eddy {

GridEngine::GridEngine(ScenePtr scene, ThreadPool& pool, const Domain& domain, bool staggered)
    : pool_(pool),
      work_(pool, domain),
      scene_(std::move(scene)),
      flow_(scene_->read(flowTable())),
      heat_(scene_->read(heatTable())),
      fluid_(domain, staggered, flow_.colored, scene_->hasHeat()),
      sides_(fluid_, scene_->sides),
      solids_(pool, domain),
      derived_(fluid_.domain) {
  fluid_.temperature.fill(heat_.ambient);
  setInitialState(scene_->initial, fluid_);
  sides_.update(scene_->sides, 0, heat_.ambient);
  applyBoundaries(kBoth);
  if (!isStateFinite(kBoth)) throw InputError("A formula for the initial state or an inflow is not finite everywhere.");
}

double GridEngine::bytesNeeded(const Scene& scene, double ownGrids) {
  const FlowSettings flow = scene.read(flowTable());
  const double optional = (flow.confinement > 0 ? 3 : 0) + (scene.has(Role::force) ? 2 : 0) +
                          // With their image, which a frame may hold while the next is made.
                          (Solids::existIn(scene) ? 9 + 4 : 0);
  // The state, and one for derived fields.
  const double grids =
      ownGrids + (flow.colored ? 6 : 3) + (scene.hasHeat() ? 1 : 0) + 1 + Advector<2>::kWorkGrids + optional;
  const double paddedCells = (scene.domain.nx + 12.0) * (scene.domain.ny + 8.0);
  return sizeof(float) * (grids * paddedCells + 2.0 * flow.particles);
}

void GridEngine::retune(ScenePtr scene) {
  scene_ = std::move(scene);
  flow_ = scene_->read(flowTable());
  heat_ = scene_->read(heatTable());
  wholeStep_ = flow_.dt;
  for (Stage& stage : stages_) {
    const Setting* skip = scene_->find(keyToSkip(stage.name));
    stage.isSkipped = skip != nullptr && skip->value != 0;
  }
  if (skips("diffuse")) flow_.viscosity = 0;
  isSolving_ = false;
  const bool asVoxels = flow_.solids == SolidCells::voxel || fluid_.velocity[kX].site() == Site::centre;
  const bool solidsChanged = solids_.adopt(scene_, asVoxels, time_, time_ > 0);
  if (!usesFluxes() && !(scene_->hasLiquid() && flow_.usesParticles())) work_.reserve(Advector<2>::kWorkGrids);
  forces_ = Forces(scene_->items, fluid_);
  work_.reserve(5);
  if (flow_.particles != tracers_.count()) tracers_ = Tracers(fluid_.domain, flow_.particles, Random(flow_.seed));
  tracers_.leaveSolids(obstacles(), Random(flow_.seed));
  followStreaklines(scene_->read(viewTable()));
  applyBoundaries(kBoth);
  readSettings();
  if (solidsChanged) describeSolids();
}

bool GridEngine::skips(std::string_view stage) const {
  const auto found = std::ranges::find(stages_, stage, &Stage::name);
  return found != stages_.end() && found->isSkipped;
}

void GridEngine::followStreaklines(const ViewSettings& view) {
  if (!view.streaklines) {
    streaklines_.reset();
  } else if (Streaklines fresh(*scene_, view.lines); !streaklines_ || !streaklines_->hasSameNozzles(fresh)) {
    streaklines_ = std::move(fresh);
  }
}

bool GridEngine::keepState(Snapshot& snapshot) {
  solids_.keepState(snapshot);
  snapshot.keep(fluid_.velocity[kX], fluid_.velocity[kY], fluid_.temperature, tracers_, clock_, time_, flow_.dt,
                lastSolve_);
  for (Grid<2>& channel : fluid_.smoke) snapshot.keep(channel);
  if (snapshot.isRestoring()) {
    isSolving_ = false;
    streaklines_.reset();
    sides_.update(scene_->sides, time_ > 0 ? forcingTime() : 0, heat_.ambient);
    describeSolids();
  }
  snapshot.keep(pressure());
  return true;
}

void GridEngine::addSources() {
  if (solids_.advance(clock_.time, flow_.dt)) describeSolids();
  sides_.update(scene_->sides, forcingTime(), heat_.ambient);
  if (flow_.decay > 0) {
    for (Grid<2>& channel : fluid_.smoke) scale(pool_, channel, std::exp(-flow_.decay * flow_.dt));
  }
  for (const Item& item : scene_->items) {
    if (item.role == Role::source || item.role == Role::tap) applySource(item, fluid_, clock_.time, flow_.dt);
  }
}

void GridEngine::advect() {
  advectTracers();
  advectGrid(flow_.method());
}

void GridEngine::advectTracers() {
  tracers_.advance(pool_, fluid_.velocity, obstacles(), flow_.dt, random());
  if (streaklines_) streaklines_->advance(pool_, fluid_.velocity, obstacles(), flow_.dt);
}

void GridEngine::advectGrid(AdvectionMethod method) {
  {
    Advector<2> paths(work_, obstacles(), fluid_.velocity, Site::centre, flow_.dt, method);
    for (Grid<2>& channel : fluid_.smoke) paths.carry(channel);
  }
  if (flow_.selfAdvection) Advector<2>::carryVelocity(work_, obstacles(), fluid_.velocity, flow_.dt, method);
}

void GridEngine::addForces(float share) {
  Velocity<2>& velocity = fluid_.velocity;
  const float dt = share * flow_.dt;
  if (flow_.confinement > 0) confineVorticity(work_, velocity, flow_.confinement, dt);
  if (flow_.drag > 0) {
    for (Grid<2>* component : {&velocity[kX], &velocity[kY]}) scale(pool_, *component, std::exp(-flow_.drag * dt));
  }
  if (flow_.buoyancy != 0) addScaled(pool_, velocity[kY], flow_.buoyancy * dt, fluid_.smoke[0]);
  if (!fluid_.temperature.empty())
    forEachQuad(pool_, velocity[kY],
                [lift = heat_.expansion * dt, ambient = heat_.ambient,
                 temperature = SiteReader(fluid_.temperature, velocity[kY].site()),
                 v = velocity[kY].writer()](const Quad& q) { v.add(q, lift * (temperature[q] - ambient)); });
  forces_.apply(pool_, fluid_, forcingTime(), dt);
}

std::vector<std::string_view> GridEngine::stageNames() const {
  std::vector<std::string_view> names(stages_.size());
  std::ranges::transform(stages_, names.begin(), &Stage::name);
  return names;
}

// Returns whether the stage has anything to do.
bool GridEngine::enter(std::size_t stage, const Clock& clock) {
  clock_ = clock;
  flow_.dt = wholeStep_ / static_cast<float>(clock.substeps);
  time_ = clock_.time + flow_.dt;
  return !stages_[stage].isSkipped && (!stages_[stage].isNeeded || stages_[stage].isNeeded());
}

bool GridEngine::iterate(std::size_t stage, const Clock& clock) {
  if (!isSolving_) isSolving_ = stages_[stage].beginSolve && enter(stage, clock) && stages_[stage].beginSolve();
  if (!isSolving_) return false;
  const bool didIterate = projection()->iterate();
  lastSolve_ = projection()->report();
  return didIterate;
}

void GridEngine::peek(const std::function<void()>& read) {
  if (!isSolving_) return read();
  const Undo undo(fluid_.velocity);
  projection()->peek([&] {
    applyPressure();
    applyBoundaries(kVelocity);
    read();
  });
}

bool GridEngine::runStage(std::size_t stage, const Clock& clock) {
  if (!enter(stage, clock)) return true;
  while (iterate(stage, clock)) {
  }
  isSolving_ = false;
  stages_[stage].run();
  applyBoundaries(stages_[stage].changes);
  return isStateFinite(stages_[stage].changes);
}

void GridEngine::applyBoundaries(Changes changes) {
  if (changes != kScalars) {
    obstacles().impose(pool_, fluid_.velocity);
    sides_.apply(fluid_.velocity);
  }
  for (std::size_t channel = 0; changes != kVelocity && channel < fluid_.smoke.size(); ++channel) {
    Grid<2>& smoke = fluid_.smoke[channel];
    obstacles().clearInside(pool_, smoke, usesFluxes());
    sides_.apply(smoke, channel);
  }
  if (changes == kVelocity || fluid_.temperature.empty()) return;
  solids_.holdTemperatures(fluid_.temperature);
  fillHalo(fluid_.temperature, sides_.forTemperature());
}

bool GridEngine::isStateFinite(Changes changes) const {
  const auto finite = [&](const Grid<2>& grid) { return isFinite(pool_, grid); };
  return (changes == kScalars || (finite(fluid_.velocity[kX]) && finite(fluid_.velocity[kY]))) &&
         (changes == kVelocity ||
          (std::ranges::all_of(fluid_.smoke, finite) && (fluid_.temperature.empty() || finite(fluid_.temperature))));
}

void GridEngine::stroke(const Stroke& stroke) {
  applyStroke(pool_, stroke, fluid_);
  applyBoundaries(kBoth);
}

}  // namespace eddy
