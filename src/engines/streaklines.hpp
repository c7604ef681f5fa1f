#pragma once

#include <vector>

#include "engines/picture.hpp"
#include "numerics/obstacles.hpp"
#include "scene/scene.hpp"

namespace eddy {

// Threads of dye, let out from points along a scene's rakes. They are only drawn, and are no part of the state.
class Streaklines {
 public:
  // A scene with no rake gets one across its inflow, or else up its middle.
  Streaklines(const Scene& scene, int lines);

  [[nodiscard]] bool hasSameNozzles(const Streaklines& other) const;
  void advance(ThreadPool& pool, const Velocity<2>& velocity, const Obstacles<2>& obstacles, float dt);
  void draw(Picture& picture) const;

 private:
  // A ring of specks, in cells. One that has left has a negative x.
  struct Thread {
    Vec2 nozzle;
    std::vector<float> x;
    std::vector<float> y;
    int newest = 0;
  };

  std::vector<Thread> threads_;
  float spacing_;
};

}  // namespace eddy
