// The settings that the grid engines share.
#pragma once

#include "numerics/advection.hpp"
#include "numerics/projection.hpp"
#include "scene/parameter.hpp"

namespace eddy {

struct FlowSettings {
  int resolution;
  float dt;
  int seed;
  float buoyancy;
  float decay;
  float drag;
  float confinement;
  bool colored;
  int particles;
  AdvectionScheme advection;
  Interpolation interpolation;
  bool selfAdvection;
  bool project;

  [[nodiscard]] AdvectionMethod method() const { return {advection, interpolation}; }
};

const Table<FlowSettings>& flowTable();
const Table<ProjectionSettings>& projectionTable();

}  // namespace eddy
