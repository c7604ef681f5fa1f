// Arithmetic on plain 2D arrays, for comparing two solvers.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "engines/engine.hpp"

namespace eddy::check {

using Fields = std::map<std::string, Array>;

// These have a row for each particle, which begins with its x and y.
inline bool isParticles(const std::string& name) { return name == "particles" || name == "tracers"; }

// Of a minus b, which have one shape. The norms are means over the samples.
struct Errors {
  double l1 = 0;
  double l2 = 0;
  double largest = 0;
  int i = 0;
  int j = 0;
};
Errors errorsBetween(const Array& a, const Array& b);
double largestIn(const Array& array);

// a + factor b
Array plus(const Array& a, double factor, const Array& b);
Array times(double factor, const Array& array);
Array withoutMean(const Array& array);
// Plus the constant that brings it nearest to `model`, leaving out the cells where that is zero, which have no
// equation.
Array levelledWith(const Array& model, const Array& array);
Array columnOf(const Array& array, int column);
Array transposed(const Array& array);
Array flipped(const Array& array);
// Read half a sample further along each axis, in the direction of its -1, 0 or 1.
Array halfShifted(const Array& array, int across, int up);

// "(64, 65)"
std::string shapeOf(const Array& array);

}  // namespace eddy::check
