#pragma once

#include <algorithm>

#include "core/domain.hpp"
#include "core/geometry.hpp"
#include "settings/view.hpp"

namespace eddy {

// In the canvas's own pixels, from its top left corner.
struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  [[nodiscard]] Vec2 centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] bool contains(Vec2 point) const {
    return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
  }
  [[nodiscard]] Rect within(const Rect& other) const {
    const float left = std::max(x, other.x);
    const float top = std::max(y, other.y);
    return {left, top, std::max(std::min(x + width, other.x + other.width) - left, 0.0F),
            std::max(std::min(y + height, other.y + other.height) - top, 0.0F)};
  }
};

// The part of a domain that is looked at. The centre is a fraction of the domain, with y up.
struct Framing {
  static constexpr float kMostMagnification = 1024;
  float magnification = 1;
  Vec2 centre{0.5F, 0.5F};
};

// Where a domain lies on the canvas.
class Viewport {
 public:
  // All of the domain, or of its lower left copy if it is tiled; and what is seen.
  Rect whole;
  Rect visible;

  Viewport() = default;
  // The domain is fitted to `room`. Magnified, it can spread over `stage`.
  Viewport(const Domain& domain, const Rect& room, const Rect& stage, const ViewSettings& view) : room_(room) {
    const float across = room.width / domain.width();
    const float up = room.height / domain.height();
    fitted_ =
        (view.fit == Fit::cover ? std::max(across, up) : std::min(across, up)) * Vec2{domain.width(), domain.height()};
    framing_ = inBounds({view.magnification, {view.centreX, view.centreY}});
    const Vec2 size = framing_.magnification * fitted_;
    whole = {room.centre().x - framing_.centre.x * size.x, room.centre().y - (1 - framing_.centre.y) * size.y, size.x,
             size.y};
    visible = whole.within(stage);
    const float fraction = 1 / static_cast<float>(view.tiles);
    whole = {whole.x, whole.y + (1 - fraction) * whole.height, fraction * whole.width, fraction * whole.height};
  }

  // In the scene's units, with y up.
  [[nodiscard]] Vec2 toScene(Vec2 point, const Domain& domain) const {
    return (domain.height() / whole.height) * Vec2{point.x - whole.x, whole.y + whole.height - point.y};
  }

  [[nodiscard]] Vec2 fromCells(Vec2 cells, const Domain& domain) const {
    return Vec2{whole.x, whole.y + whole.height} + cellSize(domain) * Vec2{cells.x, -cells.y};
  }
  [[nodiscard]] float cellSize(const Domain& domain) const { return whole.height / static_cast<float>(domain.ny); }

  // The framing, magnified by `factor`, that puts at `to` what is now at `from`.
  [[nodiscard]] Framing moved(Vec2 from, Vec2 to, float factor) const {
    const float magnification = std::clamp(framing_.magnification * factor, 1.0F, Framing::kMostMagnification);
    const Vec2 shift =
        (1 / framing_.magnification) * (from - room_.centre()) - (1 / magnification) * (to - room_.centre());
    return inBounds({magnification, framing_.centre + Vec2{shift.x / fitted_.x, -shift.y / fitted_.y}});
  }

 private:
  // No edge of the domain comes further in than it must.
  [[nodiscard]] Framing inBounds(const Framing& framing) const {
    const auto held = [&](float centre, float room, float fitted) {
      const float margin = std::min(room / (2 * framing.magnification * fitted), 0.5F);
      return std::clamp(centre, margin, 1 - margin);
    };
    return {framing.magnification,
            {held(framing.centre.x, room_.width, fitted_.x), held(framing.centre.y, room_.height, fitted_.y)}};
  }

  Rect room_;
  Vec2 fitted_{1, 1};
  Framing framing_;
};

}  // namespace eddy
