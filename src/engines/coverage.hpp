#pragma once

#include "core/parallel.hpp"
#include "numerics/distance.hpp"
#include "numerics/periodic.hpp"
#include "scene/scene.hpp"

namespace eddy {

// It rises from 0 at the outline to 1 at the depth of the softness.
template <int D>
Float4 coverageAt(const Shape& shape, float softness, Vec4<D> points) {
  const Float4 depth = -signedDistance(shape, points);
  if (softness <= 0) return where(depth >= 0.0F, splat(1));
  const Float4 ramp = clamp(depth / softness, 0, 1);
  return ramp * ramp * (3.0F - 2.0F * ramp);
}

// Calls visit(quad, coverage, positions) for the samples at a site that an item covers. The quad gives its place and
// the lanes inside, but addresses no grid.
template <int D = 2, class Visit>
void forEachCovered(const Item& item, const Domain& domain, Site site, double time, const Visit& visit) {
  const float softness = item.softness.atTime(time);
  const Vec<D> offset = offsetOf<D>(site);
  const int columns = domain.nx + (offset.x == 0 ? 1 : 0);
  forEachPeriodicCopy<D>(domain, item.shape.atTime(time), [&](const Shape& shape) {
    const Window window(domain.size<D>(), site, boundsInCells<D>(shape, domain.dx, 0.01F));
    window.forEachRow([&](int j, int k) {
      for (int i = window.begin.x / kLanes * kLanes; i < window.end.x; i += kLanes) {
        const Quad q{i, j, k, 0, 0, 0, kLaneIndex + i < columns};
        const Vec4<D> points = domain.dx * q.position(offset);
        const Float4 coverage = coverageAt(shape, softness, points);
        if (any(coverage > 0.0F)) visit(q, where(q.inside, coverage), points);
      }
    });
  });
}

}  // namespace eddy
