#include "numerics/near_solids.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace eddy {
namespace {

// Less than half of the thinnest solid.
constexpr float kLongestStep = 0.4F;
constexpr float kMostSteps = 1024;
// How far outside an outline a particle is put.
constexpr float kSkin = 0.05F;
// A path that gets this far has only been bent by an outline, not stopped.
constexpr float kGlancingFraction = 0.9F;
// No outline comes near a cell whose centre is this far from one.
constexpr float kClearOfOutlines = 1.5F;

}  // namespace

template <int D>
float Blend<D>::of(const Grid<D>& grid) const {
  float sum = 0;
  for (const auto& [sample, weight] : terms) sum += weight * grid[sample];
  return sum;
}

template <int D>
float Blend<D>::limit(float value, const Grid<D>& grid) const {
  float lowest = of(grid);
  float highest = lowest;
  for (const auto& [sample, weight] : terms) {
    if (weight == 0) continue;
    lowest = std::min(lowest, grid[sample]);
    highest = std::max(highest, grid[sample]);
  }
  return std::min(std::max(value, lowest), highest);
}

// A face counts for as much fluid as it holds, or the high speed in a sliver would spread and make energy. The face of
// a voxel is a true wall, and holds its velocity. A closed face under a smooth outline means nothing.
template <int D>
float NearSolids<D>::fluidWeight(Site site, Index<D> sample) const {
  const Obstacles<D>& solids = *obstacles_;
  if (!solids.any()) return 1;
  if (site == Site::centre) return solids.kind[sample] == 0 ? 1 : 0;
  const float behind = solids.kind[sample - along<D>(axisOf(site), 1)];
  return std::abs(solids.kind[sample] - behind) == kVoxel ? 1 : solids.open[axisOf(site)][sample];
}

template <int D>
Blend<D> NearSolids<D>::blendAt(Site site, Vec<D> point) const {
  constexpr unsigned kCorners = 1U << D;
  const Vec<D> local = confined(point) - offsetOf<D>(site);
  const Vec<D> t = perAxis<D>([&](int axis) { return local[axis] - std::floor(local[axis]); });
  Blend<D> blend{};
  std::array<float, kCorners> fluid{};
#pragma unroll
  for (unsigned corner = 0; corner < kCorners; ++corner) {
    const Index<D> isHigh = cornerStep<D>(static_cast<int>(corner));
    const auto alongAxis = [&](int axis) { return isHigh[axis] == 1 ? t[axis] : 1 - t[axis]; };
    blend.terms[corner] = {cellOf(local) + isHigh, foldAxes<D>(alongAxis, std::multiplies())};
    fluid[corner] = fluidWeight(site, blend.terms[corner].sample);
  }
  // Solids that touch at an edge hide what lies diagonally beyond them: a corner counts only if a neighbour that is
  // closer to the nearest corner does.
  const unsigned nearest = sumOverAxes<D>([&](int axis) { return t[axis] < 0.5F ? 0U : 1U << axis; });
  for (unsigned away = 3; away < kCorners; ++away) {
    const auto isOpenVia = [&](int axis) {
      return (away >> axis & 1U) != 0 && fluid[nearest ^ away ^ 1U << axis] != 0;
    };
    if (!std::has_single_bit(away) && !maxOverAxes<D>(isOpenVia)) fluid[nearest ^ away] = 0;
  }
  float total = 0;
  for (unsigned corner = 0; corner < kCorners; ++corner) total += fluid[corner] * blend.terms[corner].weight;
  // With none to use, the point is in a solid, whose samples hold its own values.
  if (total < 1e-6F) return blend;
  for (unsigned corner = 0; corner < kCorners; ++corner) blend.terms[corner].weight *= fluid[corner] / total;
  return blend;
}

template <int D>
Vec<D> NearSolids<D>::displacement(const Velocity<D>& velocity, Vec<D> point, float cellsPerSpeed, Backtrace rule,
                                   Barrier barrier) const {
  const auto stepAt = [&](Vec<D> place) {
    return cellsPerSpeed *
           perAxis<D>([&](int axis) { return blendAt(velocity[axis].site(), place).of(velocity[axis]); });
  };
  const Vec<D> straight = stepAt(point);
  return meanAlongPath(rule, straight,
                       [&](float fraction) { return stepAt(slide(point, fraction * straight, barrier)); });
}

// Momentum flows through cut cells whose centres are solid. Paths that stopped at one would all read the high speed in
// the gap before it, and make energy; so from a face they go right up to the outline, as a particle does.
template <int D>
Path<D> NearSolids<D>::follow(const Velocity<D>& velocity, Site site, Index<D> sample, float cellsPerSpeed,
                              Backtrace rule) const {
  const Barrier barrier = site == Site::centre ? Barrier::solidCells : Barrier::outlines;
  Vec<D> start = cornerOf(sample) + offsetOf<D>(site);
  if (site != Site::centre) {
    // A face of a solid cell starts from the open cell behind it.
    if (obstacles_->kind[sample] != 0) start[axisOf(site)] -= 1e-3F;
    start = pushOut(start).value_or(start);
  }
  const Vec<D> step = displacement(velocity, start, cellsPerSpeed, rule, barrier);
  const Vec<D> end = slide(start, step, barrier);
  const float wanted = kGlancingFraction * length(confined(start + step) - start);
  const bool isStopped = obstacles_->distance[cellOf(end)] < 1 && length(end - start) < wanted;
  return {end, isStopped ? length(end - start) / wanted : 1};
}

template <int D>
float NearSolids<D>::motionAt(Site site, Vec<D> point) const {
  return obstacles_->motion[axisOf(site)][cellOf(point - offsetOf<D>(site) + offsetOf<D>(Site::centre))];
}

// One axis at a time, so that no step slips between two cells that touch at a corner.
template <int D>
Vec<D> NearSolids<D>::avoidCells(Vec<D> from, Vec<D> step, float blockingKind) const {
  Vec<D> point = from;
  const auto tryAlong = [&](int axis) {
    const Vec<D> next = confined(point + along<D>(axis, step[axis]));
    if (obstacles_->kind[cellOf(next)] < blockingKind) point = next;
  };
  for (int axis = 0; axis < D; ++axis) tryAlong(axis);
  // Round an outer corner, a move that was blocked at first may be open now.
  for (int axis = 0; axis + 1 < D; ++axis) {
    if (point[axis] == from[axis]) tryAlong(axis);
  }
  return point;
}

template <int D>
Vec<D> NearSolids<D>::slide(Vec<D> from, Vec<D> displacement, Barrier barrier) const {
  const float reach = maxOverAxes<D>([&](int axis) { return std::abs(displacement[axis]); });
  if (!obstacles_->any() || !(reach > 0) || !isWithin(reach, from)) return confined(from + displacement);
  const float steps = std::ceil(reach / kLongestStep);
  const Vec<D> step = (1 / steps) * displacement;
  Vec<D> point = from;
  for (int left = static_cast<int>(std::min(steps, kMostSteps)); left > 0; --left) {
    if (barrier == Barrier::solidCells) {
      point = avoidCells(point, step, kSmooth);
    } else if (const auto outside = pushOut(avoidCells(point, step, kVoxel));
               outside && !obstacles_->isInVoxel(*outside)) {
      point = *outside;
    }
  }
  return point;
}

// Newton's method on the signed distance.
template <int D>
std::optional<Vec<D>> NearSolids<D>::pushOut(Vec<D> point) const {
  if (obstacles_->distance[cellOf(point)] > kClearOfOutlines) return point;
  const Sampler distance(obstacles_->distance);
  // The slope jumps on the lines between centres, where faces lie. Four points about one favour neither side.
  const Vec4<D> spread = perAxis<D>([](int axis) {
    return 0.01F * std::array{Float4{1, -1, 1, -1}, Float4{1, 1, -1, -1}, Float4{1, -1, -1, 1}}[axis];
  });
  for (int attempt = 0; attempt < 4; ++attempt) {
    const Stencil<D> stencil = distance.locate(splat(point) + spread);
    const Corners<D> around = distance.corners(stencil);
    const float depth = kSkin - sumOfLanes(around.blend(stencil.fraction)) / kLanes;
    if (depth < kSkin / 2) return point;
    const Vec4<D> slopes = around.slope(stencil.fraction);
    const Vec<D> slope = perAxis<D>([&](int axis) { return sumOfLanes(slopes[axis]) / kLanes; });
    // On the ridge inside a thin wall, either way could be out.
    if (length(slope) < 0.5F) break;
    point = confined(point + (depth / length(slope)) * slope);
  }
  return std::nullopt;
}

template <int D>
std::optional<Vec<D>> NearSolids<D>::escape(Vec<D> point) const {
  if (!obstacles_->any()) return point;
  if (!obstacles_->isInVoxel(point)) {
    const std::optional<Vec<D>> outside = pushOut(point);
    if (outside && !obstacles_->isInVoxel(*outside)) return outside;
  }
  constexpr std::array kWaysOut{kTop, kRight, kLeft, kBottom, kFront, kBack};
  for (int reach = 1; reach <= static_cast<int>(kDistanceBand); ++reach) {
    for (const Side side : std::span(kWaysOut).first(2 * D)) {
      const Vec<D> beside = confined(point + along<D>(axisOf(side), static_cast<float>(isLow(side) ? -reach : reach)));
      if (obstacles_->kind[cellOf(beside)] == 0 && obstacles_->distance[cellOf(beside)] > 0.75F) return beside;
    }
  }
  return std::nullopt;
}

template struct Blend<2>;
template struct Blend<3>;
template class NearSolids<2>;
template class NearSolids<3>;

}  // namespace eddy
