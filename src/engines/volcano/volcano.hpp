#pragma once

#include <memory>

#include "engines/engine.hpp"
#include "engines/volcano/air.hpp"
#include "engines/volcano/vent.hpp"

namespace eddy {

// Particles of lava and smoke leave a vent, and the lava that freezes builds the mountain. x and y lie along the
// ground, and z is up.
struct Volcano {
  Volcano(const ScenePtr& start, ThreadPool& threads);

  [[nodiscard]] Vec3 ventPosition() const {
    return {width / 2, width / 2, terrain.under(splat(Vec2{width / 2, width / 2})).height[0]};
  }

  ThreadPool& pool;
  ScenePtr scene;
  VolcanoSettings settings;
  float width;
  Vec3 wind;
  Clock clock;

  Terrain terrain;
  Swarm lava;
  Swarm smoke;
  Vent lavaVent;
  Vent smokeVent;
  // Null if the air is just wind and gusts.
  std::unique_ptr<Air> air;
  SolveReport lastSolve;
  // Counts of lava particles.
  std::int64_t frozen = 0;
  std::int64_t lost = 0;
  bool isWaiting = false;
};

// In volcano_step.cpp and volcano_picture.cpp.
Step stepOf(Volcano& volcano);
void drawPicture(const Volcano& volcano, const FieldSpec& shown, const ViewSettings& view, Picture& picture);

}  // namespace eddy
