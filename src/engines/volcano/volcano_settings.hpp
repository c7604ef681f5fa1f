#pragma once

#include "scene/schema.hpp"

namespace eddy {

// In kelvin.
constexpr float kAirTemperature = 290;
constexpr float kVentTemperature = 1450;

enum class AirModel : std::uint8_t { fluid, stochastic };

struct VolcanoSettings {
  int resolution;
  float dt;
  int seed;
  float cycle;
  float ventRadius;
  int particleLimit;
  int voxels;

  float gravity;
  float drag;
  float cooling;
  float freezing;
  float viscosity;
  bool sharesHeat;
  float friction;
  float grain;
  float repose;

  AirModel air;
  float wind;
  float windDirection;
  float turbulence;
  float buoyancy;
  float smokeLife;
  int airResolution;
  float confinement;
  float tolerance;
  int iterations;
};

const Table<VolcanoSettings>& volcanoTable();
EngineSchema volcanoSchema();

}  // namespace eddy
