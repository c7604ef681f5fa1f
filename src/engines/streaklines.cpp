#include "engines/streaklines.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "numerics/particle_mover.hpp"

namespace eddy {

namespace {

constexpr int kSpecksInAll = 40'000;
constexpr std::size_t kMostThreads = 400;

}  // namespace

Streaklines::Streaklines(const Scene& scene, int lines) {
  const Domain& domain = scene.domain;
  const auto addRake = [&](Vec2 middle, Vec2 span) {
    const int count = length(span) > 0 ? lines : 1;
    for (int k = 0; k < count && threads_.size() < kMostThreads; ++k) {
      const float along = (static_cast<float>(k) + 0.5F) / static_cast<float>(count) - 0.5F;
      threads_.push_back({.nozzle = (1 / domain.dx) * (middle + along * span), .x = {}, .y = {}});
    }
  };
  for (const Item& item : scene.items) {
    const Shape shape = item.shape.atTime(0);
    if (item.role == Role::rake) addRake(shape.centre, shape.size.x * shape.axis);
  }
  if (threads_.empty())
    addRake({domain.sides[kLeft].has(SideKind::inflow) ? domain.dx : domain.width() / 2, domain.height() / 2},
            {0, domain.height()});
  const std::size_t specks = std::min<std::size_t>(kSpecksInAll / threads_.size(), 4000) / kLanes * kLanes;
  for (Thread& thread : threads_) thread.x = thread.y = std::vector(specks, -1.0F);
  spacing_ = 1.6F * static_cast<float>(std::max(domain.nx, domain.ny)) / static_cast<float>(specks);
}

bool Streaklines::hasSameNozzles(const Streaklines& other) const {
  return std::ranges::equal(threads_, other.threads_,
                            [](const Thread& a, const Thread& b) { return length(a.nozzle - b.nozzle) == 0; });
}

void Streaklines::advance(ThreadPool& pool, const Velocity<2>& velocity, const Obstacles<2>& obstacles, float dt) {
  const ParticleMover mover(velocity, obstacles, dt, Backtrace::midpoint);
  const int specks = static_cast<int>(threads_.front().x.size());
  parallelFor(pool, static_cast<int>(threads_.size()), 4 * specks, [&](int index) {
    Thread& thread = threads_[index];
    const Vec4x2 nozzle = Confiner<2>(obstacles.domain)({splat(thread.nozzle.x), splat(thread.nozzle.y)});
    if (thread.x[thread.newest] < 0 ||
        length(Vec2{thread.x[thread.newest] - nozzle.x[0], thread.y[thread.newest] - nozzle.y[0]}) >= spacing_) {
      thread.newest = (thread.newest + 1) % specks;
      thread.x[thread.newest] = nozzle.x[0];
      thread.y[thread.newest] = nozzle.y[0];
    }
    for (int first = 0; first < specks; first += kLanes) {
      const Int4 isGone = load(&thread.x[first]) < 0.0F;
      if (all(isGone)) continue;
      Vec4x2 position = select(isGone, nozzle, {load(&thread.x[first]), load(&thread.y[first])});
      const Int4 isLost = mover.advance(position);
      store(&thread.x[first], (isGone | isLost) ? splat(-1) : position.x);
      store(&thread.y[first], position.y);
    }
  });
}

void Streaklines::draw(Picture& picture) const {
  for (const Thread& thread : threads_) {
    for (std::size_t k = 0; k < thread.x.size(); ++k) {
      if (thread.x[k] >= 0) picture.dots.push_back({{thread.x[k], thread.y[k]}, Dot::kStreak});
    }
  }
}

}  // namespace eddy
