// Fluid that is put in place: a scene's first pools, what its taps hold, and the tools.
#include "engines/mac/pools.hpp"
#include "engines/mac/vof.hpp"
#include "numerics/distance.hpp"
#include "numerics/extrapolation.hpp"
#include "numerics/fields.hpp"
#include "numerics/periodic.hpp"

namespace eddy {
namespace {

// Moves each scalar towards an item's, by shareOf(its field, the cells, their distance from the shape in cells).
template <int D, class Share>
void paintScalars(VolumeOfFluid<D>& flow, const Item& item, const Shape& shape, const Share& shareOf) {
  const float dx = flow.fluid.domain.dx;
  for (auto& [spec, grid] : flow.fluid.scalars) {
    const bool isGiven = item.fluid[spec->key()] != nullptr;
    if (!isGiven && item.isPool()) continue;
    forEachQuadIn(grid, boundsInCells<D>(shape, dx, 1), [&, values = grid.writer()](const Quad& q) {
      const Vec4<D> points = dx * q.position(offsetOf<D>(Site::centre));
      const Float4 given = isGiven ? evaluate(item.fluid, *spec, points, flow.time, flow.fluid.datumOf(*spec))
                                   : splat(spec->atWalls == AtWalls::held ? flow.ambient() : 0);
      const Float4 share = shareOf(*spec, q, signedDistance(shape, points) / dx);
      values.set(q, share > 0.0F ? lerp(values[q], given, share) : values[q]);
    });
  }
}

// Poured liquid brings its velocity to the faces that it wets, and comes clear and at the ambient temperature.
template <int D>
void addFluid(VolumeOfFluid<D>& flow, const Item& spout, const Shape& shape, bool isLiquid) {
  const float dx = flow.fluid.domain.dx;
  const auto coverageAt = [&](const Quad& q, Site site) {
    return clamp(0.5F - signedDistance(shape, dx * q.position(offsetOf<D>(site))) / dx, 0, 1);
  };
  const Bounds<D> bounds = boundsInCells<D>(shape, dx, 1);
  const auto newShare = [](Float4 coverage, Float4 wet) {
    return max(1.0F - wet / max(coverage, splat(1e-6F)), Float4{}) * where(coverage > 0.0F, splat(1));
  };
  for (int axis = 0; isLiquid && axis < D; ++axis) {
    Grid<D>& faces = flow.fluid.velocity[axis];
    forEachQuadIn(faces, bounds, [&, u = faces.writer(), f = SiteReader(flow.fraction, faces.site())](const Quad& q) {
      const Float4 given = splat(spout.fluid[kComponentNames[axis]]->atTime(0));
      u.set(q, lerp(u[q], given, newShare(coverageAt(q, faces.site()), f[q])));
    });
  }
  if (isLiquid)
    paintScalars(flow, spout, shape, [&](const FieldSpec&, const Quad& q, Float4) {
      return newShare(coverageAt(q, Site::centre), flow.fraction.reader()[q]);
    });
  forEachQuadIn(flow.fraction, bounds, [&, f = flow.fraction.writer()](const Quad& q) {
    const Float4 coverage = coverageAt(q, Site::centre);
    f.set(q, isLiquid ? max(f[q], coverage) : min(f[q], 1.0F - coverage));
  });
}

// Gives each tap's cells the dye and heat that it brings.
template <int D>
void fillTaps(VolumeOfFluid<D>& flow) {
  for (const Solid<D>& tap : flow.solids.taps()) {
    forEachPeriodicCopy<D>(flow.fluid.domain, tap.shape, [&](const Shape& shape) {
      paintScalars(flow, *tap.item, shape,
                   [](const FieldSpec&, const Quad&, Float4 distance) { return where(distance < 0.0F, splat(1)); });
    });
  }
}

}  // namespace

template <int D>
void fillPools(VolumeOfFluid<D>& flow) {
  drawFirstFractions(flow.pool, *flow.scene, flow.fraction);
  forEachPool<D>(*flow.scene, [&](const Item& item, const Shape& pool) {
    // Its share of what holds the field in a cell: of the liquid, or for heat of the mass.
    paintScalars(flow, item, pool, [&](const FieldSpec& field, const Quad& q, Float4 distance) {
      const Float4 f = flow.fraction.reader()[q];
      const Float4 held = f + (field.transport == Transport::heat ? flow.airDensity() : 0) * (1.0F - f);
      // A distance gives the coverage only to about a tenth, so a pool that has nearly all of the liquid has it all.
      const Float4 coverage = clamp(0.5F - distance, 0, 1);
      return where(distance < 0.71F, (coverage > f - 0.1F ? f : coverage) / max(held, splat(1e-9F)));
    });
  });
  settle(flow);
  applyBoundaries(flow, kScalars);
}

// Dye belongs to the liquid. Under a free surface heat does too. Both are carried on to where a flux may read them.
template <int D>
void spreadScalars(VolumeOfFluid<D>& flow) {
  for (auto& [spec, grid] : flow.fluid.scalars) {
    const bool isInAirToo = spec->transport == Transport::heat && flow.hasAir();
    if ((spec->transport == Transport::dye && !flow.scene->hasDye) || (isInAirToo && !flow.obstacles().any())) continue;
    assign(flow.pool, grid,
           [=, hasSolids = flow.obstacles().any(), kind = flow.obstacles().kind.reader(), f = flow.fraction.reader(),
            values = grid.reader()](const Quad& q) {
             const Int4 isKnown = (isInAirToo ? kAllLanes : f[q] > 0.0F) & (hasSolids ? kind[q] == 0.0F : kAllLanes);
             return isKnown ? values[q] : splat(kUnknown);
           });
    extrapolate(flow.work, grid, 2);
  }
  fillTaps(flow);
}

template <int D>
void applyStroke(VolumeOfFluid<D>& flow, const Stroke& stroke) {
  if (stroke.act == Act::stir) applyStroke(static_cast<Flow<D>&>(flow), stroke);
  if (stroke.isForBodies() && flow.solids.handle(stroke)) applyScene(flow, flow.scene);
  if (stroke.act != Act::pour && stroke.act != Act::blow) return;
  const Item spout = spoutOf(stroke, flow);
  forEachPeriodicCopy<D>(flow.fluid.domain, spout.shape.atTime(0),
                         [&](const Shape& shape) { addFluid(flow, spout, shape, stroke.act == Act::pour); });
  settle(flow);
  applyBoundaries(flow, kBoth);
}

EDDY_OVERLOAD_IN_2D_AND_3D(void, fillPools, VolumeOfFluid);
EDDY_IN_2D_AND_3D(spreadScalars);
EDDY_OVERLOAD_IN_2D_AND_3D(void, applyStroke, VolumeOfFluid, const Stroke&);

}  // namespace eddy
