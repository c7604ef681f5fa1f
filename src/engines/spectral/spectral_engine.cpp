#include "engines/spectral/spectral_engine.hpp"

#include <utility>
#include "core/errors.hpp"
#include "numerics/fields.hpp"
#include "settings/page.hpp"
#include "settings/tool.hpp"

namespace eddy {

SpectralEngine::SpectralEngine(const ScenePtr& scene, ThreadPool& pool)
    : GridEngine(scene, pool, scene->domain, /*staggered=*/false),
      fourier_(pool, scene->domain.nx, scene->domain.ny),
      modes_(pool, scene->domain),
      unprojected_(fluid_.velocity),
      pressure_(scene->domain),
      spectrum_(fluid_.velocity),
      measured_(fluid_.velocity) {
  // The last stage diffuses too, since one visit to Fourier space serves both.
  stages_ = {
      {"sources", kBoth, [this] { addSources(); }},
      {"forces", kVelocity, [this] { addForces(); }},
      {"advect", kBoth, [this] { advect(); }},
      {"project", kVelocity, [this] { diffuseAndProject(); }},
  };
  retune(scene);
}

void SpectralEngine::diffuseAndProject() {
  fourier_.forward(fluid_.velocity, unprojected_);
  modes_.wrap(unprojected_);
  modes_.diffuseAndProject(unprojected_, flow_.project, fluid_.velocity);
  fourier_.inverse(fluid_.velocity, fluid_.velocity);
  pressureIsStale_ = true;
}

Grid<2>& SpectralEngine::pressure() {
  if (std::exchange(pressureIsStale_, false)) {
    modes_.pressure(unprojected_, flow_.dt, measured_);
    fourier_.inverse(measured_, measured_);
    std::swap(pressure_, measured_[kX]);
    if (!flow_.project) pressure_.fill(0);
  }
  return pressure_;
}

const Velocity<2>& SpectralEngine::presentSpectrum() {
  fourier_.forward(fluid_.velocity, spectrum_);
  modes_.wrap(spectrum_);
  return spectrum_;
}

float SpectralEngine::computeDivergence(Grid<2>& divergence) {
  modes_.divergence(presentSpectrum(), flow_.dt, measured_);
  fourier_.inverse(measured_, measured_);
  std::swap(divergence, measured_[kX]);
  return maxAbs(pool_, divergence);
}

Names SpectralEngine::fieldNames() const {
  Names names = GridEngine::fieldNames();
  names.emplace_back("spectrum");
  return names;
}

Array SpectralEngine::field(std::string_view name) {
  return name == "spectrum" ? modes_.energyByRing(presentSpectrum()) : GridEngine::field(name);
}

void SpectralEngine::setField(std::string_view name, std::span<const float> data) {
  if (name == "spectrum") throw InputError("The spectrum follows from u and v; set those instead.");
  GridEngine::setField(name, data);
}

EngineSchema SpectralEngine::schema() {
  EngineSchema schema{"spectral", "Periodic, by FFT", parametersOf(flowTable(), viewTable(), pageTable(), toolTable()),
                      /*isPeriodic=*/true};
  addSkips(schema.parameters, {"sources", "forces", "advect"});
  schema.drop({"solids", "wall_color", "wall_brush", "markers", "look"});
  schema.keepChoices("advection", {"semi-lagrangian", "maccormack"});
  schema.keepChoices("tool", {"swirl", "smoke", "push", "inspect"});
  schema.addFields(kFields, {"temperature"});
  schema.setDefault("advection", "semi-lagrangian");
  return schema;
}

double SpectralEngine::bytesNeeded(const Scene& scene) { return GridEngine::bytesNeeded(scene, 7); }

}  // namespace eddy
