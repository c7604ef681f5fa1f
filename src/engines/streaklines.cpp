#include "engines/streaklines.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "numerics/particle_mover.hpp"

namespace eddy {

namespace {

constexpr int kSpecksInAll = 40'000;
constexpr std::size_t kMostThreads = 400;

}  // namespace

template <int D>
Streaklines<D>::Streaklines(const Scene& scene, int lines) {
  const Domain& domain = scene.domain;
  const auto addRake = [&](Vec<D> middle, Vec<D> span) {
    const int count = length(span) > 0 ? lines : 1;
    for (int k = 0; k < count && threads_.size() < kMostThreads; ++k) {
      const float along = (static_cast<float>(k) + 0.5F) / static_cast<float>(count) - 0.5F;
      threads_.push_back({.nozzle = (1 / domain.dx) * (middle + along * span)});
    }
  };
  for (const Item& item : scene.items) {
    const Shape shape = item.shape.atTime(0);
    if (item.role == Role::rake) addRake(shape.place<D>(), shape.size.x * shape.ownX<D>());
  }
  Vec<D> middle = 0.5F * domain.extent<D>();
  if (domain.sides[kLeft].has(SideKind::inflow)) middle.x = domain.dx;
  if (threads_.empty()) addRake(middle, along<D>(kY, domain.height()));
  const std::size_t specks = std::min<std::size_t>(kSpecksInAll / threads_.size(), 4000) / kLanes * kLanes;
  for (Thread& thread : threads_) thread.places.fill(std::vector(specks, -1.0F));
  spacing_ = 1.6F * static_cast<float>(std::max(domain.nx, domain.ny)) / static_cast<float>(specks);
}

template <int D>
bool Streaklines<D>::hasSameNozzles(const Streaklines<D>& other) const {
  return std::ranges::equal(threads_, other.threads_,
                            [](const Thread& a, const Thread& b) { return length(a.nozzle - b.nozzle) == 0; });
}

template <int D>
void Streaklines<D>::advance(ThreadPool& pool, const Velocity<D>& velocity, const Obstacles<D>& obstacles, float dt) {
  const ParticleMover<D> mover(velocity, obstacles, dt, Backtrace::midpoint);
  const int specks = static_cast<int>(threads_.front().places[kX].size());
  parallelFor(pool, static_cast<int>(threads_.size()), 4 * specks, [&](int index) {
    Thread& thread = threads_[index];
    const Vec4<D> nozzle = Confiner<D>(obstacles.domain)(splat(thread.nozzle));
    if (thread.at(thread.newest).x < 0 || length(thread.at(thread.newest) - laneOf(nozzle, 0)) >= spacing_) {
      thread.newest = (thread.newest + 1) % specks;
      for (int axis = 0; axis < D; ++axis) thread.places[axis][thread.newest] = nozzle[axis][0];
    }
    for (int first = 0; first < specks; first += kLanes) {
      Vec4<D> position = perAxis<D>([&](int axis) { return load(&thread.places[axis][first]); });
      const Int4 isGone = position.x < 0.0F;
      if (all(isGone)) continue;
      position = select(isGone, nozzle, position);
      const Int4 isLost = mover.advance(position);
      position.x = (isGone | isLost) ? splat(-1) : position.x;
      for (int axis = 0; axis < D; ++axis) store(&thread.places[axis][first], position[axis]);
    }
  });
}

template class Streaklines<2>;
template class Streaklines<3>;

}  // namespace eddy
