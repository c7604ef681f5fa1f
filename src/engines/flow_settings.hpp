// The settings that the grid engines share.
#pragma once

#include <algorithm>

#include "numerics/advection.hpp"
#include "numerics/projection.hpp"
#include "scene/parameter.hpp"

namespace eddy {

enum class SolidCells : std::uint8_t { cut, voxel };

// Of confinement times dt, the fraction by which the smallest eddies grow in a step. Advection can smear away no more.
constexpr float kMostConfinement = 0.3F;

enum class ParticlePath : std::uint8_t { automatic, midpoint, euler, heun };

struct FlowSettings {
  int resolution;
  float dt;
  int seed;
  float buoyancy;
  float decay;
  float drag;
  float viscosity;
  float confinement;
  SolidCells solids;
  bool colored;
  int particles;
  AdvectionScheme advection;
  Interpolation interpolation;
  bool cubicVelocity;
  Backtrace backtrace;
  ParticlePath particlePath;
  bool selfAdvection;
  bool project;

  // See `kMostConfinement`.
  [[nodiscard]] float confinementInUse() const {
    return selfAdvection ? std::min(confinement, kMostConfinement / dt) : 0;
  }
  [[nodiscard]] Backtrace particleRule() const {
    return std::array{Backtrace::midpoint, Backtrace::midpoint, Backtrace::euler,
                      Backtrace::heun}[static_cast<std::size_t>(particlePath)];
  }
  [[nodiscard]] bool usesParticles() const {
    return advection == AdvectionScheme::flip || advection == AdvectionScheme::apic;
  }
  // MacCormack stands in for a scheme that traces nothing.
  [[nodiscard]] AdvectionMethod method() const {
    return {advection < AdvectionScheme::flip ? advection : AdvectionScheme::macCormack, interpolation, backtrace};
  }
  [[nodiscard]] AdvectionMethod velocityMethod() const {
    return {method().scheme, cubicVelocity ? interpolation : Interpolation::linear, backtrace};
  }
};

struct HeatSettings {
  float diffusivity;
  float expansion;
  double ambient;
  float loss;
};

const Table<FlowSettings>& flowTable();
const Table<HeatSettings>& heatTable();
const Table<ProjectionSettings>& projectionTable();

// A switch for each of these stages. Those that solve for pressure have keys of their own.
void addSkips(Parameters& parameters, const Names& stages);

}  // namespace eddy
