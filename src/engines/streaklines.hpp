#pragma once

#include <vector>

#include "numerics/obstacles.hpp"
#include "scene/scene.hpp"

namespace eddy {

// Threads of dye, let out from points along a scene's rakes. They are only drawn, and are no part of the state.
template <int D>
class Streaklines {
 public:
  // A scene with no rake gets one across its inflow, or else up its middle.
  Streaklines(const Scene& scene, int lines);

  [[nodiscard]] bool hasSameNozzles(const Streaklines& other) const;
  void advance(ThreadPool& pool, const Velocity<D>& velocity, const Obstacles<D>& obstacles, float dt);
  // Calls visit(place), in cells.
  template <class Visit>
  void forEachSpeck(const Visit& visit) const {
    for (const Thread& thread : threads_) {
      for (std::size_t k = 0; k < thread.places[kX].size(); ++k) {
        if (thread.places[kX][k] >= 0) visit(thread.at(k));
      }
    }
  }

 private:
  // A ring of specks, in cells. One that has left has a negative x.
  struct Thread {
    Vec<D> nozzle;
    std::array<std::vector<float>, D> places{};
    int newest = 0;

    [[nodiscard]] Vec<D> at(std::size_t k) const {
      return perAxis<D>([&](int axis) { return places[axis][k]; });
    }
  };

  std::vector<Thread> threads_;
  float spacing_;
};

}  // namespace eddy
