// "A Simple Fluid Solver Based on the FFT" (Stam 2001). On a periodic domain, viscosity and pressure act on each
// Fourier mode alone, so both are exact and need no iteration.
#include "engines/spectral/spectral_engine.hpp"

#include <utility>

#include "engines/drawing.hpp"
#include "engines/flow_fields.hpp"
#include "engines/spectral/fourier.hpp"
#include "engines/spectral/modes.hpp"
#include "settings/page.hpp"
#include "settings/tool.hpp"

namespace eddy::spectral {
namespace {

struct Periodic : Flow {
  Periodic(const ScenePtr& start, ThreadPool& threads);

  FourierTransform fourier;
  Modes modes;
  // The spectrum before the last projection. The pressure is found from it only when it is asked for.
  Velocity<2> unprojected;
  Grid<2> lastPressure;
  bool isPressureStale = false;
};

void findSpectrum(Periodic& flow, Velocity<2>& spectrum) {
  flow.fourier.forward(flow.fluid.velocity, spectrum);
  flow.modes.wrap(spectrum);
}

void addForces(Periodic& flow) { applyForces(flow, flow.dt); }

// One visit to Fourier space serves both.
void diffuseAndProject(Periodic& flow) {
  findSpectrum(flow, flow.unprojected);
  flow.modes.diffuseAndProject(flow.unprojected, flow.settings.project, flow.fluid.velocity);
  flow.fourier.inverse(flow.fluid.velocity, flow.fluid.velocity);
  flow.isPressureStale = true;
}

const Stages<Periodic> kStep{
    {"sources", applySources},
    {"forces", addForces, kVelocity},
    {"advect", advectOnGrid},
    {"project", diffuseAndProject, kVelocity},
};

Grid<2>& pressureOf(Periodic& flow) {
  if (std::exchange(flow.isPressureStale, false)) {
    Lease complex = flow.work.leaseVectors(/*isStaggered=*/false);
    flow.modes.pressure(flow.unprojected, flow.dt, complex);
    flow.fourier.inverse(complex, complex);
    flow.lastPressure.swap(complex[kX]);
    if (!flow.settings.project) flow.lastPressure.fill(0);
  }
  return flow.lastPressure;
}

void findDivergence(Periodic& flow, Grid<2>& divergence) {
  Lease spectrum = flow.work.leaseVectors(/*isStaggered=*/false);
  Lease complex = flow.work.leaseVectors(/*isStaggered=*/false);
  findSpectrum(flow, spectrum);
  flow.modes.divergence(spectrum, flow.dt, complex);
  flow.fourier.inverse(complex, complex);
  divergence.swap(complex[kX]);
}

void applyScene(Periodic& flow, const ScenePtr& scene) {
  // The last step's pressure needs the last step's settings, whether or not it has been read.
  pressureOf(flow);
  adoptScene(flow, scene);
  flow.modes.setDamping(flow.settings.viscosity, flow.dt);
}

Step stepOf(Periodic& flow) { return stepWith(flow, bindStages(kStep, flow, *flow.scene)); }

State stateOf(Periodic& flow) {
  State state = listState(flow, [] {});
  const auto readSpectrum = [&flow] {
    Lease spectrum = flow.work.leaseVectors(/*isStaggered=*/false);
    findSpectrum(flow, spectrum);
    return flow.modes.energyByRing(spectrum);
  };
  state.addReadOnly("spectrum", readSpectrum, "The spectrum follows from u and v; set those instead.");
  return state;
}

Periodic::Periodic(const ScenePtr& start, ThreadPool& threads)
    : Flow(start, threads, start->domain, /*isStaggered=*/false),
      fourier(pool, fluid.domain.nx, fluid.domain.ny),
      modes(pool, fluid.domain),
      unprojected(fluid.domain, /*isStaggered=*/false),
      lastPressure(fluid.domain) {
  pressure = [this]() -> Grid<2>& { return pressureOf(*this); };
  computeDivergence = [this](Grid<2>& out) { findDivergence(*this, out); };
  applyScene(*this, start);
}

}  // namespace
}  // namespace eddy::spectral

namespace eddy {

std::unique_ptr<Engine> createSpectral(const ScenePtr& scene, ThreadPool& pool) {
  return std::make_unique<EngineOf<spectral::Periodic>>(scene, pool);
}

EngineSchema spectralSchema() {
  EngineSchema schema{"spectral", "Periodic, by FFT", parametersOf(flowTable(), viewTable(), pageTable(), toolTable())};
  schema.roles = {Role::source, Role::force, Role::probe, Role::rake};
  schema.sides = {SideKind::periodic};
  addSkips(schema.parameters, {"sources", "forces", "advect"});
  schema.drop({"solids", "wall_color", "wall_brush", "markers", "look"});
  schema.keepChoices("advection", {"semi-lagrangian", "maccormack"});
  schema.keepChoices("tool", {"swirl", "smoke", "push", "inspect"});
  schema.addFields(kFields, {"temperature", "fuel"});
  schema.setDefault("advection", "semi-lagrangian");
  return schema;
}

}  // namespace eddy
