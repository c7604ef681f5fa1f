#include "numerics/flux_advection.hpp"

#include "numerics/fields.hpp"
#include "numerics/halo.hpp"

namespace eddy {

namespace {

// The flux between the middle two of four samples in a line: a fourth-order mean, and a damping of the roughest waves.
Float4 quickFlux(Float4 flow, Float4 a, Float4 b, Float4 c, Float4 d) {
  return (flow * (9.0F * (b + c) - (a + d)) + abs(flow) * ((d - a) - 3.0F * (c - b))) * (1.0F / 16);
}

Float4 limitedFlux(Float4 flow, Float4 a, Float4 b, Float4 c, Float4 d) {
  return flow * ((flow > 0.0F ? b : c) + limitedRise(flow > 0.0F, a, b, c, d));
}

// Out of a control volume along one axis, given the flow through its two ends.
template <auto kFlux>
[[gnu::always_inline]] inline Float4 netFlux(GridReader values, const Quad& q, int axis, Float4 low, Float4 high) {
  const auto at = [&](int steps) { return values[q.next(axis, steps)]; };
  return kFlux(high, at(-1), at(0), at(1), at(2)) - kFlux(low, at(-2), at(-1), at(0), at(1));
}

}  // namespace

template <int D>
FluxAdvector<D>::FluxAdvector(Workspace<D>& work, const Obstacles<D>& obstacles, const Velocity<D>& velocity)
    : work_(&work), obstacles_(&obstacles), flow_(work.leaseVectors(/*isStaggered=*/true)) {
  for (int axis = 0; axis < D; ++axis) {
    assign(work.pool, flow_[axis],
           [hasSolids = obstacles.any(), fluid = velocity[axis].reader(), solid = obstacles.motion[axis].reader(),
            open = obstacles.open[axis].reader()](const Quad& q) {
             return hasSolids ? lerp(solid[q], fluid[q], open[q]) : fluid[q];
           });
    // These ghosts leave the cells beyond an open side free of divergence too.
    EdgeRules edges = neutralEdges(work.domain);
    if (!work.domain.isPeriodic(axis))
      edges[lowSide(axis)].kinds = edges[opposite(lowSide(axis))].kinds = EdgeRule::Kind::straight;
    fillHalo(work.pool, flow_[axis], edges);
  }
}

template <int D>
float FluxAdvector<D>::fastest() const {
  const Lease cells = work_->lease();
  return maxAbsOverQuads(work_->pool, cells, [u = flow_.readers()](const Quad& q) {
    return sumOverAxes<D>([&](int axis) { return max(abs(u[axis][q]), abs(u[axis][q.next(axis)])); });
  });
}

template <int D>
void FluxAdvector<D>::advance(const Grid<D>& carried, const Grid<D>& from, float inertia, float dt, Grid<D>& to) const {
  const auto u = flow_.readers();
  const GridReader values = carried.reader();
  const auto update = [&](float factor, const auto& outflow) {
    assign(work_->pool, to, [=, old = from.reader()](const Quad& q) {
      [[clang::always_inline]] return flushTiny(old[q] + (inertia * (values[q] - old[q]) - factor * outflow(q)));
    });
  };
  const float cellsPerSpeed = dt / work_->domain.dx;
  if (carried.site() == Site::centre) {
    // A cut cell holds as much as a whole one, so the smallest sliver is stable.
    return update(cellsPerSpeed, [=](const Quad& q) {
      return sumOverAxes<D>(
          [&](int axis) { return netFlux<limitedFlux>(values, q, axis, u[axis][q], u[axis][q.next(axis)]); });
    });
  }
  // A face's control volume is half of each cell beside it. It holds as much as the face is open, but no less than
  // half.
  const int own = axisOf(carried.site());
  update(0.5F * cellsPerSpeed,
         [=, hasSolids = obstacles_->any(), open = obstacles_->open[own].reader()](const Quad& q) {
           const Float4 outflow = sumOverAxes<D>([&](int axis) {
             const auto twiceMean = [&](const Quad& at) { return u[axis][at] + u[axis][at.previous(own)]; };
             return netFlux<quickFlux>(values, q, axis, twiceMean(q), twiceMean(q.next(axis)));
           });
           return hasSolids ? outflow / max(open[q], splat(0.5F)) : outflow;
         });
}

template <int D>
double FluxAdvector<D>::offsetDivergence(const Grid<D>& carried, float dt, Grid<D>& to) const {
  return sumOverQuads(work_->pool, to,
                      [cellsPerSpeed = dt / work_->domain.dx, u = flow_.readers(), values = carried.reader(),
                       clearance = obstacles_->clearance.reader(), out = to.writer()](const Quad& q) {
                        const Float4 outflow =
                            sumOverAxes<D>([&](int axis) { return u[axis][q.next(axis)] - u[axis][q]; });
                        const Float4 added = where(clearance[q] <= 3.0F, cellsPerSpeed * values[q] * outflow);
                        out.add(q, added);
                        return added;
                      });
}

// A face is in a gap if it and its neighbours in its own plane are all cut, and less than half open between them.
template <int D>
void brakeInGaps(ThreadPool& pool, const Obstacles<D>& obstacles, float dt, Velocity<D>& velocity) {
  for (int axis = 0; obstacles.any() && axis < D; ++axis) {
    forEachQuad(pool, velocity[axis],
                [axis, cellsPerSpeed = dt / obstacles.domain.dx, u = velocity[axis].writer(),
                 open = obstacles.open[axis].reader(), solid = obstacles.motion[axis].reader()](const Quad& q) {
                  const int across = (axis + 1) % D;
                  Int4 isInGap = q.inside & (open[q] > 0.0F);
                  Float4 sum{};
                  for (int row = 2 - D; row <= D - 2 && any(isInGap); ++row) {
                    const Quad middle = q.next((axis + 2) % D, row);
                    const Float4 low = open[middle.previous(across)];
                    const Float4 high = open[middle.next(across)];
                    isInGap &= max(low, high) < 1.0F;
                    sum += low + open[middle] + high;
                  }
                  isInGap &= sum < (D == 2 ? 1.5F : 4.5F);
                  if (!any(isInGap)) return;
                  const Float4 past = u[q] - solid[q];
                  store(u.origin + q.index, isInGap ? solid[q] + past / (1.0F + cellsPerSpeed * abs(past)) : u[q]);
                });
  }
}

template <int D>
void stillBeyondOpenSides(Velocity<D>& velocity, const Domain& domain) {
  for (const Side side : kSides<D>) {
    Grid<D>& across = velocity[axisOf(side)];
    const Index<D> out = stepTowards<D>(side);
    forEachOnSide(domain.size<D>(), side, [&](Index<D> cell) {
      const Index<D> face = faceOn(cell, side);
      if (domain.kindAt(side, cell) != SideKind::open || (across[face] > 0) != isLow(side)) return;
      for (Index<D> depth = out; std::abs(depth[axisOf(side)]) <= 2; depth = depth + out) {
        across[face + depth] = -0.6F * across[face];
        for (int turn = 1; turn < D; ++turn) {
          const int sideways = (axisOf(side) + turn) % D;
          for (const Index<D> corner : {cell, cell + along<D>(sideways, 1)}) velocity[sideways][corner + depth] = 0;
        }
      }
    });
  }
}

template class FluxAdvector<2>;
template class FluxAdvector<3>;

EDDY_IN_2D_AND_3D(brakeInGaps);
EDDY_IN_2D_AND_3D(stillBeyondOpenSides);

}  // namespace eddy
