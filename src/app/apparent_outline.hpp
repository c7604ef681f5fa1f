// The editor's handles are flat, so it is told how a 3D item looks from the camera. The picture then stands for a 2D
// scene as high as the real one.
#pragma once

#include <vector>

#include "render/camera.hpp"

namespace eddy {

class ApparentOutlines {
 public:
  ApparentOutlines(const Scene& scene, const Viewport& viewport);

  // A polygon around the shape, whose edges are kept in `edges`.
  [[nodiscard]] Shape of(const Shape& shape, std::vector<LineSegment>& edges) const;
  // The move of a shape that looks like this shift.
  [[nodiscard]] Vec3 moveFor(const Shape& shape, Vec2 shift) const;

 private:
  [[nodiscard]] Vec2 inPicture(Vec3 place) const;

  Domain domain_;
  Camera camera_;
  Rect picture_;
};

}  // namespace eddy
