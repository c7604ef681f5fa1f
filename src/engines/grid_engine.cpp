#include "engines/grid_engine.hpp"

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/state_hash.hpp"
#include "engines/exports.hpp"
#include "numerics/fields.hpp"
#include "numerics/projection.hpp"

namespace eddy {
namespace {

constexpr std::string_view kProfilePrefix = "profile_";
constexpr std::array<std::string_view, Fluid::kColoredChannels> kChannelNames{"smoke", "red", "green", "blue"};

}  // namespace

GridEngine::GridEngine(ScenePtr scene, ThreadPool& pool, const Domain& domain, bool staggered)
    : pool_(pool),
      scene_(std::move(scene)),
      flow_(scene_->read(flowTable())),
      heat_(scene_->read(heatTable())),
      fluid_(domain, staggered, flow_.colored, scene_->hasHeat()),
      sides_(fluid_, scene_->sides),
      solids_(pool, domain),
      advector_(pool, obstacles()),
      derived_(fluid_.domain.nx, fluid_.domain.ny) {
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
                          (Solids::existIn(scene) ? Obstacles::kGrids + 4 : 0);
  // The state, and one for derived fields.
  const double grids = ownGrids + (flow.colored ? 6 : 3) + (scene.hasHeat() ? 1 : 0) + 1 + Advector::kGrids + optional;
  const double paddedCells = (scene.domain.nx + 12.0) * (scene.domain.ny + 8.0);
  return sizeof(float) * (grids * paddedCells + 2.0 * flow.particles);
}

void GridEngine::retune(ScenePtr scene) {
  scene_ = std::move(scene);
  flow_ = scene_->read(flowTable());
  heat_ = scene_->read(heatTable());
  wholeStep_ = flow_.dt;
  const bool asVoxels = flow_.solids == SolidCells::voxel || fluid_.velocity.u.site() == Site::centre;
  const bool solidsChanged = solids_.adopt(scene_, asVoxels, time_, time_ > 0);
  forces_ = Forces(scene_->items, fluid_);
  if (flow_.confinement > 0 && !confinement_) confinement_.emplace(pool_, fluid_.domain);
  if (flow_.particles != tracers_.count()) tracers_ = Tracers(fluid_.domain, flow_.particles, Random(flow_.seed));
  tracers_.leaveSolids(obstacles(), Random(flow_.seed));
  if (const ViewSettings view = scene_->read(viewTable()); !view.streaklines) {
    streaklines_.reset();
  } else if (Streaklines fresh(*scene_, view.lines); !streaklines_ || !streaklines_->hasSameNozzles(fresh)) {
    streaklines_ = std::move(fresh);
  }
  applyBoundaries(kBoth);
  readSettings();
  if (solidsChanged) describeSolids();
}

void GridEngine::addSources() {
  time_ = clock_.time + flow_.dt;
  if (solids_.advance(clock_.time, flow_.dt)) describeSolids();
  sides_.update(scene_->sides, forcingTime(), heat_.ambient);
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

void GridEngine::advectTracers() {
  tracers_.advance(pool_, fluid_.velocity, obstacles(), flow_.dt, random());
  if (streaklines_) streaklines_->advance(pool_, fluid_.velocity, obstacles(), flow_.dt);
}

void GridEngine::advectGrid(AdvectionMethod method) {
  advector_.trace(fluid_.velocity, Site::centre, flow_.dt, method);
  for (Grid& channel : fluid_.smoke) advector_.carry(channel);
  if (flow_.selfAdvection) advector_.carryVelocity(fluid_.velocity, flow_.dt, method);
}

void GridEngine::addForces(float share) {
  Velocity& velocity = fluid_.velocity;
  const float dt = share * flow_.dt;
  if (confinement_ && flow_.confinement > 0) confinement_->apply(velocity, flow_.confinement, dt);
  if (flow_.drag > 0) {
    for (Grid* component : {&velocity.u, &velocity.v}) scale(pool_, *component, std::exp(-flow_.drag * dt));
  }
  if (flow_.buoyancy != 0) addScaled(pool_, velocity.v, flow_.buoyancy * dt, fluid_.smoke[0]);
  if (!fluid_.temperature.empty())
    addBuoyancy(pool_, fluid_.temperature, heat_.ambient, heat_.expansion * dt, velocity.v);
  forces_.apply(pool_, fluid_, forcingTime(), dt);
}

std::vector<std::string_view> GridEngine::stageNames() const {
  std::vector<std::string_view> names(stages_.size());
  std::ranges::transform(stages_, names.begin(), &Stage::name);
  return names;
}

bool GridEngine::runStage(std::size_t stage, const Clock& clock) {
  clock_ = clock;
  flow_.dt = wholeStep_ / static_cast<float>(clock.substeps);
  if (stages_[stage].isNeeded && !stages_[stage].isNeeded()) return true;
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
    Grid& smoke = fluid_.smoke[channel];
    usesFluxes() ? obstacles().clearShutCells(pool_, smoke) : obstacles().clearInside(pool_, smoke);
    sides_.apply(smoke, channel);
  }
  if (changes == kVelocity || fluid_.temperature.empty()) return;
  solids_.holdTemperatures(fluid_.temperature);
  fillHalo(fluid_.temperature, sides_.forTemperature());
}

bool GridEngine::isStateFinite(Changes changes) const {
  const auto finite = [&](const Grid& grid) { return isFinite(pool_, grid); };
  return (changes == kScalars || (finite(fluid_.velocity.u) && finite(fluid_.velocity.v))) &&
         (changes == kVelocity ||
          (std::ranges::all_of(fluid_.smoke, finite) && (fluid_.temperature.empty() || finite(fluid_.temperature))));
}

void GridEngine::stroke(const Stroke& stroke) {
  applyStroke(pool_, stroke, fluid_);
  applyBoundaries(kBoth);
}

Names GridEngine::fieldNames() const {
  Names names{"u", "v", "pressure"};
  names.insert(names.end(), kChannelNames.begin(), kChannelNames.begin() + std::ssize(fluid_.smoke));
  if (!fluid_.temperature.empty()) names.emplace_back("temperature");
  if (tracers_.count() > 0) names.emplace_back("particles");
  for (const Item& item : scene_->items) {
    if (item.isLineProbe()) names.push_back(std::string(kProfilePrefix) + item.name);
  }
  return names;
}

Grid& GridEngine::gridNamed(std::string_view name) {
  if (name == "u") return fluid_.velocity.u;
  if (name == "v") return fluid_.velocity.v;
  if (name == "pressure") return pressure();
  if (name == "temperature") return fluid_.temperature;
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

Probes GridEngine::probes() {
  fillHalo(pressure(), pressureEdges(fluid_.domain));
  std::vector<Probes::Reading> readings{
      {"u", &fluid_.velocity.u}, {"v", &fluid_.velocity.v}, {"pressure", &pressure()}};
  if (!fluid_.temperature.empty()) readings.push_back({"temperature", &fluid_.temperature});
  return {std::move(readings), obstacles(), time_};
}

Array GridEngine::field(std::string_view name) {
  if (name.starts_with(kProfilePrefix)) {
    const auto isIt = [&](const Item& item) {
      return item.isLineProbe() && item.name == name.substr(kProfilePrefix.size());
    };
    return probes().profileOf(*std::ranges::find_if(scene_->items, isIt));
  }
  return name == "particles" ? toArray(tracers_, fluid_.domain.dx) : toArray(gridNamed(name));
}

void GridEngine::setField(std::string_view name, std::span<const float> data) {
  if (name.starts_with(kProfilePrefix)) throw InputError("A profile follows from the flow; set that instead.");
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
  const double speed = maxAbs(pool_, gridNamed("speed"));
  measures.push_back({"max_speed", speed});
  measures.push_back({"cfl", speed * wholeStep_ / dx});
  measures.push_back({"kinetic_energy", kineticEnergy(pool_, fluid_.velocity, fluid_.domain.dx)});
  measures.push_back({"enstrophy", enstrophy(pool_, gridNamed("vorticity"), fluid_.domain.dx)});
  measures.push_back({"smoke_mass", sumOf(pool_, fluid_.smoke[0]) * dx * dx});
  measures.push_back({"pressure_iterations", static_cast<double>(lastSolve_.iterations)});
  measures.push_back({"pressure_residual", lastSolve_.residual});
  for (const Item& item : scene_->items) {
    if (item.role == Role::probe) probes().measure(item, measures);
  }
}

void GridEngine::draw(const ViewSettings& view, Picture& picture) {
  picture.domain = fluid_.domain;
  if (view.field == ViewedField::smoke && flow_.colored && view.colormap == Colormap::automatic) {
    drawColoredSmoke(pool_, fluid_, picture);
  } else {
    drawField(pool_, gridNamed(nameOf(view.field)), picture);
  }
  if (view.field == ViewedField::temperature) picture.extent = extentOf(fluid_.temperature);
  if (view.streamlines && !scene_->hasLiquid()) drawStreamFunction(fluid_, obstacles(), view.lines, picture);
  if (streaklines_) streaklines_->draw(picture);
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
  if (!fluid_.temperature.empty()) hash.add(fluid_.temperature);
  hash.add(tracers_.x());
  hash.add(tracers_.y());
  return hash.value();
}

}  // namespace eddy
