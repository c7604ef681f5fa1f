#include "engines/volcano/volcano_engine.hpp"

#include <numbers>

#include "core/errors.hpp"
#include "engines/volcano/flight.hpp"

namespace eddy {
namespace {

// Smoke is light: it takes on the air's velocity, and gives up its heat, at these rates.
constexpr float kSmokeDrag = 2.2F;
constexpr float kSmokeCooling = 0.4F;
constexpr float kSmokeViscosity = 1.5F;
// Gusts change this often, and small eddies are this wide as a fraction of the domain.
constexpr double kGustTime = 0.5;
constexpr float kEddyWidth = 0.07F;
// A particle this close to the ground, as a fraction of a cell, is on it.
constexpr float kContact = 0.05F;
constexpr int kShadowCells = 48;

int airCells(const VolcanoSettings& settings) { return (settings.airResolution + kLanes - 1) / kLanes * kLanes; }

Vec2 windOf(const VolcanoSettings& settings) {
  const float angle = settings.windDirection * std::numbers::pi_v<float> / 180;
  return settings.wind * Vec2{std::cos(angle), std::sin(angle)};
}

// Stops whatever is heading into the ground, and leaves it free to slide. Returns the lanes that touch it.
[[gnu::always_inline]] inline Int4 land(const Terrain& terrain, Vec4x3& position, Vec4x3& velocity) {
  const Terrain::Ground ground = terrain.under({position.x, position.y});
  const Int4 touches = position.z <= ground.height;
  const Vec4x3 normal{-ground.slope.x, -ground.slope.y, splat(1)};
  velocity = velocity - where(touches, min(dot(velocity, normal), Float4{}) / dot(normal, normal)) * normal;
  position.z = max(position.z, ground.height);
  return touches;
}

}  // namespace

const std::array<VolcanoEngine::Stage, 5> VolcanoEngine::kStages{{
    {"erupt", &VolcanoEngine::erupt},
    {"freeze", &VolcanoEngine::freeze},
    {"air", &VolcanoEngine::stirAir},
    {"move", &VolcanoEngine::move},
    {"mix", &VolcanoEngine::mix},
}};

VolcanoEngine::VolcanoEngine(const ScenePtr& scene, ThreadPool& pool)
    : pool_(&pool),
      scene_(scene),
      settings_(scene->read(volcanoTable())),
      width_(scene->domain.width()),
      wind_(windOf(settings_)),
      terrain_(pool, *scene),
      lava_(settings_.voxels, width_, settings_.particleLimit),
      smoke_(settings_.voxels, width_, settings_.particleLimit),
      smokeDepth_(kShadowCells),
      sunlight_(kShadowCells),
      lavaCover_(scene->domain),
      lavaHeat_(lavaCover_) {
  if (scene->domain.nx != scene->domain.ny) throw InputError("A volcano's ground must be square.");
  if (settings_.air == AirModel::fluid) air_ = std::make_unique<Air>(pool, airCells(settings_), width_, wind_);
}

void VolcanoEngine::erupt() {
  // The middle of the step integrates a straight piece of a curve exactly.
  const double moment = std::fmod(clock_.time + scene_->value("dt") / 2, double{settings_.cycle});
  const auto curve = [&](const char* name) { return scene_->curve(name).at(0, 0, moment); };
  Vent::Mouth mouth{ventPosition(), settings_.ventRadius, static_cast<float>(curve("speed")),
                    static_cast<float>(curve("spread"))};
  const auto emit = [&](Vent& vent, Swarm& swarm, double rate, int stream) {
    const int room = settings_.particleLimit - lava_.count() - smoke_.count();
    return vent.emit(swarm, rate * scene_->value("dt"), room, mouth, clock_.time, settings_.dt,
                     Random(settings_.seed).branch(stream));
  };
  isWaiting_ = emit(lavaVent_, lava_, curve("lava_rate"), 0);
  // Smoke is slower, and more widely thrown.
  mouth.speed /= 2;
  mouth.spread *= 2;
  isWaiting_ |= emit(smokeVent_, smoke_, curve("smoke_rate"), 1);
}

// Several particles can freeze onto one cell, so this goes through them in order.
void VolcanoEngine::freeze() {
  for (int first = 0; first < lava_.count(); first += kLanes) {
    const Int4 isCold = lava_.living(first) & (lava_.four(Swarm::kTemperature, first) < settings_.freezing);
    if (!any(isCold)) continue;
    const Vec4x3 at = lava_.vectors(Swarm::kX, first);
    const Int4 freezes = isCold & (at.z <= terrain_.under({at.x, at.y}).height + kContact * scene_->domain.dx);
    for (int lane = 0; lane < kLanes; ++lane) {
      if (freezes[lane] == 0) continue;
      terrain_.bury({at.x[lane], at.y[lane]}, settings_.grain, lava_[Swarm::kTemperature][first + lane]);
      lava_[Swarm::kAge][first + lane] = Swarm::kGone;
      ++frozen_;
    }
  }
  terrain_.settle(settings_.repose, -std::expm1(-settings_.cooling * settings_.dt));
}

void VolcanoEngine::stirAir() {
  if (!air_) return;
  air_->advect(settings_.dt);
  air_->addForces(smoke_, settings_, wind_);
  lastSolve_ = air_->project(terrain_, settings_);
}

void VolcanoEngine::move() {
  moveLava();
  moveSmoke();
}

// Newton's law of cooling: dT/dt = -cooling (T - the air's).
void VolcanoEngine::moveLava() {
  const Flight flight(settings_.drag, settings_.dt);
  const float heatKept = std::exp(-settings_.cooling * settings_.dt);
  const auto moveFour = [=, this](int group) {
    const int first = kLanes * group;
    Vec4x3 position = lava_.vectors(Swarm::kX, first);
    Vec4x3 velocity = lava_.vectors(Swarm::kU, first);
    const Float4 temperature = kAirTemperature + heatKept * (lava_.four(Swarm::kTemperature, first) - kAirTemperature);
    flight.advance(position, velocity, splat3(0, 0, -settings_.gravity), airAt(position));
    const Int4 touches = land(terrain_, position, velocity);
    const Float4 braking = where(touches, settings_.friction * settings_.dt * stiffnessAt(temperature));
    const Int4 isLiving = lava_.living(first);
    const Int4 isOutside = (min(position.x, position.y) < 0.0F) | (max(position.x, position.y) > width_);
    lava_.setVectors(Swarm::kX, first, position);
    lava_.setVectors(Swarm::kU, first, (1.0F / (1.0F + braking)) * velocity);
    lava_.setFour(Swarm::kTemperature, first, temperature);
    lava_.setFour(Swarm::kAge, first,
                  (isLiving & ~isOutside) ? lava_.four(Swarm::kAge, first) + settings_.dt : splat(Swarm::kGone));
    return sumOfLanes(where(isLiving & isOutside, splat(1)));
  };
  lost_ += static_cast<std::int64_t>(
      parallelReduce(*pool_, (lava_.count() + kLanes - 1) / kLanes, 8 * kLanes, moveFour, std::plus()));
}

// In fluid air the heat has lifted the air itself. Otherwise it lifts each puff.
void VolcanoEngine::moveSmoke() {
  const Flight flight(kSmokeDrag, settings_.dt);
  const float heatKept = std::exp(-kSmokeCooling * settings_.dt);
  const float liftPerKelvin = (air_ ? 0.25F : 1.0F) * settings_.buoyancy / (kVentTemperature - kAirTemperature);
  const auto gustKey =
      static_cast<std::uint32_t>(mixBits(static_cast<std::uint64_t>(clock_.time / kGustTime) + settings_.seed));
  const auto phase = static_cast<float>(std::fmod(0.11 * clock_.time, 1));
  smoke_.forEachFour(*pool_, [=, this](int first) {
    Vec4x3 position = smoke_.vectors(Swarm::kX, first);
    Vec4x3 velocity = smoke_.vectors(Swarm::kU, first);
    const Float4 warmth = heatKept * (smoke_.four(Swarm::kTemperature, first) - kAirTemperature);
    const Vec4x3 gust = air_ ? smallEddies((1 / (kEddyWidth * width_)) * position, phase)
                             : 2 * randomGust(smoke_.four(Swarm::kTag, first), gustKey);
    flight.advance(position, velocity, {{}, {}, liftPerKelvin * warmth}, airAt(position) + settings_.turbulence * gust);
    land(terrain_, position, velocity);
    const Float4 age = smoke_.four(Swarm::kAge, first) + settings_.dt;
    smoke_.setVectors(Swarm::kX, first, position);
    smoke_.setVectors(Swarm::kU, first, velocity);
    smoke_.setFour(Swarm::kTemperature, first, kAirTemperature + warmth);
    smoke_.setFour(Swarm::kAge, first, age < settings_.smokeLife ? age : splat(Swarm::kGone));
  });
}

void VolcanoEngine::mix() {
  lava_.bin(*pool_);
  smoke_.bin(*pool_);
  // Backward Euler, which never overshoots.
  const auto shareAt = [dt = settings_.dt](float rate) { return rate * dt / (1 + rate * dt); };
  lava_.mix(*pool_,
            [=, this](float temperature) { return shareAt(settings_.viscosity * stiffnessAt(splat(temperature))[0]); });
  smoke_.mix(*pool_, [=](float) { return shareAt(kSmokeViscosity); });
}

Float4 VolcanoEngine::stiffnessAt(Float4 temperature) const {
  const Float4 coldness = clamp((kVentTemperature - temperature) / (kVentTemperature - settings_.freezing), 0, 1);
  return 1.0F + 9.0F * coldness * coldness * coldness;
}

Vec4x3 VolcanoEngine::airAt(Vec4x3 points) const {
  return air_ ? air_->velocityAt(points) : splat3(wind_.x, wind_.y, 0);
}

std::array<float, 3> VolcanoEngine::ventPosition() const {
  return {width_ / 2, width_ / 2, terrain_.under({splat(width_ / 2), splat(width_ / 2)}).height[0]};
}

std::vector<std::string_view> VolcanoEngine::stageNames() const {
  std::vector<std::string_view> names(kStages.size());
  std::ranges::transform(kStages, names.begin(), &Stage::name);
  return names;
}

// Anything that is not finite soon reaches a particle's velocity.
bool VolcanoEngine::runStage(std::size_t stage, const Clock& clock) {
  clock_ = clock;
  (this->*kStages[stage].run)();
  if (kStages[stage].run != &VolcanoEngine::move) return std::isfinite(lastSolve_.residual);
  return lava_.isFinite(*pool_, Swarm::kW) && smoke_.isFinite(*pool_, Swarm::kW);
}

void VolcanoEngine::retune(ScenePtr scene) {
  scene_ = std::move(scene);
  settings_ = scene_->read(volcanoTable());
  wind_ = windOf(settings_);
}

double VolcanoEngine::bytesNeeded(const Scene& scene) {
  const VolcanoSettings settings = scene.read(volcanoTable());
  const double swarm =
      static_cast<double>(Swarm::kColumns + 3) * settings.particleLimit + 2 * std::pow(settings.voxels, 3);
  const double air = settings.air == AirModel::fluid ? Air::kCubes * std::pow(airCells(settings) + 2, 3) : 0;
  // The terrain's grids, and its picture in three frames.
  return sizeof(float) * (2 * swarm + air + (7 + 12) * static_cast<double>(scene.domain.cells())) + 2e7;
}

}  // namespace eddy
