#include "numerics/transfer.hpp"

#include <utility>

#include "numerics/fields.hpp"
#include "numerics/halo.hpp"
#include "numerics/near_solids.hpp"

namespace eddy {
namespace {

constexpr float kLeastWeight = 1e-4F;

// The four samples around one particle, as lanes: lower left, lower right, upper left, upper right.
struct Footprint {
  int index;
  Float4 weight;
  // From the particle to each sample, in cells.
  Vec4x2 offset;

  Footprint(Vec2 position, Vec2 siteOffset, int stride) {
    const Float4 local{position.x - siteOffset.x, position.y - siteOffset.y};
    const Float4 whole = floor(local);
    const Int4 cell = wholeToInt(whole);
    index = cell[1] * stride + cell[0];
    offset = {Float4{0, 1, 0, 1} - (local - whole)[0], Float4{0, 0, 1, 1} - (local - whole)[1]};
    weight = (1.0F - abs(offset.x)) * (1.0F - abs(offset.y));
  }

  void addTo(float* origin, int stride, Float4 amounts) const {
    float* lower = origin + index;
    lower[0] += amounts[0];
    lower[1] += amounts[1];
    lower[stride] += amounts[2];
    lower[stride + 1] += amounts[3];
  }
};

// What fell in the halo goes to where it belongs: across a periodic side, or back in from a wall if `reflects`.
void foldHalo(Grid& grid, const Domain& domain, bool reflects) {
  const auto fold = [&](float* line, int step, int cells, bool periodic) {
    if (periodic || reflects) {
      line[periodic ? (cells - 1) * step : 0] += line[-step];
      line[periodic ? 0 : (cells - 1) * step] += line[cells * step];
    }
    if (periodic) line[cells * step] = line[0];
  };
  for (int j = -1; j <= domain.ny; ++j) fold(grid.row(j), 1, domain.nx, domain.periodicX());
  for (int i = 0; i <= domain.nx; ++i) fold(&grid(i, 0), grid.stride(), domain.ny, domain.periodicY());
}

}  // namespace

Transfer::Transfer(ThreadPool& pool, const Obstacles& obstacles)
    : pool_(&pool),
      obstacles_(&obstacles),
      work_{{obstacles.domain.nx, obstacles.domain.ny}, {obstacles.domain.nx, obstacles.domain.ny}} {}

// A particle writes one row beyond its own, so every other band of two rows or more can run at once with each sample
// having one writer.
template <class Visit>
void Transfer::forEachInBands(const Particles& particles, const Visit& visit) const {
  const int ny = obstacles_->domain.ny;
  const int height = std::max(2, ny / ThreadPool::kMaxBlocks);
  const int bands = (ny + height - 1) / height;
  for (const int parity : {0, 1}) {
    parallelFor(*pool_, (bands + 1 - parity) / 2, 8 * particles.count() / bands, [=, &particles](int pair) {
      const int bottom = (2 * pair + parity) * height;
      for (int k = particles.firstInRow(bottom), end = particles.firstInRow(std::min(bottom + height, ny)); k < end;
           ++k)
        visit(k);
    });
  }
}

void Transfer::depositTotal(const Particles& particles, int column, Grid& total, int timesColumn) {
  clear(*pool_, total);
  const float* times = timesColumn == kOnes ? nullptr : particles[timesColumn];
  forEachInBands(particles, [=, x = particles[Particles::kX], y = particles[Particles::kY], values = particles[column],
                             origin = total.row(0), stride = total.stride()](int k) {
    const Footprint around({x[k], y[k]}, offsetOf(Site::centre), stride);
    around.addTo(origin, stride, around.weight * (values[k] * (times != nullptr ? times[k] : 1) / Particles::kPerCell));
  });
  foldHalo(total, obstacles_->domain, /*reflects=*/true);
}

void Transfer::depositMean(const Particles& particles, int column, int weightColumn, Grid& field) {
  Grid& sums = work_.u;
  Grid& weights = work_.v;
  for (Grid* grid : {&sums, &weights}) clear(*pool_, *grid);
  const bool isAffine = particles.isAffine() && column < Particles::kFirstExtra;
  const int gradient = isAffine ? particles.gradientOf(static_cast<Particles::Column>(column)) : 0;
  const float* masses = weightColumn == kOnes ? nullptr : particles[weightColumn];
  // Smoke must not reach past the corner where two solid cells touch.
  const bool avoidsSolids = obstacles_->any() && field.site() == Site::centre;
  forEachInBands(
      particles, [=, near = NearSolids(*obstacles_), x = particles[Particles::kX], y = particles[Particles::kY],
                  values = particles[column], slopeX = particles[gradient], slopeY = particles[gradient + 1],
                  sum = sums.row(0), weight = weights.row(0), stride = sums.stride(), offset = field.offset()](int k) {
        const Vec2 position{x[k], y[k]};
        const Footprint around(position, offset, stride);
        Float4 share = masses != nullptr ? masses[k] * around.weight : around.weight;
        if (avoidsSolids && near.isWithin(0, position))
          share = load(near.blendAt(Site::centre, position).weight.data());
        const Float4 value =
            isAffine ? values[k] + slopeX[k] * around.offset.x + slopeY[k] * around.offset.y : splat(values[k]);
        around.addTo(sum, stride, share * value);
        around.addTo(weight, stride, share);
      });
  for (Grid* grid : {&sums, &weights}) foldHalo(*grid, obstacles_->domain, /*reflects=*/false);
  forEachQuad(*pool_, field, [sum = sums.reader(), weight = weights.reader(), out = field.writer()](const Quad& q) {
    out.set(q, weight[q] > kLeastWeight ? flushTiny(sum[q] / weight[q]) : out[q]);
  });
}

void Transfer::updateVelocity(Particles& particles, const Velocity& now, const Velocity& before, float picShare,
                              const Grid* level) const {
  const bool isAffine = particles.isAffine();
  const bool hasSpray = level != nullptr;
  particles.forEachFour(*pool_, [=, &particles, surface = Sampler(hasSpray ? *level : now.u),
                                 u = std::array{Sampler(now.u), Sampler(before.u)},
                                 v = std::array{Sampler(now.v), Sampler(before.v)}](int first) {
    const Vec4x2 points = particles.positions(first);
    const Int4 follows = hasSpray ? surface.at(points) < kSprayLevel : kAllLanes;
    const auto update = [&](Particles::Column column, const std::array<Sampler, 2>& grid) {
      const Stencil stencil = grid[0].locate(points);
      const Corners around = grid[0].corners(stencil);
      const Float4 own = load(particles[column] + first);
      const Float4 detail = own - grid[1].corners(stencil).blend(stencil.fraction);
      store(particles[column] + first,
            follows ? flushTiny(around.blend(stencil.fraction) + (1 - picShare) * detail) : own);
      if (!isAffine) return;
      const Vec4x2 slope = around.slope(stencil.fraction);
      store(particles[particles.gradientOf(column)] + first, where(follows, slope.x));
      store(particles[particles.gradientOf(column) + 1] + first, where(follows, slope.y));
    };
    update(Particles::kU, u);
    update(Particles::kV, v);
  });
}

void Transfer::updateScalar(Particles& particles, int column, const Grid& now, const Grid& before) const {
  particles.forEachFour(*pool_, [&, near = NearSolids(*obstacles_), hasSolids = obstacles_->any()](int first) {
    const Vec4x2 points = particles.positions(first);
    Float4 present = Sampler(now).at(points);
    Float4 past = Sampler(before).at(points);
    for (int lane = 0; hasSolids && lane < kLanes; ++lane) {
      if (!near.isWithin(0, particles.position(first + lane))) continue;
      const Blend blend = near.blendAt(Site::centre, particles.position(first + lane));
      present[lane] = blend.of(now);
      past[lane] = blend.of(before);
    }
    const Float4 own = load(particles[column] + first);
    store(particles[column] + first, flushTiny(clamp(own + (present - past), min(own, present), max(own, present))));
  });
}

void Transfer::extendIntoSolids(Velocity& velocity) {
  if (!obstacles_->any()) return;
  const GridReader kind = obstacles_->kind.reader();
  const auto extend = [&](Grid& faces, const Grid& open, int di, int dj) {
    forEachQuad(*pool_, faces, [=, fraction = open.reader(), values = faces.writer()](const Quad& q) {
      const Int4 isVoxelWall = abs(kind[q] - kind[q.moved(-di, -dj)]) == Obstacles::kVoxel;
      values.set(q, (fraction[q] > kSliverFace) | isVoxelWall ? values[q] : splat(kUnknown));
    });
    extrapolate(faces, 2);
  };
  extend(velocity.u, obstacles_->open.u, 1, 0);
  extend(velocity.v, obstacles_->open.v, 0, 1);
}

void Transfer::remember(const Velocity& velocity, Velocity& before) {
  copy(*pool_, velocity.u, before.u);
  copy(*pool_, velocity.v, before.v);
  extendIntoSolids(before);
  for (Grid* faces : {&before.u, &before.v}) fillHalo(*faces, neutralEdges(obstacles_->domain));
}

void Transfer::extrapolate(Grid& field, int layers) {
  for (int layer = 1; layer <= layers; ++layer) {
    fillHalo(field, neutralEdges(obstacles_->domain));
    work_.u.moveTo(field.site());
    const float otherwise = layer < layers ? kUnknown : 0;
    forEachQuad(*pool_, field, [=, values = field.reader(), out = work_.u.writer()](const Quad& q) {
      const Int4 isUnknown = values[q] == kUnknown;
      if (!any(isUnknown)) return out.set(q, values[q]);
      const auto across = [&](int di, int dj) { return min(values[q.moved(di, dj)], values[q.moved(-di, -dj)]); };
      if (all(min(values[q], min(across(1, 0), across(0, 1))) == kUnknown)) return out.set(q, splat(otherwise));
      const auto known = [&](const Quad& at, Float4 value) { return where(values[at] != kUnknown, value); };
      const auto around = [&](const auto& term) {
        return (term(q.left()) + term(q.right())) + (term(q.down()) + term(q.up()));
      };
      const Float4 count = around([&](const Quad& at) { return known(at, splat(1)); });
      const Float4 sum = around([&](const Quad& at) { return known(at, values[at]); });
      out.set(q, isUnknown ? (count > 0.0F ? sum / count : splat(otherwise)) : values[q]);
    });
    std::swap(field, work_.u);
  }
}

}  // namespace eddy
