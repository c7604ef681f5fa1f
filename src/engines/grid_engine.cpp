#include "engines/grid_engine.hpp"

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/state_hash.hpp"
#include "engines/exports.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

constexpr std::array<std::string_view, Fluid::kColoredChannels> kChannelNames{"smoke", "red", "green", "blue"};

}  // namespace

GridEngine::GridEngine(ScenePtr scene, ThreadPool& pool, const Domain& domain, bool staggered)
    : pool_(pool),
      scene_(std::move(scene)),
      flow_(scene_->read(flowTable())),
      fluid_(domain, staggered, flow_.colored),
      sides_(fluid_),
      solids_(pool, domain),
      advector_(pool, obstacles()),
      derived_(fluid_.domain.nx, fluid_.domain.ny) {
  setInitialState(scene_->initial, fluid_);
  sides_.update(scene_->sides, 0);
  applyBoundaries(kBoth);
  if (!isStateFinite(kBoth)) throw InputError("A formula for the initial state or an inflow is not finite everywhere.");
}

double GridEngine::bytesNeeded(const Scene& scene, double ownGrids) {
  const FlowSettings flow = scene.read(flowTable());
  const double optional = (flow.confinement > 0 ? 3 : 0) + (scene.has(Role::force) ? 2 : 0) +
                          // With their image, which a frame may hold while the next is made.
                          (Solids::existIn(scene) ? Obstacles::kGrids + 4 : 0);
  // The state, and one for derived fields.
  const double grids = ownGrids + (flow.colored ? 6 : 3) + 1 + Advector::kGrids + optional;
  const double paddedCells = (scene.domain.nx + 12.0) * (scene.domain.ny + 8.0);
  return sizeof(float) * (grids * paddedCells + 2.0 * flow.particles);
}

void GridEngine::retune(ScenePtr scene) {
  scene_ = std::move(scene);
  flow_ = scene_->read(flowTable());
  wholeStep_ = flow_.dt;
  const bool asVoxels = flow_.solids == SolidCells::voxel || fluid_.velocity.u.site() == Site::centre;
  const bool solidsChanged = solids_.adopt(scene_, asVoxels, time_, time_ > 0);
  forces_ = Forces(scene_->items, fluid_);
  if (flow_.confinement > 0 && !confinement_) confinement_.emplace(pool_, fluid_.domain);
  if (flow_.particles != tracers_.count()) tracers_ = Tracers(fluid_.domain, flow_.particles, Random(flow_.seed));
  tracers_.leaveSolids(obstacles(), Random(flow_.seed));
  applyBoundaries(kBoth);
  readSettings();
  if (solidsChanged) describeSolids();
}

void GridEngine::addSources() {
  time_ = clock_.time + flow_.dt;
  if (solids_.advance(clock_.time, flow_.dt)) describeSolids();
  sides_.update(scene_->sides, clock_.time);
  if (flow_.decay > 0) {
    for (Grid& channel : fluid_.smoke) scale(pool_, channel, std::exp(-flow_.decay * flow_.dt));
  }
  for (const Item& item : scene_->items) {
    if (item.role == Role::source || item.role == Role::tap) applySource(item, fluid_, clock_.time, flow_.dt);
  }
}

void GridEngine::advect() {
  advectTracers();
  advectGrid(flow_.method());
}

void GridEngine::advectTracers() { tracers_.advance(pool_, fluid_.velocity, obstacles(), flow_.dt, random()); }

void GridEngine::advectGrid(AdvectionMethod method) {
  advector_.trace(fluid_.velocity, Site::centre, flow_.dt, method);
  for (Grid& channel : fluid_.smoke) advector_.carry(channel);
  if (flow_.selfAdvection) advector_.carryVelocity(fluid_.velocity, flow_.dt, method);
}

void GridEngine::addForces() {
  Velocity& velocity = fluid_.velocity;
  if (confinement_ && flow_.confinement > 0) confinement_->apply(velocity, flow_.confinement, flow_.dt);
  if (flow_.drag > 0) {
    for (Grid* component : {&velocity.u, &velocity.v}) scale(pool_, *component, std::exp(-flow_.drag * flow_.dt));
  }
  if (flow_.buoyancy != 0) addScaled(pool_, velocity.v, flow_.buoyancy * flow_.dt, fluid_.smoke[0]);
  forces_.apply(pool_, fluid_, clock_.time, flow_.dt);
}

std::vector<std::string_view> GridEngine::stageNames() const {
  std::vector<std::string_view> names(stages_.size());
  std::ranges::transform(stages_, names.begin(), &Stage::name);
  return names;
}

bool GridEngine::runStage(std::size_t stage, const Clock& clock) {
  clock_ = clock;
  flow_.dt = wholeStep_ / static_cast<float>(clock.substeps);
  stages_[stage].run();
  applyBoundaries(stages_[stage].changes);
  return isStateFinite(stages_[stage].changes);
}

void GridEngine::applyBoundaries(Changes changes) {
  if (changes != kSmoke) {
    obstacles().impose(pool_, fluid_.velocity);
    sides_.apply(fluid_.velocity);
  }
  for (std::size_t channel = 0; changes != kVelocity && channel < fluid_.smoke.size(); ++channel) {
    obstacles().clearInside(pool_, fluid_.smoke[channel]);
    sides_.apply(fluid_.smoke[channel], channel);
  }
}

bool GridEngine::isStateFinite(Changes changes) const {
  const auto finite = [&](const Grid& grid) { return isFinite(pool_, grid); };
  return (changes == kSmoke || (finite(fluid_.velocity.u) && finite(fluid_.velocity.v))) &&
         (changes == kVelocity || std::ranges::all_of(fluid_.smoke, finite));
}

void GridEngine::stroke(const Stroke& stroke) {
  applyStroke(pool_, stroke, fluid_);
  applyBoundaries(kBoth);
}

Names GridEngine::fieldNames() const {
  Names names{"u", "v", "pressure"};
  names.insert(names.end(), kChannelNames.begin(), kChannelNames.begin() + std::ssize(fluid_.smoke));
  if (tracers_.count() > 0) names.emplace_back("particles");
  return names;
}

Grid& GridEngine::gridNamed(std::string_view name) {
  if (name == "u") return fluid_.velocity.u;
  if (name == "v") return fluid_.velocity.v;
  if (name == "pressure") return pressure();
  if (name == "speed") {
    computeSpeed(pool_, fluid_.velocity, derived_);
  } else if (name == "vorticity") {
    computeVorticity(pool_, fluid_.velocity, fluid_.domain.dx, derived_);
  } else if (name == "divergence") {
    computeDivergence(derived_);
  } else {
    return fluid_.smoke.at(std::ranges::find(kChannelNames, name) - kChannelNames.begin());
  }
  return derived_;
}

Array GridEngine::field(std::string_view name) {
  return name == "particles" ? toArray(tracers_, fluid_.domain.dx) : toArray(gridNamed(name));
}

void GridEngine::setField(std::string_view name, std::span<const float> data) {
  if (name == "particles") {
    fromArray(data, tracers_, fluid_.domain.dx);
  } else {
    fromArray(data, gridNamed(name));
    applyBoundaries(kBoth);
  }
}

void GridEngine::measure(std::vector<Measure>& measures) {
  const double dx = fluid_.domain.dx;
  measures.push_back({"max_divergence", computeDivergence(derived_)});
  measures.push_back({"max_speed", maxAbs(pool_, gridNamed("speed"))});
  measures.push_back({"kinetic_energy", kineticEnergy(pool_, fluid_.velocity, fluid_.domain.dx)});
  measures.push_back({"smoke_mass", sumOf(pool_, fluid_.smoke[0]) * dx * dx});
  measures.push_back({"pressure_iterations", static_cast<double>(lastSolve_.iterations)});
  measures.push_back({"pressure_residual", lastSolve_.residual});
}

void GridEngine::draw(const ViewSettings& view, Picture& picture) {
  picture.domain = fluid_.domain;
  if (view.field == ViewedField::smoke && flow_.colored && view.colormap == Colormap::automatic) {
    drawColoredSmoke(pool_, fluid_, picture);
  } else {
    drawField(pool_, gridNamed(nameOf(view.field)), picture);
  }
  if (view.arrows) {
    drawArrows(fluid_, picture);
    picture.fullSpeed = maxAbs(pool_, gridNamed("speed"));
  }
  picture.solids = solids_.image();
  drawTracers(tracers_, picture);
}

std::uint64_t GridEngine::hash() {
  StateHash hash;
  for (const Grid* grid : {&fluid_.velocity.u, &fluid_.velocity.v, &pressure()}) hash.add(*grid);
  for (const Grid& channel : fluid_.smoke) hash.add(channel);
  hash.add(tracers_.x());
  hash.add(tracers_.y());
  return hash.value();
}

}  // namespace eddy
