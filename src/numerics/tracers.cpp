#include "numerics/tracers.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "numerics/interpolation.hpp"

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
  x_[tracer] = position.x;
  y_[tracer] = position.y;
}

void Tracers::advance(ThreadPool& pool, const Velocity& velocity, float dt, Random random) {
  const float cellsPerSpeed = dt / domain_.dx;
  const VelocitySampler velocityAt(domain_, velocity);
  const Confiner confine(domain_);
  const Vec2 size = inCells(domain_, 1, 1);
  parallelFor(pool, static_cast<int>(x_.size()) / kLanes, kLanes * kTracerWeight, [=, this](int quad) {
    const int first = quad * kLanes;
    const Vec4x2 start{load(&x_[first]), load(&y_[first])};
    const Vec4x2 middle = start + 0.5F * cellsPerSpeed * velocityAt(start);
    const Vec4x2 end = confine(start + cellsPerSpeed * velocityAt(middle));
    store(&x_[first], end.x);
    store(&y_[first], end.y);
    const Int4 hasLeft = (end.x < 0.0F) | (end.x > size.x) | (end.y < 0.0F) | (end.y > size.y);
    if (!any(hasLeft)) return;
    for (int lane = 0; lane < kLanes; ++lane) {
      const Random own = random.branch(first + lane);
      if (hasLeft[lane] != 0) place(first + lane, inCells(domain_, own.uniform(0), own.uniform(1)));
    }
  });
}

}  // namespace eddy
