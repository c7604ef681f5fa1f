// What a host can afford to run.
#pragma once

#include <cmath>

#include "scene/scene.hpp"

namespace eddy {

struct Limits {
  int resolution = 4096;
  double bytes = 3.9e9;
  // How many frames the host keeps, each with a copy of the viewed field.
  int frames = 1;
  // Of `workOf`.
  double work = INFINITY;

  // Throws an InputError that names the limit. Otherwise returns the memory that the scene needs.
  double check(const Scene& scene, double alreadyUsed = 0) const;  // NOLINT(modernize-use-nodiscard)
};

// The page's heap is declared as 1 GiB at most, which phones accept. The work is a few seconds' worth.
constexpr Limits kPageLimits{.resolution = 2048, .bytes = 1e9, .frames = 3, .work = 4e9};

}  // namespace eddy
