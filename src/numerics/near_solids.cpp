#include "numerics/near_solids.hpp"

#include <algorithm>
#include <cmath>

namespace eddy {
namespace {

// Less than half of the thinnest solid.
constexpr float kLongestStep = 0.4F;
constexpr float kMostSteps = 1024;
// How far outside an outline a particle is put.
constexpr float kSkin = 0.05F;
// A path that gets this far has only been bent by an outline, not stopped.
constexpr float kGlancingShare = 0.9F;
// No outline comes near a cell whose centre is this far from one.
constexpr float kClearOfOutlines = 1.5F;

}  // namespace

float Blend::of(const Grid<2>& grid) const {
  float sum = 0;
  for (std::size_t k = 0; k < weight.size(); ++k) sum += weight[k] * grid(i[k], j[k]);
  return sum;
}

float Blend::limit(float value, const Grid<2>& grid) const {
  float lowest = of(grid);
  float highest = lowest;
  for (std::size_t k = 0; k < weight.size(); ++k) {
    if (weight[k] == 0) continue;
    lowest = std::min(lowest, grid(i[k], j[k]));
    highest = std::max(highest, grid(i[k], j[k]));
  }
  return std::min(std::max(value, lowest), highest);
}

Vec2 NearSolids::confined(Vec2 point) const {
  const Vec4x2 inside = confine_({splat(point.x), splat(point.y)});
  return {inside.x[0], inside.y[0]};
}

// A face counts for as much fluid as it holds, or the high speed in a sliver would spread and make energy. The face of
// a voxel is a true wall, and holds its velocity. A closed face under a smooth outline means nothing.
float NearSolids::sayOf(Site site, int i, int j) const {
  const Obstacles& solids = *obstacles_;
  if (!solids.any()) return 1;
  if (site == Site::centre) return solids.kind(i, j) == 0 ? 1 : 0;
  const bool acrossX = site == Site::xFace;
  const float behind = acrossX ? solids.kind(i - 1, j) : solids.kind(i, j - 1);
  return std::abs(solids.kind(i, j) - behind) == Obstacles::kVoxel
             ? 1
             : (acrossX ? solids.open[kX] : solids.open[kY])(i, j);
}

Blend NearSolids::blendAt(Site site, Vec2 point) const {
  const Vec2 local = confined(point) - offsetOf<2>(site);
  const Vec2 whole{std::floor(local.x), std::floor(local.y)};
  const Vec2 t = local - whole;
  Blend blend{};
  std::array<float, 4> say{};
  for (int k = 0; k < 4; ++k) {
    blend.i[k] = static_cast<int>(whole.x) + k % 2;
    blend.j[k] = static_cast<int>(whole.y) + k / 2;
    blend.weight[k] = (k % 2 == 1 ? t.x : 1 - t.x) * (k / 2 == 1 ? t.y : 1 - t.y);
    say[k] = sayOf(site, blend.i[k], blend.j[k]);
  }
  // Two solids that touch at a corner hide what lies diagonally beyond them.
  const unsigned nearest = (t.x < 0.5F ? 0U : 1U) + (t.y < 0.5F ? 0U : 2U);
  if (say[nearest ^ 1U] == 0 && say[nearest ^ 2U] == 0) say[nearest ^ 3U] = 0;
  float total = 0;
  for (int k = 0; k < 4; ++k) total += say[k] * blend.weight[k];
  // With none to use, the point is in a solid, whose samples hold its own values.
  if (total < 1e-6F) return blend;
  for (int k = 0; k < 4; ++k) blend.weight[k] *= say[k] / total;
  return blend;
}

Vec2 NearSolids::flowAt(const Velocity<2>& velocity, Vec2 point) const {
  return {blendAt(velocity[kX].site(), point).of(velocity[kX]), blendAt(velocity[kY].site(), point).of(velocity[kY])};
}

Vec2 NearSolids::displacement(const Velocity<2>& velocity, Vec2 point, float cellsPerSpeed) const {
  return cellsPerSpeed * flowAt(velocity, walk(point, 0.5F * (cellsPerSpeed * flowAt(velocity, point))));
}

// Momentum flows through cut cells whose centres are solid. Paths that stopped at one would all read the high speed in
// the gap before it, and make energy; so from a face they go as a particle does.
Path NearSolids::follow(const Velocity<2>& velocity, Site site, int i, int j, float cellsPerSpeed,
                        bool midpoint) const {
  const bool slides = site != Site::centre;
  const Vec2 sample = startOf(site, i, j);
  const Vec2 start = slides ? pushOut(sample).value_or(sample) : sample;
  const auto stepWith = [&](Vec2 flowPlace) { return cellsPerSpeed * flowAt(velocity, flowPlace); };
  const auto go = [&](Vec2 step) { return slides ? slide(start, step) : walk(start, step); };
  const Vec2 step = stepWith(midpoint ? go(0.5F * stepWith(start)) : start);
  const Vec2 end = go(step);
  const float wanted = kGlancingShare * length(confined(start + step) - start);
  const bool isChecked = at(obstacles_->distance, end) < 1 && length(end - start) < wanted;
  return {end, isChecked ? length(end - start) / wanted : 1};
}

float NearSolids::motionAt(Site site, Vec2 point) const {
  return at(site == Site::xFace ? obstacles_->motion[kX] : obstacles_->motion[kY],
            point - offsetOf<2>(site) + Vec2{0.5F, 0.5F});
}

template <class Step>
Vec2 NearSolids::inSmallSteps(Vec2 from, Vec2 displacement, const Step& step) const {
  const float reach = std::max(std::abs(displacement.x), std::abs(displacement.y));
  if (!obstacles_->any() || !(reach > 0) || !isWithin(reach, from)) return confined(from + displacement);
  const float steps = std::ceil(reach / kLongestStep);
  Vec2 point = from;
  for (int left = static_cast<int>(std::min(steps, kMostSteps)); left > 0; --left)
    point = step(point, (1 / steps) * displacement);
  return point;
}

// One axis at a time, so that no step slips between two cells that touch at a corner.
Vec2 NearSolids::avoidCells(Vec2 from, Vec2 step, float blockingKind) const {
  const auto tryTo = [&](Vec2 point, Vec2 move) {
    const Vec2 next = confined(point + move);
    return at(obstacles_->kind, next) >= blockingKind ? point : next;
  };
  const Vec2 both = tryTo(tryTo(from, {step.x, 0}), {0, step.y});
  // Round an outer corner, the other order may get further.
  return both.x == from.x ? tryTo(both, {step.x, 0}) : both;
}

Vec2 NearSolids::walk(Vec2 from, Vec2 displacement) const {
  return inSmallSteps(from, displacement,
                      [&](Vec2 point, Vec2 step) { return avoidCells(point, step, Obstacles::kSmooth); });
}

Vec2 NearSolids::slide(Vec2 from, Vec2 displacement) const {
  return inSmallSteps(from, displacement, [&](Vec2 point, Vec2 step) {
    const std::optional<Vec2> outside = pushOut(avoidCells(point, step, Obstacles::kVoxel));
    return outside && at(obstacles_->kind, *outside) != Obstacles::kVoxel ? *outside : point;
  });
}

// Newton's method on the signed distance.
std::optional<Vec2> NearSolids::pushOut(Vec2 point) const {
  if (at(obstacles_->distance, point) > kClearOfOutlines) return point;
  const Sampler distance(obstacles_->distance);
  for (int attempt = 0; attempt < 4; ++attempt) {
    const Stencil<2> stencil = distance.locate({splat(point.x), splat(point.y)});
    const Corners<2> around = distance.corners(stencil);
    const float depth = kSkin - around.blend(stencil.fraction)[0];
    if (depth < kSkin / 2) return point;
    const Vec2 slope{around.slope(stencil.fraction).x[0], around.slope(stencil.fraction).y[0]};
    // On the ridge inside a thin wall, either way could be out.
    if (length(slope) < 0.5F) break;
    point = confined(point + (depth / length(slope)) * slope);
  }
  return std::nullopt;
}

std::optional<Vec2> NearSolids::escape(Vec2 point) const {
  if (!obstacles_->any()) return point;
  if (at(obstacles_->kind, point) != Obstacles::kVoxel) {
    const std::optional<Vec2> outside = pushOut(point);
    if (outside && at(obstacles_->kind, *outside) != Obstacles::kVoxel) return outside;
  }
  for (int reach = 1; reach <= static_cast<int>(Obstacles::kBand); ++reach) {
    for (const Vec2 direction : {Vec2{0, 1}, Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, -1}}) {
      const Vec2 beside = confined(point + static_cast<float>(reach) * direction);
      if (at(obstacles_->kind, beside) == 0 && at(obstacles_->distance, beside) > 0.75F) return beside;
    }
  }
  return std::nullopt;
}

// A sample's position, moved off a face into the open cell beside it.
Vec2 NearSolids::startOf(Site site, int i, int j) const {
  const Vec2 position = Vec2{static_cast<float>(i), static_cast<float>(j)} + offsetOf<2>(site);
  if (site == Site::centre || !obstacles_->isSolid(i, j)) return position;
  return position - (site == Site::xFace ? Vec2{1e-3F, 0} : Vec2{0, 1e-3F});
}

}  // namespace eddy
