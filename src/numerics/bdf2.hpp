// Second-order backward differences (BDF2), with the explicit terms taken at an extrapolated state (Ascher, Ruuth and
// Wetton 1995). For dq/dt = explicit(q) + implicit(q), and steps whose lengths are in the ratio w:
//
//   q* = q + w (the last step's change)
//   q_new = q + inertia (q* - q) + factor dt (explicit(q*) + implicit(q_new))
//
// It damps the stiffest modes at once, and its steady states do not depend on dt. With w = 0 it is Euler's method.
#pragma once

#include "numerics/fields.hpp"

namespace eddy {

struct Bdf2 {
  float ratio = 0;

  [[nodiscard]] float inertia() const { return ratio / (1 + 2 * ratio); }
  [[nodiscard]] float factor() const { return (1 + ratio) / (1 + 2 * ratio); }

  // Notes where a field starts from, and turns its last change into q*, whose halo is left stale.
  template <int D>
  void extrapolate(ThreadPool& pool, const Grid<D>& field, Grid<D>& start, Grid<D>& change) const {
    assign(pool, change,
           [w = ratio, now = field.reader(), from = start.writer(), last = change.reader()](const Quad& q) {
             from.set(q, now[q]);
             return now[q] + w * last[q];
           });
  }
};

// Whatever changes a field between this and `extrapolate`, such as a source or a stroke, is no part of its change.
template <int D>
void recordChange(ThreadPool& pool, const Grid<D>& field, const Grid<D>& start, Grid<D>& change) {
  assign(pool, change,
         [now = field.reader(), from = start.reader()](const Quad& q) { return flushTiny(now[q] - from[q]); });
}

}  // namespace eddy
