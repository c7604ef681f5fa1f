#include "session/limits.hpp"

#include <algorithm>
#include <format>

#include "core/errors.hpp"
#include "session/catalog.hpp"
#include "session/workload.hpp"

namespace eddy {
namespace {

// About the finest, in round numbers, that needs no more memory than this.
int resolutionWithin(double bytes, Scene scene, int frames) {
  const Domain asked = scene.domain;
  while (scene.domain.ny > 8) {
    const double needed = bytesNeeded(scene, frames);
    if (needed <= bytes) break;
    const double guess = scene.domain.ny * std::pow(std::max(bytes, 1.0) / needed, 1.0 / asked.dimensions());
    const int rows = std::max(static_cast<int>(guess) / 8 * 8, 8);
    const auto scaled = [&](int cells) {
      return std::max(static_cast<int>(std::ceil(1.0 * cells * rows / asked.ny)), 4);
    };
    scene.domain = {scaled(asked.nx), rows, asked.nz > 1 ? scaled(asked.nz) : 1, asked.dx, asked.sides};
  }
  return scene.domain.ny;
}

}  // namespace

double Limits::check(const Scene& scene, double alreadyUsed) const {
  const Domain& domain = scene.domain;
  if (domain.ny > resolution) {
    throw InputError(std::format("resolution is {}, but the limit here is {}.", domain.ny, resolution));
  }
  const double needed = alreadyUsed + bytesNeeded(scene, frames);
  if (needed > bytes) {
    throw InputError(std::format(
        "A grid of {} needs {:.0f} MB of memory, and the limit here is {:.0f} MB. Lower the resolution to {}.",
        describeGrid(domain), needed / 1e6, bytes / 1e6, resolutionWithin(bytes - alreadyUsed, scene, frames)));
  }
  if (workOf(scene) > work) {
    throw InputError(
        std::format("The scene's items and formulas are too much work for a page: {:.2g} times its limit. "
                    "Lower the resolution, or use eddy run.",
                    workOf(scene) / work));
  }
  return needed;
}

}  // namespace eddy
