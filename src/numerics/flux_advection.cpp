#include "numerics/flux_advection.hpp"

#include "numerics/halo.hpp"

namespace eddy {

namespace {

// The flux between the middle two of four samples in a line: a fourth-order mean, and a damping of the roughest waves.
Float4 quickFlux(Float4 flow, Float4 a, Float4 b, Float4 c, Float4 d) {
  return (flow * (9.0F * (b + c) - (a + d)) + abs(flow) * ((d - a) - 3.0F * (c - b))) * (1.0F / 16);
}

// Third order where the samples are smooth, and never outside the middle two.
Float4 limitedFlux(Float4 flow, Float4 a, Float4 b, Float4 c, Float4 d) {
  const Int4 isForward = flow > 0.0F;
  const Float4 upwind = isForward ? b : c;
  const Float4 behind = upwind - (isForward ? a : d);
  const Float4 ahead = (isForward ? c : b) - upwind;
  const Float4 slope = (behind + 2.0F * ahead) * (1.0F / 6);
  return flow * (upwind + clamp(slope, min(max(behind, ahead), Float4{}), max(min(behind, ahead), Float4{})));
}

// Out of a control volume along one axis, given the flow through its two ends.
template <auto kFlux>
[[gnu::always_inline]] inline Float4 netFlux(GridReader values, const Quad& q, int di, int dj, Float4 low,
                                             Float4 high) {
  const auto at = [&](int steps) { return values[q.moved(steps * di, steps * dj)]; };
  return kFlux(high, at(-1), at(0), at(1), at(2)) - kFlux(low, at(-2), at(-1), at(0), at(1));
}

}  // namespace

FluxAdvector::FluxAdvector(ThreadPool& pool, const Obstacles& obstacles)
    : pool_(&pool), obstacles_(&obstacles), flow_(obstacles.domain), scratch_(obstacles.domain) {}

void FluxAdvector::setFlow(const Grid<2>& u, const Grid<2>& v) {
  const auto set = [&](Grid<2>& flow, const Grid<2>& fluid, const Grid<2>& solid, const Grid<2>& open) {
    if (obstacles_->any()) {
      forEachQuad(*pool_, flow,
                  [out = flow.writer(), own = solid.reader(), faces = fluid.reader(),
                   fraction = open.reader()](const Quad& q) { out.set(q, lerp(own[q], faces[q], fraction[q])); });
    } else {
      forEachQuad(*pool_, flow, [out = flow.writer(), faces = fluid.reader()](const Quad& q) { out.set(q, faces[q]); });
    }
    // These ghosts leave the cells beyond an open side free of divergence too.
    EdgeRules edges = neutralEdges(obstacles_->domain);
    for (const Side side : kSides<2>) {
      const bool isAcross = isVertical(side) == (flow.site() == Site::xFace);
      if (isAcross && edges[side].kind == EdgeRule::Kind::mirror) edges[side].kind = EdgeRule::Kind::straight;
    }
    fillHalo(flow, edges);
  };
  set(flow_[kX], u, obstacles_->motion[kX], obstacles_->open[kX]);
  set(flow_[kY], v, obstacles_->motion[kY], obstacles_->open[kY]);
}

float FluxAdvector::fastestIn(const Velocity<2>& velocity) {
  setFlow(velocity[kX], velocity[kY]);
  return maxAbsOverQuads(*pool_, scratch_, [u = flow_[kX].reader(), v = flow_[kY].reader()](const Quad& q) {
    return max(abs(u[q]), abs(u[q.right()])) + max(abs(v[q]), abs(v[q.up()]));
  });
}

// A cut cell holds as much as a whole one, so the smallest sliver is stable.
void FluxAdvector::advance(const Grid<2>& carried, const Grid<2>& from, float inertia, float dt, Grid<2>& to) const {
  if (carried.site() != Site::centre) return advanceFaces(carried, from, inertia, dt, to);
  const float cellsPerSpeed = dt / obstacles_->domain.dx;
  const GridReader u = flow_[kX].reader();
  const GridReader v = flow_[kY].reader();
  forEachQuad(*pool_, to, [=, values = carried.reader(), old = from.reader(), out = to.writer()](const Quad& q) {
    const Float4 outflow = netFlux<limitedFlux>(values, q, 1, 0, u[q], u[q.right()]) +
                           netFlux<limitedFlux>(values, q, 0, 1, v[q], v[q.up()]);
    out.set(q, flushTiny(old[q] + (inertia * (values[q] - old[q]) - cellsPerSpeed * outflow)));
  });
}

// A face's control volume is half of each cell beside it. It holds as much as the face is open, but no less than a
// half.
void FluxAdvector::advanceFaces(const Grid<2>& carried, const Grid<2>& from, float inertia, float dt,
                                Grid<2>& to) const {
  const float cellsPerSpeed = dt / obstacles_->domain.dx;
  const bool isU = carried.site() == Site::xFace;
  const int behind = isU ? -1 : -carried.stride(kY);
  const GridReader open =
      obstacles_->any() ? (isU ? obstacles_->open[kX] : obstacles_->open[kY]).reader() : GridReader{nullptr};
  const GridReader u = flow_[kX].reader();
  const GridReader v = flow_[kY].reader();
  forEachQuad(*pool_, to, [=, values = carried.reader(), old = from.reader(), out = to.writer()](const Quad& q) {
    const auto twice = [&](GridReader flow, const Quad& at) { return flow[at] + GridReader{flow.origin + behind}[at]; };
    Float4 outflow = netFlux<quickFlux>(values, q, 1, 0, twice(u, q), twice(u, q.right())) +
                     netFlux<quickFlux>(values, q, 0, 1, twice(v, q), twice(v, q.up()));
    if (open.origin != nullptr) outflow /= max(open[q], splat(0.5F));
    out.set(q, flushTiny(old[q] + (inertia * (values[q] - old[q]) - 0.5F * cellsPerSpeed * outflow)));
  });
}

}  // namespace eddy
