#include "numerics/diffusion_links.hpp"

#include <algorithm>

namespace eddy {

std::optional<float> DiffusionLinks::heldNear(int i, int j) const {
  const int owner = solids_->any() ? static_cast<int>(solids_->owner(i, j)) : -1;
  return owner >= 0 && owner < std::ssize(held_) ? held_[owner] : std::nullopt;
}

float DiffusionLinks::capacity(int i, int j) const {
  const bool isWet =
      isLiquid({i, j}) || (site_ != Site::centre && isLiquid(Index<2>{i, j} - along<2>(axisOf(site_), 1)));
  return isWet ? openPart(i, j) : 0;
}

float DiffusionLinks::openPartOfCell(int i, int j) const {
  const bool isOpen = std::ranges::any_of(kSides<2>, [&](Side side) { return solids_->opening({i, j}, side) > 0; });
  return isOpen && !(solids_->isSolid({i, j}) && heldNear(i, j)) ? 1 : 0;
}

DiffusionLink DiffusionLinks::betweenCentres(int i, int j, Side side) const {
  const auto [di, dj] = stepTowards<2>(side);
  const std::optional<float> held = heldNear(i + di, j + dj);
  if (held && solids_->isSolid({i + di, j + dj})) {
    const float here = solids_->distance(i, j);
    const bool isVoxel = solids_->kind(i + di, j + dj) == kVoxel;
    const float gap = isVoxel ? 0.5F : std::clamp(here / (here - solids_->distance(i + di, j + dj)), 0.01F, 1.0F);
    return {0, 1 / gap, *held / gap};
  }
  const float open = solids_->opening({i, j}, side);
  return {open > 0 && (held || heldNear(i, j)) ? 1 : open};
}

// Momentum passes through a cell that is liquid, and past a corner whose four faces are all wet or that is on a wall.
bool DiffusionLinks::crossesAir(Index<2> sample, Side side) const {
  const Index<2> step = stepTowards<2>(side);
  if (site_ == Site::centre) return !isLiquid(sample + step);
  if (site_ == faceOf(axisOf(side))) return !isLiquid(isLow(side) ? sample + step : sample);
  const Index<2> corner = isLow(side) ? sample : sample + step;
  const Domain& domain = solids_->domain;
  if (!domain.isPeriodic(axisOf(side)) && corner[axisOf(side)] % domain.size<2>()[axisOf(side)] == 0) return false;
  const auto [i, j] = corner;
  return !(isLiquid({i, j}) && isLiquid({i - 1, j - 1})) && !(isLiquid({i - 1, j}) && isLiquid({i, j - 1}));
}

[[gnu::flatten]] DiffusionLink DiffusionLinks::towards(int i, int j, Side side) const {
  const DiffusionLink link = solids_->any() ? besideSolids(i, j, side) : DiffusionLink{1};
  const bool endsOnSolid = link.weight == 0 && site_ != faceOf(axisOf(side));
  if (medium_.level != nullptr && !endsOnSolid && crossesAir({i, j}, side)) return {};
  if (medium_.mixture == nullptr) return link;
  const Quad after = medium_.mixture->quadAt({i, j}).next(axisOf(side), isLow(side) ? 0 : 1);
  const float scale = medium_.mixture->conductance(site_, axisOf(side), after)[0];
  return {scale * link.weight, scale * link.diagonal, scale * link.source, scale * link.ofOwn, scale * link.ofNext};
}

DiffusionLink DiffusionLinks::besideSolids(int i, int j, Side side) const {
  if (site_ == Site::centre) return betweenCentres(i, j, side);
  const auto [di, dj] = stepTowards<2>(side);
  const Grid<2>& motion = site_ == Site::xFace ? solids_->motion[kX] : solids_->motion[kY];
  const float own = openPart(i, j);
  const float other = openPart(i + di, j + dj);
  if (isVertical(side) == (site_ == Site::xFace)) {
    // Through a cell, where the mean gradient is the difference in flow over the volume.
    const float scale = own / solids_->volumeOf({i + std::min(di, 0), j + std::min(dj, 0)});
    return {scale * other, scale * (own - other),
            scale * ((1 - other) * motion(i + di, j + dj) - (1 - own) * motion(i, j)), scale * (own - 1),
            scale * (1 - other)};
  }
  // Past a corner, unless the outline comes first.
  if (other > 0 && !solids_->coversCorner({i + std::max(di, 0), j + std::max(dj, 0)})) return {2 / (own + other)};
  const float reach = std::max(own < 1 ? (own - 1) / (2 - own - other) : 1 / (2 - other), -1.0F);
  const float wall = std::lerp(motion(i, j), motion(i + di, j + dj), reach);
  return {0, 2 / own, 2 / own * wall, 2 / own * (1 - reach), 2 / own * reach};
}

}  // namespace eddy
