#pragma once

#include "engines/slice.hpp"
#include "render/viewport.hpp"

namespace eddy {

struct Ray {
  Vec3 origin;
  Vec3 direction;

  // Where it meets the plane across an axis that holds a point.
  [[nodiscard]] Vec3 onPlane(int axis, Vec3 point) const {
    const float slope = std::copysign(std::max(std::abs(direction[axis]), 1e-3F), direction[axis]);
    return origin + (point[axis] - origin[axis]) / slope * direction;
  }
};

// How a 3D scene's box lies on the canvas: in perspective, or face on to its slice. Places in the box are in cells.
class Camera {
 public:
  Camera(const Scene& scene, const CameraSettings& settings, const Viewport& viewport);

  [[nodiscard]] Vec2 toPage(Vec3 place) const;
  [[nodiscard]] Ray rayThrough(Vec2 point) const;
  // The axis that it most nearly looks along.
  [[nodiscard]] int facingAxis() const;
  // What lies under a point of the page: on the plane through `near` that best faces the eye.
  [[nodiscard]] Vec3 placeAt(Vec2 point, Vec3 near) const { return rayThrough(point).onPlane(facingAxis(), near); }
  [[nodiscard]] Vec3 placeOnSlice(Vec2 point) const { return rayThrough(point).onPlane(slice.axis, slice.inBox({})); }

  Slice<3> slice;
  Vec3 eye;
  // To the right, up and forward.
  Axes axes;
  // Half the view's width and height, at a distance of one.
  Vec2 lens;

 private:
  Viewport viewport_;
  bool isFlat_;
};

}  // namespace eddy
