#include "numerics/wetting.hpp"

#include <cmath>

#include "numerics/fields.hpp"
#include "numerics/halo.hpp"

namespace eddy {
namespace {

// How far the interface goes along a wall for each cell that it goes into it.
float leanOf(float angle) { return 1 / std::tan(angle); }

}  // namespace

void Wetting::followSolids() {
  if (!obstacles_->any()) return;
  if (distance_.empty()) distance_ = Grid<2>(work_->domain);
  assign(work_->pool, distance_,
         [hasVoxels = obstacles_->hasVoxels(), kind = obstacles_->kind.reader(),
          smooth = obstacles_->distance.reader()](const Quad& q) {
           if (!hasVoxels) return smooth[q];
           const Int4 isVoxel = kind[q] == kVoxel;
           Float4 nearest = splat(kDistanceBand);
           forEachInBlock<2>(q, -3, 3, [&](const Quad& at, Index<2> steps) {
             nearest = (kind[at] == kVoxel) != isVoxel ? min(nearest, splat(length(cornerOf(steps)) - 0.5F)) : nearest;
           });
           return min(smooth[q], isVoxel ? -nearest : nearest);
         });
  fillHalo(distance_, neutralEdges(work_->domain));
}

// From the line of fluid that lies `reach` further out. Where the liquid wets, it reaches further under a wall than
// along it, and so a ghost is as wet as the wettest point near it on that line; and else as dry as the driest.
Float4 Wetting::ghostsAt(const Grid<2>& fraction, Vec4x2 points, Vec4x2 outwards, Float4 reach, Float4 lean) const {
  const Domain& domain = work_->domain;
  const Sampler sampler(fraction);
  const Vec4x2 sideways{-outwards.y, outwards.x};
  const auto read = [&, confine = Confiner<2>(domain)](Float4 shift, Float4 otherwise) {
    Vec4x2 place = confine(points + reach * outwards + shift * sideways);
    for (int axis = 0; axis < 2; ++axis) {
      if (!domain.isPeriodic(axis))
        place[axis] = clamp(place[axis], 0.5F, static_cast<float>(fraction.cells()[axis]) - 0.5F);
    }
    const Stencil<2> stencil = sampler.locate(place);
    Corners<2> wet = sampler.corners(stencil);
    if (!obstacles_->any()) return wet.blend(stencil.fraction);
    Corners<2> open = Sampler(obstacles_->kind).corners(stencil);
    for (std::size_t corner = 0; corner < open.values.size(); ++corner) {
      open.values[corner] = where(open.values[corner] == 0.0F, splat(1));
      wet.values[corner] *= open.values[corner];
    }
    const Float4 share = open.blend(stencil.fraction);
    return share > 0.01F ? min(wet.blend(stencil.fraction) / share, splat(1)) : otherwise;
  };
  const Float4 ahead = read(Float4{}, splat(-1));
  if (!angle) {
    // On a floor no line is level, so there the shift fades away.
    const Float4 across = dot(outwards, splat(down));
    const Float4 along = dot(sideways, splat(down));
    return read(-reach * across * along / max(along * along, across * across / 16.0F + 1e-12F), ahead);
  }
  const Float4 left = read(reach * lean, ahead);
  const Float4 right = read(-reach * lean, ahead);
  return lean > 0.0F ? max(ahead, max(left, right)) : min(ahead, min(left, right));
}

void Wetting::fillSolids(Grid<2>& fraction) const {
  if (!obstacles_->any()) return;
  Lease filled = work_->lease();
  assign(work_->pool, filled,
         [&, f = fraction.reader(), kind = obstacles_->kind.reader(), owner = obstacles_->owner.reader(),
          d = distance_.reader()](const Quad& q) {
           const Int4 isGhost = q.inside & (kind[q] != 0.0F) & (d[q] > 0.5F - kDistanceBand);
           if (!any(isGhost)) return f[q];
           Float4 lean{};
           forEachLane(angle ? isGhost : Int4{}, [&](int lane) {
             const float number = owner[q][lane];
             lean[lane] = leanOf(number < 0 ? angle.value_or(0) : anglesOfSolids[static_cast<std::size_t>(number)]);
           });
           const Vec4x2 outwards =
               normalized(perAxis<2>([&](int axis) { return d[q.next(axis)] - d[q.previous(axis)]; }));
           // They are read as far out as the ghost is in, but no nearer than the first centre, and within a cell.
           const Float4 height = clamp(-d[q], 1.0F + d[q], splat(1));
           const Float4 ghosts = ghostsAt(fraction, q.position(fraction.offset()), outwards, height - d[q], lean);
           return (isGhost & (ghosts >= 0.0F)) ? ghosts : f[q];
         });
  fraction.swap(filled);
}

void Wetting::fillWalls(Grid<2>& fraction) const {
  const Domain& domain = work_->domain;
  const Float4 lean = splat(angle ? leanOf(*angle) : 0);
  // A mirror has done it already.
  if (angle && std::abs(lean[0]) < 1e-4F) return;
  for (const Side side : kSides<2>) {
    const Index<2> out = stepTowards<2>(side);
    const int axis = axisAlong(side);
    const int lines = fraction.cells()[axis];
    // A periodic wall goes on past its ends.
    const int beyond = domain.isPeriodic(axis) ? Grid<2>::kHalo : 0;
    Index<2> ghost = along<2>(axisOf(side), isLow(side) ? 0 : fraction.cells()[axisOf(side)] - 1);
    for (int depth = 1; depth <= Grid<2>::kHalo && !domain.isPeriodic(axisOf(side)); ++depth) {
      ghost = ghost + out;
      for (int first = -beyond; first < lines + beyond; first += kLanes) {
        const Vec4x2 points = splat(centreOf(ghost)) + along<2>(axis, toFloat(kLaneIndex + first));
        const Float4 ghosts =
            ghostsAt(fraction, points, splat(-1 * cornerOf(out)), splat(static_cast<float>(depth)), lean);
        forEachLane((kLaneIndex + first < lines + beyond) & (ghosts >= 0.0F), [&](int lane) {
          if (isWall(domain.sides[side].at(first + lane)))
            fraction[ghost + along<2>(axis, first + lane)] = ghosts[lane];
        });
      }
    }
  }
}

}  // namespace eddy
