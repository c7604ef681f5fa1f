#include "numerics/tracers.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "numerics/particle_mover.hpp"

namespace eddy {
namespace {

// A tracer's work, in grid samples.
constexpr int kTracerWeight = 16;

Vec2 inCells(const Domain& domain, double fractionX, double fractionY) {
  return {static_cast<float>(fractionX * domain.nx), static_cast<float>(fractionY * domain.ny)};
}

}  // namespace

Tracers::Tracers(const Domain& domain, int count, Random random)
    : domain_(domain), count_(count), x_((count + kLanes - 1) / kLanes * kLanes), y_(x_.size()) {
  // Multiples of the inverse plastic number and its square fill a square with neither clumps nor rows.
  constexpr double kStep = 0.7548776662466927;
  for (int tracer = 0; tracer < count; ++tracer) {
    place(tracer, inCells(domain, std::fmod(random.uniform(0) + tracer * kStep, 1.0),
                          std::fmod(random.uniform(1) + tracer * kStep * kStep, 1.0)));
  }
}

void Tracers::place(int tracer, Vec2 position) {
  x_[tracer] = std::clamp(position.x, 0.0F, static_cast<float>(domain_.nx));
  y_[tracer] = std::clamp(position.y, 0.0F, static_cast<float>(domain_.ny));
}

void Tracers::placeInTheOpen(int tracer, const Obstacles<2>& obstacles, Random random) {
  constexpr int kAttempts = 64;
  const Random own = random.branch(tracer);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const auto open =
        NearSolids<2>(obstacles).escape(inCells(domain_, own.uniform(2 * attempt), own.uniform(2 * attempt + 1)));
    if (open) return place(tracer, *open);
  }
}

void Tracers::leaveSolids(const Obstacles<2>& obstacles, Random random) {
  for (int tracer = 0; obstacles.any() && tracer < count_; ++tracer) {
    const auto open = NearSolids<2>(obstacles).escape({x_[tracer], y_[tracer]});
    open ? place(tracer, *open) : placeInTheOpen(tracer, obstacles, random);
  }
}

void Tracers::advance(ThreadPool& pool, const Velocity<2>& velocity, const Obstacles<2>& obstacles, float dt,
                      Backtrace rule, Random random) {
  const ParticleMover mover(velocity, obstacles, dt, rule);
  parallelFor(pool, static_cast<int>(x_.size()) / kLanes, kLanes * kTracerWeight, [=, this, &obstacles](int quad) {
    const int first = quad * kLanes;
    Vec4x2 position{load(&x_[first]), load(&y_[first])};
    const Int4 isLost = mover.advance(position);
    store(&x_[first], position.x);
    store(&y_[first], position.y);
    forEachLane(isLost, [&](int lane) { placeInTheOpen(first + lane, obstacles, random); });
  });
}

}  // namespace eddy
