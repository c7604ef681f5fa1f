#include "numerics/obstacles.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "numerics/distance.hpp"
#include "numerics/halo.hpp"
#include "numerics/interpolation.hpp"

namespace eddy {
namespace {

// The velocity through a smaller gap would hang on the last digits of the pressure.
constexpr float kSmallestOpening = 0.002F;
constexpr float kFarAway = 1e6F;

// Of a face whose two ends are at these signed distances.
Float4 fractionOutside(Float4 a, Float4 b) {
  const Float4 high = max(a, b);
  const Float4 fraction = min(high / max(high - min(min(a, b), Float4{}), splat(1e-20F)), splat(1));
  return where(fraction >= kSmallestOpening, fraction);
}

}  // namespace

void Obstacles::begin() {
  if (kind.empty()) {
    kind = distance = clearance = owner = Grid<2>(domain);
    open = motion = Velocity<2>(domain);
    cornerDistance_ = Grid<2>(domain, Site::corner);
  }
  for (Grid<2>* grid : {&kind, &motion[kX], &motion[kY]}) grid->fill(0);
  for (Grid<2>* grid : {&distance, &cornerDistance_}) grid->fill(kBand);
  owner.fill(-1);
  shapes_ = 0;
  any_ = true;
}

void Obstacles::addShape(ThreadPool& pool, const Shape& shape, RigidMotion rigid, bool asVoxels) {
  forEachPeriodicCopy(domain, shape, [&](const Shape& copy) { addCopy(pool, copy, rigid, asVoxels); });
  ++shapes_;
}

void Obstacles::addCopy(ThreadPool& pool, const Shape& shape, RigidMotion rigid, bool asVoxels) {
  const float dx = domain.dx;
  // Calls change(old value, distance in cells, position) for each sample near the shape.
  const auto update = [&](Grid<2>& grid, const auto& change) {
    forEachQuadIn(pool, grid, boundsInCells(shape, dx, kBand),
                  [&, values = grid.writer(), offset = grid.offset()](const Quad& q) {
                    const Vec4x2 points = dx * q.position(offset);
                    values.set(q, change(values[q], signedDistance(shape, points) / dx, points));
                  });
  };
  const float mark = asVoxels ? kVoxel : kSmooth;
  update(kind, [=](Float4 old, Float4 d, Vec4x2) { return max(old, where(d < 0.0F, splat(mark))); });
  forEachQuadIn(pool, owner, boundsInCells(shape, dx, kBand), [&, values = owner.writer()](const Quad& q) {
    const Float4 d = signedDistance(shape, dx * q.position(owner.offset())) / dx;
    values.set(q, d < min(distance.reader()[q], splat(2.5F)) ? splat(static_cast<float>(shapes_)) : values[q]);
  });
  const auto nearer = [](Float4 old, Float4 d, Vec4x2) { return min(old, max(d, splat(-kBand))); };
  if (!asVoxels) {
    update(distance, nearer);
    update(cornerDistance_, nearer);
  }
  if (rigid.spin == 0 && length(rigid.velocity) == 0) return;
  // From the middle of a face to the middle of its closed part. `half` reaches to the face's end.
  const auto toClosedPart = [&](Vec4x2 at, Vec2 half) {
    const Float4 ahead = signedDistance(shape, {at.x + half.x, at.y + half.y});
    const Float4 behind = signedDistance(shape, {at.x - half.x, at.y - half.y});
    const Float4 fraction = fractionOutside(ahead, behind);
    return asVoxels ? Float4{} : where(fraction < 1.0F, (ahead < behind ? splat(dx / 2) : splat(-dx / 2)) * fraction);
  };
  update(motion[kX], [&](Float4 old, Float4 d, Vec4x2 at) {
    return d < 1.0F ? rigid.velocity.x - rigid.spin * (at.y + toClosedPart(at, {0, dx / 2}) - shape.centre.y) : old;
  });
  update(motion[kY], [&](Float4 old, Float4 d, Vec4x2 at) {
    return d < 1.0F ? rigid.velocity.y + rigid.spin * (at.x + toClosedPart(at, {dx / 2, 0}) - shape.centre.x) : old;
  });
}

void Obstacles::addCells(int j, int first, int count) { std::fill_n(&kind(first, j), count, kVoxel); }

void Obstacles::finish(ThreadPool& pool) {
  const EdgeRules edges = neutralEdges(domain);
  fillHalo(kind, edges);
  fillHalo(distance, edges);
  fillHalo(owner, edges);
  fillHalo(cornerDistance_, edges);
  findOpenFractions(pool);
  findClearance();
  for (Grid<2>* grid : {&open[kX], &open[kY], &clearance}) fillHalo(*grid, edges);
  // A solid that slides into a wall carries nothing through it.
  EdgeRules closed = edges;
  for (const Side side : kSides<2>) {
    if (domain.isWall(side)) closed[side].kind = EdgeRule::Kind::constant;
  }
  fillHalo(motion[kX], closed);
  fillHalo(motion[kY], closed);
}

void Obstacles::findOpenFractions(ThreadPool& pool) {
  const GridReader corners = cornerDistance_.reader();
  const GridReader cells = kind.reader();
  forEachQuad(pool, open[kX], [=, out = open[kX].writer()](const Quad& q) {
    out.set(q, where(max(cells[q], cells[q.left()]) != kVoxel, fractionOutside(corners[q], corners[q.up()])));
  });
  forEachQuad(pool, open[kY], [=, out = open[kY].writer()](const Quad& q) {
    out.set(q, where(max(cells[q], cells[q.down()]) != kVoxel, fractionOutside(corners[q], corners[q.right()])));
  });
}

// Rosenfeld and Pfaltz's two sweeps. Whatever lies across a periodic side counts as solid, which errs on the safe side.
void Obstacles::findClearance() {
  const int nx = domain.nx;
  const int ny = domain.ny;
  clearance.fill(kFarAway);
  for (int j = 0; domain.isPeriodic(kX) && j < ny; ++j) clearance(-1, j) = clearance(nx, j) = 0;
  for (int i = 0; domain.isPeriodic(kY) && i < nx; ++i) clearance(i, -1) = clearance(i, ny) = 0;
  for (const int step : {1, -1}) {
    for (int count = 0, j = step > 0 ? 0 : ny - 1; count < ny; ++count, j += step) {
      float* row = clearance.row(j);
      const float* behind = clearance.row(j - step);
      const float* solid = kind.row(j);
      for (int done = 0, i = step > 0 ? 0 : nx - 1; done < nx; ++done, i += step) {
        const float fromBehind = std::min({behind[i - 1], behind[i], behind[i + 1]});
        row[i] = solid[i] != 0 ? 0 : std::min(row[i], std::min(fromBehind, row[i - step]) + 1);
      }
    }
  }
}

void Obstacles::impose(ThreadPool& pool, Velocity<2>& velocity) const {
  if (!any_) return;
  for (const auto& [grid, faces, moving] :
       {std::tuple{&velocity[kX], &open[kX], &motion[kX]}, std::tuple{&velocity[kY], &open[kY], &motion[kY]}}) {
    const GridWriter values = grid->writer();
    if (grid->site() == Site::centre) {
      forEachQuad(pool, *grid, [=, cells = kind.reader(), own = SiteReader(*moving, Site::centre)](const Quad& q) {
        values.set(q, cells[q] != 0.0F ? own[q] : values[q]);
      });
    } else {
      forEachQuad(pool, *grid, [=, fraction = faces->reader(), own = moving->reader()](const Quad& q) {
        values.set(q, fraction[q] == 0.0F ? own[q] : values[q]);
      });
    }
  }
}

void Obstacles::clearInside(ThreadPool& pool, Grid<2>& cells) const {
  if (!any_) return;
  forEachQuad(pool, cells, [values = cells.writer(), solid = kind.reader()](const Quad& q) {
    values.set(q, where(solid[q] == 0.0F, values[q]));
  });
}

void Obstacles::clearShutCells(ThreadPool& pool, Grid<2>& cells) const {
  if (!any_) return;
  forEachQuad(pool, cells, [values = cells.writer(), u = open[kX].reader(), v = open[kY].reader()](const Quad& q) {
    values.set(q, where((u[q] + u[q.right()]) + (v[q] + v[q.up()]) > 0.0F, values[q]));
  });
}

// A straight cut leaves a triangle, or takes one away.
float Obstacles::volumeOf(int i, int j) const {
  if (!any_ || distance(i, j) > 0.75F) return 1;
  const float left = open[kX](i, j);
  const float right = open[kX](i + 1, j);
  const float bottom = open[kY](i, j);
  const float top = open[kY](i, j + 1);
  const Vec2 sums{left + right, bottom + top};
  const float cut = sums.x + sums.y <= 2 ? sums.x * sums.y / 2 : 1 - (2 - sums.x) * (2 - sums.y) / 2;
  return std::max({cut, std::min(left, right), std::min(bottom, top), std::max(sums.x, sums.y) * kSmallestOpening / 4});
}

}  // namespace eddy
