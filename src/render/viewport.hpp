#pragma once

#include <algorithm>

#include "core/domain.hpp"
#include "core/geometry.hpp"
#include "engines/view_settings.hpp"

namespace eddy {

// In the page's own pixels, from its top left corner.
struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  [[nodiscard]] bool contains(Vec2 point) const {
    return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
  }
};

// Where a domain lies on the page.
struct Viewport {
  // All of the domain, or of its lower left copy if it is tiled; and what is seen.
  Rect whole;
  Rect visible;

  Viewport() = default;
  Viewport(const Domain& domain, const Rect& room, Fit fit, int tiles) {
    const float across = room.width / domain.width();
    const float up = room.height / domain.height();
    const float scale = fit == Fit::cover ? std::max(across, up) : std::min(across, up);
    whole = {room.x + (room.width - scale * domain.width()) / 2, room.y + (room.height - scale * domain.height()) / 2,
             scale * domain.width(), scale * domain.height()};
    visible = fit == Fit::cover ? room : whole;
    const float share = 1 / static_cast<float>(tiles);
    whole = {whole.x, whole.y + (1 - share) * whole.height, share * whole.width, share * whole.height};
  }

  // In the scene's units, with y up.
  [[nodiscard]] Vec2 toScene(Vec2 point, const Domain& domain) const {
    return (domain.height() / whole.height) * Vec2{point.x - whole.x, whole.y + whole.height - point.y};
  }
};

}  // namespace eddy
