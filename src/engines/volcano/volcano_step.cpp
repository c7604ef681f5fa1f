// The volcano's step: a model for animation, in which each force on a particle is solved exactly over dt.
#include <cmath>

#include "engines/volcano/flight.hpp"
#include "engines/volcano/volcano.hpp"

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

// Stops whatever is heading into the ground, and leaves it free to slide. Returns the lanes that touch it.
[[gnu::always_inline]] inline Int4 land(const Terrain& terrain, Vec4x3& position, Vec4x3& velocity) {
  const Terrain::Ground ground = terrain.under({position.x, position.y});
  const Int4 touches = position.z <= ground.height;
  const Vec4x3 normal{-ground.slope.x, -ground.slope.y, splat(1)};
  velocity = velocity - where(touches, min(dot(velocity, normal), Float4{}) / dot(normal, normal)) * normal;
  position.z = max(position.z, ground.height);
  return touches;
}

// From 1 at the vent's temperature to 10 at the freezing point.
Float4 stiffnessAt(Float4 temperature, float freezing) {
  const Float4 coldness = clamp((kVentTemperature - temperature) / (kVentTemperature - freezing), 0, 1);
  return 1.0F + 9.0F * coldness * coldness * coldness;
}

// Calls use(airAt), where airAt gives the air's velocity at four points.
template <class Use>
void withAir(const Volcano& volcano, const Use& use) {
  if (!volcano.air) return use([wind = splat(volcano.wind)](Vec4x3) { return wind; });
  const Domain& cube = volcano.air->work.domain;
  use([velocityAt = VelocitySampler(cube, volcano.air->velocity), perLength = 1 / cube.dx](Vec4x3 points) {
    return velocityAt(perLength * points);
  });
}

void erupt(Volcano& volcano) {
  const VolcanoSettings& settings = volcano.settings;
  // The middle of the step integrates a straight piece of a curve exactly.
  const double moment = std::fmod(volcano.clock.time + volcano.scene->value("dt") / 2, double{settings.cycle});
  const auto curve = [&](const char* name) { return volcano.scene->curve(name).at(0, 0, moment); };
  Vent::Mouth mouth{volcano.ventPosition(), settings.ventRadius, static_cast<float>(curve("speed")),
                    static_cast<float>(curve("spread"))};
  const auto emit = [&](Vent& vent, Swarm& swarm, double rate, int stream) {
    const int room = settings.particleLimit - volcano.lava.count() - volcano.smoke.count();
    return vent.emit(swarm, rate * volcano.scene->value("dt"), room, mouth, volcano.clock.time, settings.dt,
                     Random(settings.seed).branch(stream));
  };
  volcano.isWaiting = emit(volcano.lavaVent, volcano.lava, curve("lava_rate"), 0);
  // Smoke is slower, and more widely thrown.
  mouth.speed /= 2;
  mouth.spread *= 2;
  volcano.isWaiting |= emit(volcano.smokeVent, volcano.smoke, curve("smoke_rate"), 1);
}

// Several particles can freeze onto one cell, so this goes through them in order.
void freeze(Volcano& volcano) {
  const VolcanoSettings& settings = volcano.settings;
  for (int first = 0; first < volcano.lava.count(); first += kLanes) {
    const Int4 isCold =
        volcano.lava.living(first) & (volcano.lava.four(Swarm::kTemperature, first) < settings.freezing);
    if (!any(isCold)) continue;
    const Vec4x3 at = volcano.lava.vectors(Swarm::kX, first);
    const Int4 freezes =
        isCold & (at.z <= volcano.terrain.under({at.x, at.y}).height + kContact * volcano.scene->domain.dx);
    forEachLane(freezes, [&](int lane) {
      volcano.terrain.bury({at.x[lane], at.y[lane]}, settings.grain, volcano.lava[Swarm::kTemperature][first + lane]);
      volcano.lava[Swarm::kAge][first + lane] = Swarm::kGone;
      ++volcano.frozen;
    });
  }
  volcano.terrain.settle(settings.repose, -std::expm1(-settings.cooling * settings.dt));
}

void stirAir(Volcano& volcano) {
  volcano.air->advect(volcano.settings.dt);
  volcano.air->addForces(volcano.smoke, volcano.settings, volcano.wind);
  volcano.lastSolve = volcano.air->project(volcano.terrain, volcano.settings);
}

// Newton's law of cooling: dT/dt = -cooling (T - the air's).
template <class AirAt>
void moveLava(Volcano& volcano, const AirAt& airAt) {
  const VolcanoSettings& settings = volcano.settings;
  const Flight flight(settings.drag, settings.dt);
  const float heatKept = std::exp(-settings.cooling * settings.dt);
  const auto moveFour = [=, &volcano, &settings](int group) {
    const int first = kLanes * group;
    Vec4x3 position = volcano.lava.vectors(Swarm::kX, first);
    Vec4x3 velocity = volcano.lava.vectors(Swarm::kU, first);
    const Float4 temperature =
        kAirTemperature + heatKept * (volcano.lava.four(Swarm::kTemperature, first) - kAirTemperature);
    flight.advance(position, velocity, splat(Vec3{0, 0, -settings.gravity}), airAt(position));
    const Int4 touches = land(volcano.terrain, position, velocity);
    const Float4 braking =
        where(touches, settings.friction * settings.dt * stiffnessAt(temperature, settings.freezing));
    const Int4 isLiving = volcano.lava.living(first);
    const Int4 isOutside = (min(position.x, position.y) < 0.0F) | (max(position.x, position.y) > volcano.width);
    volcano.lava.setVectors(Swarm::kX, first, position);
    volcano.lava.setVectors(Swarm::kU, first, (1.0F / (1.0F + braking)) * velocity);
    volcano.lava.setFour(Swarm::kTemperature, first, temperature);
    volcano.lava.setFour(
        Swarm::kAge, first,
        (isLiving & ~isOutside) ? volcano.lava.four(Swarm::kAge, first) + settings.dt : splat(Swarm::kGone));
    return sumOfLanes(where(isLiving & isOutside, splat(1)));
  };
  volcano.lost += static_cast<std::int64_t>(
      parallelReduce(volcano.pool, (volcano.lava.count() + kLanes - 1) / kLanes, 8 * kLanes, moveFour, std::plus()));
}

// In fluid air the heat has lifted the air itself. Otherwise it lifts each puff.
template <class AirAt>
void moveSmoke(Volcano& volcano, const AirAt& airAt) {
  const VolcanoSettings& settings = volcano.settings;
  const Flight flight(kSmokeDrag, settings.dt);
  const float heatKept = std::exp(-kSmokeCooling * settings.dt);
  const float liftPerKelvin = (volcano.air ? 0.25F : 1.0F) * settings.buoyancy / (kVentTemperature - kAirTemperature);
  const auto gustKey =
      static_cast<std::uint32_t>(mixBits(static_cast<std::uint64_t>(volcano.clock.time / kGustTime) + settings.seed));
  const auto phase = static_cast<float>(std::fmod(0.11 * volcano.clock.time, 1));
  volcano.smoke.forEachFour(volcano.pool, [=, &volcano, &settings](int first) {
    Vec4x3 position = volcano.smoke.vectors(Swarm::kX, first);
    Vec4x3 velocity = volcano.smoke.vectors(Swarm::kU, first);
    const Float4 warmth = heatKept * (volcano.smoke.four(Swarm::kTemperature, first) - kAirTemperature);
    const Vec4x3 gust = volcano.air ? smallEddies((1 / (kEddyWidth * volcano.width)) * position, phase)
                                    : 2 * randomGust(volcano.smoke.four(Swarm::kTag, first), gustKey);
    flight.advance(position, velocity, {{}, {}, liftPerKelvin * warmth}, airAt(position) + settings.turbulence * gust);
    land(volcano.terrain, position, velocity);
    const Float4 age = volcano.smoke.four(Swarm::kAge, first) + settings.dt;
    volcano.smoke.setVectors(Swarm::kX, first, position);
    volcano.smoke.setVectors(Swarm::kU, first, velocity);
    volcano.smoke.setFour(Swarm::kTemperature, first, kAirTemperature + warmth);
    volcano.smoke.setFour(Swarm::kAge, first, age < settings.smokeLife ? age : splat(Swarm::kGone));
  });
}

void move(Volcano& volcano) {
  withAir(volcano, [&](const auto& airAt) {
    moveLava(volcano, airAt);
    moveSmoke(volcano, airAt);
  });
}

void mix(Volcano& volcano) {
  const VolcanoSettings& settings = volcano.settings;
  volcano.lava.bin(volcano.pool);
  volcano.smoke.bin(volcano.pool);
  // Backward Euler, which never overshoots.
  const auto weightAt = [dt = settings.dt](float rate) { return rate * dt / (1 + rate * dt); };
  volcano.lava.mix(volcano.pool, settings.sharesHeat, [=, &settings](float temperature) {
    return weightAt(settings.viscosity * stiffnessAt(splat(temperature), settings.freezing)[0]);
  });
  volcano.smoke.mix(volcano.pool, settings.sharesHeat, [=](float) { return weightAt(kSmokeViscosity); });
}

const Stages<Volcano> kVolcanoStep{
    {"erupt", erupt, kNothing},
    {"freeze", freeze, kNothing},
    {"air", stirAir, kNothing, [](const Volcano& volcano) { return volcano.air != nullptr; }},
    {"move", move, kVelocity},
    {"mix", mix, kNothing},
};

}  // namespace

Step stepOf(Volcano& volcano) {
  // Anything that is not finite soon reaches a particle's velocity.
  const auto isFinite = [&volcano](Changes changes) {
    if (changes == kNothing) return std::isfinite(volcano.lastSolve.residual);
    return volcano.lava.isFinite(volcano.pool, Swarm::kW) && volcano.smoke.isFinite(volcano.pool, Swarm::kW);
  };
  return {bindStages(kVolcanoStep, volcano, *volcano.scene), [&volcano](const Clock& clock) { volcano.clock = clock; },
          isFinite};
}

}  // namespace eddy
