// Fuel that is hot enough turns into heat and soot, and the gas swells (Feldman, O'Brien and Arikan 2003):
//
//   d fuel/dt = -burning,   burning = rate fuel, above the temperature of ignition
//   dT/dt = heat burning,   d smoke/dt = soot burning,   div u = expansion burning
#pragma once

#include "core/parallel.hpp"

namespace eddy {

struct Combustion {
  // As temperatures are stored.
  float ignition;
  // Of the fuel in a cell that is well alight, what burns in the step.
  float share;
  // Fuel catches over this range of temperature above `ignition`, so that a flame does not lock onto the grid.
  float range;
};

// Takes what burns from the fuel, and leaves it in `burnt`. Returns its sum.
template <int D>
double burnFuel(ThreadPool& pool, Combustion fire, const Grid<D>& temperature, Grid<D>& fuel, Grid<D>& burnt) {
  return sumOverQuads(
      pool, fuel, [=, t = temperature.reader(), left = fuel.writer(), gone = burnt.writer()](const Quad& q) {
        const Float4 alight =
            fire.range > 0 ? clamp((t[q] - fire.ignition) / fire.range, 0, 1) : where(t[q] > fire.ignition, splat(1));
        gone.set(q, flushTiny(fire.share * alight * max(left[q], Float4{})));
        left.set(q, flushTiny(left[q] - gone[q]));
        return gone[q];
      });
}

}  // namespace eddy
