#include "numerics/diffusion_links.hpp"

#include <algorithm>

namespace eddy {

std::optional<float> DiffusionLinks::heldNear(int i, int j) const {
  const int owner = solids_->any() ? static_cast<int>(solids_->owner(i, j)) : -1;
  return owner >= 0 && owner < std::ssize(held_) ? held_[owner] : std::nullopt;
}

float DiffusionLinks::capacity(int i, int j) const {
  if (site_ != Site::centre) return solids_->opening({i, j}, site_ == Site::xFace ? kLeft : kBottom);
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

DiffusionLink DiffusionLinks::towards(int i, int j, Side side) const {
  if (!solids_->any()) return {1};
  if (site_ == Site::centre) return betweenCentres(i, j, side);
  const auto [di, dj] = stepTowards<2>(side);
  const Grid<2>& motion = site_ == Site::xFace ? solids_->motion[kX] : solids_->motion[kY];
  const float own = capacity(i, j);
  const float other = capacity(i + di, j + dj);
  if (isVertical(side) == (site_ == Site::xFace)) {
    // Through a cell, where the mean gradient is the difference in flow over the volume.
    const float scale = own / solids_->volumeOf({i + std::min(di, 0), j + std::min(dj, 0)});
    return {scale * other, scale * (own - other),
            scale * ((1 - other) * motion(i + di, j + dj) - (1 - own) * motion(i, j))};
  }
  // Past a corner, unless the outline comes first.
  if (other > 0 && !solids_->coversCorner({i + std::max(di, 0), j + std::max(dj, 0)})) return {2 / (own + other)};
  const float reach = own < 1 ? (own - 1) / (2 - own - other) : 1 / (2 - other);
  const float wall = std::lerp(motion(i, j), motion(i + di, j + dj), std::max(reach, -1.0F));
  return {0, 2 / own, 2 / own * wall};
}

}  // namespace eddy
