#include "numerics/tracers.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "numerics/particle_mover.hpp"

namespace eddy {
namespace {

// A tracer's work, in grid samples.
constexpr int kTracerWeight = 16;

template <int D, class Fraction>
Vec<D> inCells(const Domain& domain, const Fraction& fractionAlong) {
  return perAxis<D>([&](int axis) { return static_cast<float>(fractionAlong(axis) * domain.size<D>()[axis]); });
}

}  // namespace

template <int D>
Tracers<D>::Tracers(const Domain& domain, int count, Random random) : domain_(domain), count_(count) {
  for (std::vector<float>& places : places_) places.resize((count + kLanes - 1) / kLanes * kLanes);
  // Multiples of the powers of the root of x^(D+1) + x^D = 1 fill a box with neither clumps nor rows.
  constexpr double kStep = D == 2 ? 0.7548776662466927 : 0.8191725133961645;
  for (int tracer = 0; tracer < count; ++tracer) {
    double turns = tracer;
    place(tracer,
          inCells<D>(domain, [&](int axis) { return std::fmod(random.uniform(axis) + (turns *= kStep), 1.0); }));
  }
}

template <int D>
void Tracers<D>::place(int tracer, Vec<D> position) {
  for (int axis = 0; axis < D; ++axis)
    places_[axis][tracer] = std::clamp(position[axis], 0.0F, static_cast<float>(domain_.size<D>()[axis]));
}

template <int D>
void Tracers<D>::placeInTheOpen(int tracer, const Obstacles<D>& obstacles, Random random) {
  constexpr int kAttempts = 64;
  const Random own = random.branch(tracer);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const auto open = NearSolids<D>(obstacles).escape(
        inCells<D>(domain_, [&](int axis) { return double{own.uniform(D * attempt + axis)}; }));
    if (open) return place(tracer, *open);
  }
}

template <int D>
void Tracers<D>::leaveSolids(const Obstacles<D>& obstacles, Random random) {
  for (int tracer = 0; obstacles.any() && tracer < count_; ++tracer) {
    const auto open = NearSolids<D>(obstacles).escape(position(tracer));
    open ? place(tracer, *open) : placeInTheOpen(tracer, obstacles, random);
  }
}

template <int D>
void Tracers<D>::advance(ThreadPool& pool, const Velocity<D>& velocity, const Obstacles<D>& obstacles, float dt,
                         Backtrace rule, Random random) {
  const ParticleMover<D> mover(velocity, obstacles, dt, rule);
  parallelFor(pool, static_cast<int>(places_[kX].size()) / kLanes, kLanes * kTracerWeight,
              [=, this, &obstacles](int quad) {
                const int first = quad * kLanes;
                Vec4<D> points = perAxis<D>([&](int axis) { return load(&places_[axis][first]); });
                const Int4 isLost = mover.advance(points);
                for (int axis = 0; axis < D; ++axis) store(&places_[axis][first], points[axis]);
                forEachLane(isLost, [&](int lane) { placeInTheOpen(first + lane, obstacles, random); });
              });
}

template class Tracers<2>;
template class Tracers<3>;

}  // namespace eddy
