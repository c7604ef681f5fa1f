#pragma once

#include <optional>

#include "ui/lab.hpp"

namespace eddy {

// A scene's keyframed curves, one at a time, with a playhead. Drag a point to move it, or off the plot to remove it;
// press anywhere else to add one.
class CurveEditor {
 public:
  explicit CurveEditor(Lab& lab) : lab_(&lab) {}

  void draw(const Scene& scene);

 private:
  struct Plot;

  void grab(const Curve& curve, const Plot& plot);
  void drag(const Curve& curve, const Plot& plot);

  Lab* lab_;
  std::size_t chosen_ = 0;
  // During a drag: the keyframes, the one that is held, and the top of the scale, which must not move meanwhile.
  std::vector<Keyframe> frames_;
  std::optional<std::size_t> held_;
  double top_ = 1;
};

}  // namespace eddy
