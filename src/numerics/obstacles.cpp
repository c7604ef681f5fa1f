#include "numerics/obstacles.hpp"

#include <algorithm>

#include "numerics/fields.hpp"
#include "numerics/halo.hpp"

namespace eddy {
namespace {

// The velocity through a smaller gap would hang on the last digits of the pressure.
constexpr float kSmallestOpening = 0.002F;
constexpr float kFarAway = 1e6F;
// In cells. A film over one cell wide holds an unbroken chain of corners, at any angle. Along the grid a narrower one
// does, and leaves something of the thinnest body.
constexpr float kFilm = 1.2F;
constexpr float kFilmOnWalls = 0.9F;

// Of a triangle whose corners are at these signed distances. The outline cuts off the corner that is alone on its side.
Float4 areaOutside(Float4 a, Float4 b, Float4 c) {
  const Float4 high = max(a, max(b, c));
  const Float4 low = min(a, min(b, c));
  const Float4 middle = max(min(a, b), min(max(a, b), c));
  const auto cutOff = [&](Float4 tip) { return tip * tip / max(abs(tip - middle) * (high - low), splat(1e-20F)); };
  return middle > 0.0F ? 1.0F - cutOff(min(low, Float4{})) : cutOff(max(high, Float4{}));
}

// A face is a line in 2D. In 3D it is a square, taken as four triangles around its middle.
template <int D>
Float4 openFraction(GridReader corners, const Quad& q, int axis) {
  const int across = (axis + 1) % D;
  if constexpr (D == 2) return fractionOutside(corners[q], corners[q.next(across)]);
  const int up = (axis + 2) % D;
  const std::array ring{corners[q], corners[q.next(across)], corners[q.next(across).next(up)], corners[q.next(up)]};
  const Float4 middle = 0.25F * ((ring[0] + ring[2]) + (ring[1] + ring[3]));
  Float4 fraction{};
  for (int side = 0; side < 4; ++side) fraction += 0.25F * areaOutside(ring[side], ring[(side + 1) % 4], middle);
  return where(fraction >= kSmallestOpening, fraction);
}

}  // namespace

Float4 fractionOutside(Float4 a, Float4 b) {
  const Float4 high = max(a, b);
  const Float4 fraction = min(high / max(high - min(min(a, b), Float4{}), splat(1e-20F)), splat(1));
  return where(fraction >= kSmallestOpening, fraction);
}

template <int D>
void Obstacles<D>::begin() {
  if (kind.empty()) {
    for (Grid<D>* grid : {&kind, &distance, &clearance, &owner}) *grid = Grid<D>(domain);
    for (VectorField<D>* faces : {&open, &motion}) *faces = VectorField<D>(domain);
    cornerDistance_ = Grid<D>(domain, Site::corner);
  }
  kind.fill(0);
  for (Grid<D>& component : motion) component.fill(0);
  for (Grid<D>* grid : {&distance, &cornerDistance_}) grid->fill(kDistanceBand);
  for (Grid<D>* grid : {&owner, &freeAtCentres_, &freeAtCorners_}) grid->fill(-1);
  any_ = hasBarriers_ = true;
  hasVoxels_ = hasPebbles_ = false;
}

template <int D>
void Obstacles<D>::beginPebbles(ThreadPool& pool, bool hasOthers) {
  hasPebbles_ = true;
  hasBarriers_ = hasOthers;
  if (hasOthers && barrierClearance_.empty()) barrierClearance_ = Grid<D>(domain);
  if (hasOthers) findClearance(pool, barrierClearance_);
}

template <int D>
void Obstacles<D>::addVoxels(Index<D> first, int count) {
  std::fill_n(&kind[first], count, kVoxel);
  hasVoxels_ = true;
}

template <int D>
void Obstacles<D>::add(ThreadPool& pool, Bounds<D> bounds, const SignedDistance& distanceTo, bool asVoxels,
                       int number) {
  const auto keepNearer = [](GridWriter nearest, const Quad& q, Float4 d) {
    nearest.set(q, min(nearest[q], max(d, splat(-kDistanceBand))));
  };
  forEachQuadIn(pool, kind, bounds,
                [&, kinds = kind.writer(), owners = owner.writer(), nearest = distance.writer()](const Quad& q) {
                  const Float4 d = distanceTo(q.position(offsetOf<D>(Site::centre)));
                  kinds.set(q, max(kinds[q], where(d < 0.0F, splat(asVoxels ? kVoxel : kSmooth))));
                  owners.set(q, d < min(nearest[q], splat(2.5F)) ? splat(static_cast<float>(number)) : owners[q]);
                  if (!asVoxels) keepNearer(nearest, q, d);
                });
  hasVoxels_ |= asVoxels;
  if (asVoxels) return;
  forEachQuadIn(pool, cornerDistance_, bounds, [&, nearest = cornerDistance_.writer()](const Quad& q) {
    keepNearer(nearest, q, distanceTo(q.position(offsetOf<D>(Site::corner))));
  });
}

// In cells, to a side or a voxel. A voxel counts only in the cells around the sample's own.
template <int D>
Float4 Obstacles<D>::distanceToWalls(const Quad& q, Site site, int axes) const {
  const Vec4<D> place = q.position(offsetOf<D>(site));
  Float4 nearest = splat(kFarAway);
  for (int axis = 0; axis < axes; ++axis) {
    if (!domain.isPeriodic(axis))
      nearest = min(nearest, min(place[axis], static_cast<float>(domain.size<D>()[axis]) - place[axis]));
  }
  for (int cell = 0; hasVoxels_ && cell < (D == 2 ? 16 : 64); ++cell) {
    const Index<3> step{cell % 4 - 2, cell / 4 % 4 - 2, D == 2 ? 0 : cell / 16 - 2};
    const Vec<D> gap = perAxis<D>([&](int axis) {
      return std::max(std::abs(static_cast<float>(step[axis]) + 0.5F - offsetOf<D>(site)[axis]) - 0.5F, 0.0F);
    });
    nearest = kind.reader()[q.moved(step.x, step.y, step.z)] == kVoxel ? min(nearest, splat(length(gap))) : nearest;
  }
  return nearest;
}

// Two free bodies share the film between them. Any other solid keeps its outline, or a thin one would leak.
template <int D>
void Obstacles<D>::addFree(ThreadPool& pool, Bounds<D> bounds, const SignedDistance& distanceTo, int number, int axes) {
  if (freeAtCorners_.empty()) {
    freeAtCentres_ = Grid<D>(domain);
    freeAtCorners_ = Grid<D>(domain, Site::corner);
    for (Grid<D>* grid : {&freeAtCentres_, &freeAtCorners_}) grid->fill(-1);
  }
  const Float4 own = splat(static_cast<float>(number));
  const auto merge = [&, own](GridWriter nearest, GridWriter free, const Quad& q, Site site) {
    Float4 d = max(distanceTo(q.position(offsetOf<D>(site))), kFilmOnWalls - distanceToWalls(q, site, axes));
    const Float4 other = nearest[q];
    const Int4 shares = free[q] >= 0.0F;
    d = max(d, shares ? splat(-kDistanceBand) : kFilm - other);
    nearest.set(q, shares ? max(min(other, d), 0.5F * (kFilm - abs(other - d))) : min(other, d));
    free.set(q, d < other ? own : free[q]);
  };
  forEachQuadIn(pool, kind, bounds, [&, nearest = distance.writer(), free = freeAtCentres_.writer()](const Quad& q) {
    merge(nearest, free, q, Site::centre);
  });
  forEachQuadIn(pool, kind, bounds,
                [&, kinds = kind.writer(), owners = owner.writer(), nearest = distance.reader(),
                 free = freeAtCentres_.reader()](const Quad& q) {
                  const Int4 isVoxel = kinds[q] == kVoxel;
                  kinds.set(q, isVoxel ? kinds[q] : where(nearest[q] < 0.0F, splat(kSmooth)));
                  owners.set(q, (~isVoxel & (free[q] == own) & (nearest[q] < 2.5F)) ? own : owners[q]);
                });
  forEachQuadIn(pool, cornerDistance_, bounds,
                [&, nearest = cornerDistance_.writer(), free = freeAtCorners_.writer()](const Quad& q) {
                  merge(nearest, free, q, Site::corner);
                });
}

template <int D>
void Obstacles<D>::finish(ThreadPool& pool) {
  const EdgeRules edges = neutralEdges(domain);
  for (Grid<D>* grid : {&kind, &distance, &owner, &cornerDistance_}) fillHalo(pool, *grid, edges);
  for (int axis = 0; axis < D; ++axis) {
    assign(pool, open[axis], [=, corners = cornerDistance_.reader(), cells = kind.reader()](const Quad& q) {
      return where(max(cells[q], cells[q.previous(axis)]) != kVoxel, openFraction<D>(corners, q, axis));
    });
  }
  fillHalo(pool, open, edges);
  findClearance(pool, clearance);
  fillMotionHalo(pool);
}

// A solid that slides into a wall carries nothing through it.
template <int D>
void Obstacles<D>::fillMotionHalo(ThreadPool& pool) {
  fillHalo(pool, motion, edgesWith(domain, EdgeRule::Kind::constant, {SideKind::freeSlip, SideKind::noSlip}));
}

// Rosenfeld and Pfaltz's two sweeps. In a periodic domain, a second pair carries on from across its sides.
template <int D>
void Obstacles<D>::findClearance(ThreadPool& pool, Grid<D>& moves) const {
  moves.fill(kFarAway);

  const RowLayout layout(kind);
  const GridReader known = moves.reader();
  const auto leastOfThree = [=](const Quad& q) { return min(known[q], min(known[q.left()], known[q.right()])); };
  for (int sweep = 0; sweep < (domain.has(SideKind::periodic) ? 4 : 2); ++sweep) {
    const int step = sweep % 2 == 0 ? 1 : -1;
    for (int count = 0; count < layout.rows; ++count) {
      const int line = step > 0 ? count : layout.rows - 1 - count;
      float* row = moves.row(0) + layout.firstIn(line).index;
      layout.visit(line, [&, solid = kind.reader()](const Quad& q) {
        Float4 behind = leastOfThree(q.moved(0, -step));
        for (int dj = -1; D == 3 && dj <= 1; ++dj) behind = min(behind, leastOfThree(q.moved(0, dj, -step)));
        store(row + q.i, q.inside ? where(solid[q] == 0.0F, min(known[q], behind + 1.0F)) : known[q]);
      });
      int i = step > 0 ? 0 : layout.columns - 1;
      float last = row[i - step];
      for (int done = 0; done < layout.columns; ++done, i += step) row[i] = last = std::min(row[i], last + 1);
    }
    if (step < 0) fillHalo(pool, moves, neutralEdges(domain));
  }
}

template <int D>
void Obstacles<D>::impose(ThreadPool& pool, Velocity<D>& velocity) const {
  for (int axis = 0; any_ && axis < D; ++axis) {
    const GridReader fluid = velocity[axis].reader();
    if (velocity.isStaggered()) {
      assign(pool, velocity[axis], [=, fraction = open[axis].reader(), own = motion[axis].reader()](const Quad& q) {
        return fraction[q] == 0.0F ? own[q] : fluid[q];
      });
    } else {
      assign(pool, velocity[axis],
             [=, cells = kind.reader(), own = SiteReader(motion[axis], Site::centre)](const Quad& q) {
               return cells[q] != 0.0F ? own[q] : fluid[q];
             });
    }
  }
}

template <int D>
void Obstacles<D>::clearInside(ThreadPool& pool, Grid<D>& cells, bool sparesCutCells) const {
  if (!any_) return;
  assign(pool, cells, [=, this, values = cells.reader(), solid = kind.reader()](const Quad& q) {
    return where(sparesCutCells ? hasOpenFace(q) : solid[q] == 0.0F, values[q]);
  });
}

template <int D>
Float4 Obstacles<D>::ringOf(int axis, Index<D> face, int across) const {
  const Index<D> first = along<D>(across, 1);
  const Index<D> second = along<D>(3 - axis - across, 1);
  return Float4{cornerDistance_[face], cornerDistance_[face + first], cornerDistance_[face + first + second],
                cornerDistance_[face + second]};
}

template <int D>
bool Obstacles<D>::coversEdge(int axis, Index<D> face, Side side) const {
  const Index<D> corner = faceOn(face, side);
  return std::max(cornerDistance_[corner], cornerDistance_[corner + along<D>(3 - axis - axisOf(side), 1)]) <= 0;
}

template <int D>
HalfFace Obstacles<D>::halfOf(int axis, Index<D> face, Side side) const {
  const float fraction = open[axis][face];
  if (D == 2 || fraction == 1) return {1, fraction / 2};
  const auto [chord, area] = OpenPolygon(ringOf(axis, face, axisOf(side))).half(isLow(side));
  return {chord, std::max(area, kSmallestOpening / 2)};
}

template <int D>
Vec<D> Obstacles<D>::closedMiddle(int axis, Index<D> face) const {
  const float fraction = open[axis][face];
  const int across = (axis + 1) % D;
  if constexpr (D == 3) {
    const Vec2 middle = OpenPolygon(-ringOf(axis, face, across)).centroid();
    return cornerOf(face) + along<D>(across, middle.x) + along<D>((axis + 2) % D, middle.y);
  }
  const float toHigh = cornerDistance_[face + along<D>(across, 1)] < cornerDistance_[face] ? 0.5F : -0.5F;
  return cornerOf(face) + along<D>(across, 0.5F + (fraction < 1 ? toHigh * fraction : 0));
}

template <int D>
int Obstacles<D>::freeBodyAt(int axis, Index<D> face) const {
  Index<D> nearer = face;
  for (int corner = 1; corner < 1 << (D - 1); ++corner) {
    const Index<D> other = face + along<D>((axis + 1) % D, corner % 2) + along<D>((axis + 2) % D, corner / 2);
    if (cornerDistance_[other] < cornerDistance_[nearer]) nearer = other;
  }
  const bool isOnVoxel = kind[face] == kVoxel || kind[face - along<D>(axis, 1)] == kVoxel;
  return cornerDistance_[nearer] < 1 && !isOnVoxel ? static_cast<int>(freeAtCorners_[nearer]) : -1;
}

// In 3D it is Simpson's rule on three slices, across the axis along which the distance changes least.
template <int D>
float Obstacles<D>::volumeOf(Index<D> cell) const {
  if (!any_ || distance[cell] > 0.75F) return 1;
  const auto sumAcross = [&](int axis) {
    return opening(cell, lowSide(axis)) + opening(cell, opposite(lowSide(axis)));
  };
  const float least = maxOverAxes<D>(sumAcross) * kSmallestOpening / 4;
  if constexpr (D == 2)
    return std::max(
        openAreaOf(opening(cell, kLeft), opening(cell, kRight), opening(cell, kBottom), opening(cell, kTop)), least);
  const auto endsOf = [&](int axis) {
    return std::pair(ringOf(axis, cell, (axis + 1) % 3), ringOf(axis, cell + along<D>(axis, 1), (axis + 1) % 3));
  };
  const auto [low, high] = endsOf(std::ranges::min(
      {kX, kY, kZ}, {}, [&](int axis) { return sumOfLanes(abs(endsOf(axis).second - endsOf(axis).first)); }));
  const auto areaOf = [](Float4 ring) {
    const Float4 sides = fractionOutside(ring, __builtin_shufflevector(ring, ring, 1, 2, 3, 0));
    return openAreaOf(sides[3], sides[1], sides[0], sides[2]);
  };
  return std::max((areaOf(low) + 4 * areaOf(0.5F * (low + high)) + areaOf(high)) / 6, least);
}

template <int D>
void Obstacles<D>::computeVolumes(ThreadPool& pool, Grid<D>& volumes) const {
  assign(pool, volumes, [this](const Quad& q) {
    Float4 volume = where(kind.reader()[q] != kVoxel, splat(1));
    forEachLane(q.inside & (distance.reader()[q] <= 0.75F),
                [&](int lane) { volume[lane] *= volumeOf(q.sample<D>(lane)); });
    return volume;
  });
}

template class Obstacles<2>;
template class Obstacles<3>;

}  // namespace eddy
