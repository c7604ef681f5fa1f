#pragma once

#include <algorithm>
#include <cmath>

namespace eddy {

// How finely a costly picture is drawn while it moves. A GPU does not say how long its work takes, but a slow one holds
// up the next frame.
class Detail {
 public:
  // Of the pixels along a side.
  [[nodiscard]] float fraction() const { return isStill() ? 1 : moving_; }
  // Whether a coarse picture is on show, which will be drawn again once it has kept still.
  [[nodiscard]] bool isOwed() const { return isCoarse_; }
  [[nodiscard]] bool isDue() const { return isCoarse_ && isStill(); }

  // Call at each frame, with the time since the last.
  void advance(double seconds, bool isRunning) {
    // The browser may let a few frames queue up before it waits.
    if (framesSinceMoving_++ < 2) {
      const double factor = seconds > kSlowFrame ? std::sqrt(kSlowFrame / seconds) : (seconds < kQuickFrame ? 1.02 : 1);
      moving_ = std::clamp(moving_ * static_cast<float>(std::max(factor, 0.6)), kCoarsest, 1.0F);
    }
    stillSeconds_ = isRunning ? 0 : stillSeconds_ + std::min(seconds, kSlowFrame);
  }
  void noteMovement() {
    stillSeconds_ = 0;
    framesSinceMoving_ = 0;
  }
  void noteDrawn(float fraction) { isCoarse_ |= fraction < 1; }
  // Call before the panes of a frame are drawn.
  void beginFrame() { isCoarse_ = false; }

 private:
  static constexpr double kSlowFrame = 1.0 / 24;
  static constexpr double kQuickFrame = 1.0 / 45;
  static constexpr double kSecondsToRest = 0.25;
  static constexpr float kCoarsest = 0.2F;

  [[nodiscard]] bool isStill() const { return stillSeconds_ > kSecondsToRest; }

  float moving_ = 0.5F;
  double stillSeconds_ = 0;
  int framesSinceMoving_ = 0;
  bool isCoarse_ = false;
};

}  // namespace eddy
