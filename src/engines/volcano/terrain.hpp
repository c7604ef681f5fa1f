#pragma once

#include "core/thread_pool.hpp"
#include "numerics/interpolation.hpp"
#include "scene/scene.hpp"

namespace eddy {

// The mountain: bedrock, which never moves, under whatever lava has frozen on it. Points are in the scene's units.
class Terrain {
 public:
  Terrain(ThreadPool& pool, const Domain& domain, const Formula& bedrock);

  struct Ground {
    Float4 height;
    Vec4x2 slope;
  };
  // Beyond the edge it carries on level.
  [[nodiscard, gnu::always_inline]] Ground under(Vec4x2 points) const {
    const Sampler heights(height);
    const Stencil<2> stencil = heights.locate(confine_(cellsPerLength_ * points));
    const Corners<2> around = heights.corners(stencil);
    return {around.blend(stencil.fraction), cellsPerLength_ * around.slope(stencil.fraction)};
  }

  // Shares an amount among the four cells around a point.
  void spread(Grid<2>& grid, Vec2 point, float amount) const;
  void bury(Vec2 point, float volume, float temperature);
  // Lets steep deposits slide and fresh rock cool, and brings `height` up to date.
  void settle(float reposeDegrees, float cooledFraction);
  void reshape(std::span<const float> heights);

  Grid<2> height;
  Grid<2> deposit;
  // How far the surface is above the air's temperature.
  Grid<2> warmth;

 private:
  void addUp();

  ThreadPool* pool_;
  Domain domain_;
  Confiner<2> confine_;
  float cellsPerLength_;
  Grid<2> bedrock_;
  Grid<2> slumped_;
};

}  // namespace eddy
