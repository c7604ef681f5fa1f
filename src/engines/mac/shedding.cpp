#include "engines/mac/shedding.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace eddy {

namespace {

// A smaller swing in the lift coefficient is noise.
constexpr double kLeastSwing = 1e-3;

}  // namespace

void Shedding::add(double time, double drag, double lift) {
  impulse_ += drag * (time - last_.time);
  peakDrag_ = std::max(peakDrag_, drag);
  // A turning point counts once the lift has come back from it by more than a ripple.
  const double ripple = std::max(kLeastSwing, 0.05 * std::min(crest_ - trough_, 1.0));
  if (isRising_ == (lift > furthest_)) {
    furthest_ = lift;
  } else if (std::abs(lift - furthest_) > ripple) {
    (isRising_ ? crest_ : trough_) = std::exchange(furthest_, lift);
    isArmed_ = isRising_ = !isRising_;
  }
  const double middle = (crest_ + trough_) / 2;
  if (isArmed_ && lift > middle) {
    const double crossing =
        last_.lift < middle ? std::lerp(last_.time, time, (middle - last_.lift) / (lift - last_.lift)) : time;
    const double afterCrossing = drag * (time - crossing);
    impulse_ -= afterCrossing;
    endCycle(crossing);
    impulse_ = afterCrossing;
    peakDrag_ = drag;
  }
  last_ = {time, lift};
}

void Shedding::endCycle(double time) {
  if (start_ >= 0)
    cycles_[count_++ % kKept] = {time - start_, crest_ - trough_, impulse_ / (time - start_), peakDrag_, crest_};
  start_ = time;
  isArmed_ = false;
}

Shedding::Summary Shedding::summary() const {
  if (count_ < 2) return {};
  const auto back = [&](std::size_t age) { return cycles_[(count_ - 1 - age) % kKept]; };
  const Cycle latest = back(0);
  const bool hasStopped = last_.time - start_ > 2 * latest.length || latest.swing < 0.9 * back(1).swing;
  if (hasStopped || std::abs(back(1).length / latest.length - 1) > 0.2) return {};
  const auto agrees = [&](const Cycle& cycle) {
    return std::abs(cycle.length / latest.length - 1) < 0.01 && std::abs(cycle.swing / latest.swing - 1) < 0.05;
  };
  std::size_t used = 0;
  double total = 0;
  while (used < std::min(count_, kKept) && agrees(back(used))) total += back(used++).length;
  return {static_cast<int>(used), total / static_cast<double>(used), latest.meanDrag, latest.peakDrag, latest.peakLift};
}

}  // namespace eddy
