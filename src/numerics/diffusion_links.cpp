#include "numerics/diffusion_links.hpp"

#include <algorithm>

namespace eddy {

template <int D>
std::optional<float> DiffusionLinks<D>::heldNear(Index<D> at) const {
  const int owner = solids_->any() ? static_cast<int>(solids_->owner[at]) : -1;
  return owner >= 0 && owner < std::ssize(held_) ? held_[owner] : std::nullopt;
}

template <int D>
float DiffusionLinks<D>::capacity(Index<D> at) const {
  const bool isWet = isLiquid(at) || (site_ != Site::centre && isLiquid(at - along<D>(axisOf(site_), 1)));
  return isWet ? openPart(at) : 0;
}

template <int D>
float DiffusionLinks<D>::openPartOfCell(Index<D> at) const {
  const bool isOpen = std::ranges::any_of(kSides<D>, [&](Side side) { return solids_->opening(at, side) > 0; });
  return isOpen && !(solids_->isSolid(at) && heldNear(at)) ? 1 : 0;
}

template <int D>
DiffusionLink DiffusionLinks<D>::betweenCentres(Index<D> at, Side side) const {
  const Index<D> next = at + stepTowards<D>(side);
  const std::optional<float> held = heldNear(next);
  if (held && solids_->isSolid(next)) {
    const float here = solids_->distance[at];
    const bool isVoxel = solids_->kind[next] == kVoxel;
    const float gap = isVoxel ? 0.5F : std::clamp(here / (here - solids_->distance[next]), 0.01F, 1.0F);
    return {0, 1 / gap, *held / gap};
  }
  const float open = solids_->opening(at, side);
  return {open > 0 && (held || heldNear(at)) ? 1 : open};
}

// Momentum passes through a cell that is liquid, and past a corner whose four faces are all wet or that is on a wall.
template <int D>
bool DiffusionLinks<D>::crossesAir(Index<D> sample, Side side) const {
  const Index<D> step = stepTowards<D>(side);
  if (site_ == Site::centre) return !isLiquid(sample + step);
  if (site_ == faceOf(axisOf(side))) return !isLiquid(isLow(side) ? sample + step : sample);
  const Index<D> corner = faceOn(sample, side);
  const Domain& domain = solids_->domain;
  if (!domain.isPeriodic(axisOf(side)) && corner[axisOf(side)] % domain.size<D>()[axisOf(side)] == 0) return false;
  const Index<D> a = along<D>(axisOf(site_), 1);
  const Index<D> b = along<D>(axisOf(side), 1);
  return !(isLiquid(corner) && isLiquid(corner - a - b)) && !(isLiquid(corner - a) && isLiquid(corner - b));
}

template <int D>
[[gnu::flatten]] DiffusionLink DiffusionLinks<D>::towards(Index<D> at, Side side) const {
  const DiffusionLink link = solids_->any() ? besideSolids(at, side) : DiffusionLink{1};
  const bool endsOnSolid = link.weight == 0 && site_ != faceOf(axisOf(side));
  if (medium_.level != nullptr && !endsOnSolid && crossesAir(at, side)) return {};
  if (medium_.mixture == nullptr) return link;
  const Quad after = medium_.mixture->quadAt(at).next(axisOf(side), isLow(side) ? 0 : 1);
  const float scale = medium_.mixture->conductance(site_, axisOf(side), after)[0];
  return {scale * link.weight, scale * link.diagonal, scale * link.source, scale * link.ofOwn, scale * link.ofNext};
}

template <int D>
DiffusionLink DiffusionLinks<D>::besideSolids(Index<D> at, Side side) const {
  if (site_ == Site::centre) return betweenCentres(at, side);
  if (site_ != faceOf(axisOf(side))) return pastEdge(at, side);
  // Through a cell, where the mean gradient is the difference in flow over the volume.
  const Index<D> next = at + stepTowards<D>(side);
  const Grid<D>& motion = solids_->motion[axisOf(site_)];
  const float own = openPart(at);
  const float other = openPart(next);
  const float scale = own / solids_->volumeOf(isLow(side) ? next : at);
  return {scale * other, scale * (own - other), scale * ((1 - other) * motion[next] - (1 - own) * motion[at]),
          scale * (own - 1), scale * (1 - other)};
}

// The same rule in the plane of the face: the mean gradient between two samples is the difference in chord times
// velocity, over the area between them. In 2D every chord is one.
template <int D>
DiffusionLink DiffusionLinks<D>::pastEdge(Index<D> at, Side side) const {
  const int axis = axisOf(site_);
  const Index<D> next = at + stepTowards<D>(side);
  const Grid<D>& motion = solids_->motion[axis];
  const float own = openPart(at);
  const float other = openPart(next);
  const HalfFace near = solids_->halfOf(axis, at, side);
  if (other > 0 && !solids_->coversEdge(axis, at, side)) {
    const HalfFace far = solids_->halfOf(axis, next, opposite(side));
    const float scale = near.chord / (near.area + far.area);
    const float toWall = scale * (near.chord - far.chord);
    return {scale * far.chord, toWall, toWall * (motion[at] + motion[next]) / 2, toWall / 2, toWall / 2};
  }
  // The outline comes first.
  const float reach = std::max(own < 1 ? (own - 1) / (2 - own - other) : 1 / (2 - other), -1.0F);
  const float toWall = near.chord * near.chord / near.area;
  return {0, toWall, toWall * std::lerp(motion[at], motion[next], reach), toWall * (1 - reach), toWall * reach};
}

template class DiffusionLinks<2>;
template class DiffusionLinks<3>;

}  // namespace eddy
