#include "engines/volcano/vent.hpp"

#include <cmath>
#include <numbers>

#include "engines/volcano/volcano_settings.hpp"

namespace eddy {
namespace {

// Particles leave in gouts, which share most of their direction and speed for this long.
constexpr double kGoutTime = 0.22;
constexpr int kGoutsAtOnce = 3;
constexpr float kOwnWeight = 0.4F;

// Evenly over the unit disc.
Vec2 inDisc(Random random) {
  const float angle = 2 * std::numbers::pi_v<float> * random.uniform(0);
  return std::sqrt(random.uniform(1)) * Vec2{std::cos(angle), std::sin(angle)};
}

}  // namespace

bool Vent::emit(Swarm& swarm, double particles, int room, const Mouth& mouth, double time, float dt, Random random) {
  due_ += std::max(particles, 0.0);
  const double wanted = std::floor(due_ + 1e-9);
  due_ -= wanted;
  const auto count = static_cast<int>(std::min<double>(wanted, room));
  for (int born = 0; born < count; ++born, ++emitted_) {
    const Random own = random.branch(emitted_);
    const Random gout = random.branch(-1 - static_cast<std::int64_t>(time / kGoutTime)).branch(emitted_ % kGoutsAtOnce);
    const Vec2 lean =
        (mouth.spread * std::numbers::pi_v<float> / 180) * ((1 - kOwnWeight) * inDisc(gout) + kOwnWeight * inDisc(own));
    const float speed = mouth.speed * (0.7F + 0.6F * std::lerp(gout.uniform(2), own.uniform(2), kOwnWeight));
    const Vec2 sideways = (length(lean) > 0 ? speed * std::sin(length(lean)) / length(lean) : 0) * lean;
    const Vec2 offset = mouth.radius * inDisc(own.branch(3));
    const float upwards = speed * std::cos(length(lean));
    // Spread through the step, so that they do not leave in sheets.
    const float lead = dt * own.uniform(4);
    const std::array<float, Swarm::kColumns> values{mouth.centre[0] + offset.x + lead * sideways.x,
                                                    mouth.centre[1] + offset.y + lead * sideways.y,
                                                    mouth.centre[2] + lead * upwards,
                                                    sideways.x,
                                                    sideways.y,
                                                    upwards,
                                                    kVentTemperature,
                                                    0,
                                                    own.uniform(5)};
    const int particle = swarm.append(0);
    for (int column = 0; column < Swarm::kColumns; ++column) swarm[column][particle] = values[column];
  }
  return count < wanted;
}

}  // namespace eddy
