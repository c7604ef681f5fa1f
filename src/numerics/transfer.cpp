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
void foldHalo(Grid<2>& grid, const Domain& domain, bool reflects) {
  const auto fold = [&](float* line, int step, int cells, bool periodic) {
    if (periodic || reflects) {
      line[periodic ? (cells - 1) * step : 0] += line[-step];
      line[periodic ? 0 : (cells - 1) * step] += line[cells * step];
    }
    if (periodic) line[cells * step] = line[0];
  };
  for (int j = -1; j <= domain.ny; ++j) fold(grid.row(j), 1, domain.nx, domain.isPeriodic(kX));
  for (int i = 0; i <= domain.nx; ++i) fold(&grid(i, 0), grid.stride(kY), domain.ny, domain.isPeriodic(kY));
}

}  // namespace

// A particle writes one row beyond its own, so every other band of two rows or more can run at once with each sample
// having one writer.
template <class Visit>
void Transfer::forEachInBands(const Particles& particles, const Visit& visit) const {
  const int ny = obstacles_->domain.ny;
  const int height = std::max(2, ny / ThreadPool::kMaxBlocks);
  const int bands = (ny + height - 1) / height;
  for (const int parity : {0, 1}) {
    parallelFor(work_->pool, (bands + 1 - parity) / 2, 8 * particles.count() / bands, [=, &particles](int pair) {
      const int bottom = (2 * pair + parity) * height;
      for (int k = particles.firstInRow(bottom), end = particles.firstInRow(std::min(bottom + height, ny)); k < end;
           ++k)
        visit(k);
    });
  }
}

void Transfer::depositTotal(const Particles& particles, int column, Grid<2>& total, int timesColumn) {
  clear(work_->pool, total);
  const float* times = timesColumn == kOnes ? nullptr : particles[timesColumn];
  forEachInBands(particles, [=, x = particles[Particles::kX], y = particles[Particles::kY], values = particles[column],
                             origin = total.row(0), stride = total.stride(kY)](int k) {
    const Footprint around({x[k], y[k]}, offsetOf<2>(Site::centre), stride);
    around.addTo(origin, stride, around.weight * (values[k] * (times != nullptr ? times[k] : 1) / Particles::kPerCell));
  });
  foldHalo(total, obstacles_->domain, /*reflects=*/true);
}

void Transfer::depositMean(const Particles& particles, int column, int weightColumn, Grid<2>& field) {
  Lease sums = work_->lease();
  Lease weights = work_->lease();
  for (Grid<2>* grid : {&sums, &weights}) clear(work_->pool, *grid);
  const bool isAffine = particles.isAffine() && column < Particles::kFirstExtra;
  const int gradient = isAffine ? particles.gradientOf(static_cast<Particles::Column>(column)) : 0;
  const float* masses = weightColumn == kOnes ? nullptr : particles[weightColumn];
  // Smoke must not reach past the corner where two solid cells touch.
  const bool avoidsSolids = obstacles_->any() && field.site() == Site::centre;
  forEachInBands(
      particles, [=, near = NearSolids<2>(*obstacles_), x = particles[Particles::kX], y = particles[Particles::kY],
                  values = particles[column], slopeX = particles[gradient], slopeY = particles[gradient + 1],
                  sum = sums.row(0), total = weights.row(0), stride = sums.stride(kY), offset = field.offset()](int k) {
        const Vec2 position{x[k], y[k]};
        const Footprint around(position, offset, stride);
        Float4 weight = masses != nullptr ? masses[k] * around.weight : around.weight;
        if (avoidsSolids && near.isWithin(0, position)) {
          const Blend<2> blend = near.blendAt(Site::centre, position);
          for (int corner = 0; corner < kLanes; ++corner) weight[corner] = blend.terms[corner].weight;
        }
        const Float4 value =
            isAffine ? values[k] + slopeX[k] * around.offset.x + slopeY[k] * around.offset.y : splat(values[k]);
        around.addTo(sum, stride, weight * value);
        around.addTo(total, stride, weight);
      });
  for (Grid<2>* grid : {&sums, &weights}) foldHalo(*grid, obstacles_->domain, /*reflects=*/false);
  forEachQuad(work_->pool, field,
              [sum = sums.reader(), weight = weights.reader(), out = field.writer()](const Quad& q) {
                out.set(q, weight[q] > kLeastWeight ? flushTiny(sum[q] / weight[q]) : out[q]);
              });
}

void Transfer::updateVelocity(Particles& particles, const Velocity<2>& now, const Velocity<2>& before, float picWeight,
                              const Grid<2>* level) const {
  const bool isAffine = particles.isAffine();
  const bool hasSpray = level != nullptr;
  particles.forEachFour(work_->pool, [=, &particles, surface = Sampler(hasSpray ? *level : now[kX]),
                                      u = std::array{Sampler(now[kX]), Sampler(before[kX])},
                                      v = std::array{Sampler(now[kY]), Sampler(before[kY])}](int first) {
    const Vec4x2 points = particles.positions(first);
    const Int4 follows = hasSpray ? surface.at(points) < kSprayLevel : kAllLanes;
    const auto update = [&](Particles::Column column, const std::array<Sampler<2>, 2>& grid) {
      const Stencil<2> stencil = grid[0].locate(points);
      const Corners<2> around = grid[0].corners(stencil);
      const Float4 own = load(particles[column] + first);
      const Float4 detail = own - grid[1].corners(stencil).blend(stencil.fraction);
      store(particles[column] + first,
            follows ? flushTiny(around.blend(stencil.fraction) + (1 - picWeight) * detail) : own);
      if (!isAffine) return;
      const Vec4x2 slope = around.slope(stencil.fraction);
      store(particles[particles.gradientOf(column)] + first, where(follows, slope.x));
      store(particles[particles.gradientOf(column) + 1] + first, where(follows, slope.y));
    };
    update(Particles::kU, u);
    update(Particles::kV, v);
  });
}

void Transfer::updateScalar(Particles& particles, int column, const Grid<2>& now, const Grid<2>& before,
                            bool diffuses) const {
  particles.forEachFour(work_->pool, [&, near = NearSolids<2>(*obstacles_), hasSolids = obstacles_->any()](int first) {
    const Vec4x2 points = particles.positions(first);
    Float4 present = Sampler(now).at(points);
    Float4 past = Sampler(before).at(points);
    for (int lane = 0; hasSolids && lane < kLanes; ++lane) {
      if (!near.isWithin(0, particles.position(first + lane))) continue;
      const Blend<2> blend = near.blendAt(Site::centre, particles.position(first + lane));
      present[lane] = blend.of(now);
      // One that a solid has just overrun has no fluid around it to go by.
      past[lane] = obstacles_->isSolid(cellOf(particles.position(first + lane))) ? present[lane] : blend.of(before);
    }
    const Float4 own = load(particles[column] + first);
    const Float4 changed = own + (present - past);
    store(particles[column] + first,
          flushTiny(diffuses ? changed : clamp(changed, min(own, present), max(own, present))));
  });
}

}  // namespace eddy
