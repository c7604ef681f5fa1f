#pragma once

#include "core/parallel.hpp"

namespace eddy {

// Second-order backward differences, with the explicit terms taken at an extrapolated state (Ascher, Ruuth and Wetton
// 1995). For dq/dt = explicit(q) + implicit(q), and steps whose lengths are in the ratio w:
//
//   ahead = q + w (the last step's change)
//   q_new = q + inertia (ahead - q) + share dt (explicit(ahead) + implicit(q_new))
//
// It damps the stiffest modes at once, and its steady states do not depend on dt. With w = 0 it is Euler's method.
struct TwoStep {
  float ratio = 0;

  [[nodiscard]] float inertia() const { return ratio / (1 + 2 * ratio); }
  [[nodiscard]] float share() const { return (1 + ratio) / (1 + 2 * ratio); }
};

// What that method remembers of one field. Whatever changes the field between `end` and `begin`, such as a source
// or a stroke, is no part of its trend.
struct Trend {
  explicit Trend(const Grid<2>& field) : start(field), ahead(field) { ahead.fill(0); }

  // Leaves the halo of `ahead` stale.
  void begin(ThreadPool& pool, const Grid<2>& field, TwoStep step) {
    forEachQuad(pool, field, [=, now = field.reader(), from = start.writer(), to = ahead.writer()](const Quad& q) {
      from.set(q, now[q]);
      to.set(q, now[q] + step.ratio * to[q]);
    });
  }

  void end(ThreadPool& pool, const Grid<2>& field) {
    forEachQuad(pool, field, [now = field.reader(), from = start.reader(), change = ahead.writer()](const Quad& q) {
      change.set(q, flushTiny(now[q] - from[q]));
    });
  }

  Grid<2> start;
  // Between steps, it holds the last change.
  Grid<2> ahead;
};

}  // namespace eddy
