#pragma once

#include "engines/grid_engine.hpp"
#include "engines/spectral/fourier.hpp"
#include "engines/spectral/modes.hpp"

namespace eddy {

// "A Simple Fluid Solver Based on the FFT" (Stam 2001). On a periodic domain, viscosity and pressure act on each
// Fourier mode alone, so both are exact and need no iteration.
class SpectralEngine final : public GridEngine {
 public:
  static EngineSchema schema();
  static double bytesNeeded(const Scene& scene);

  SpectralEngine(const ScenePtr& scene, ThreadPool& pool);

  [[nodiscard]] Names fieldNames() const override;
  Array field(std::string_view name) override;
  void setField(std::string_view name, std::span<const float> data) override;

 private:
  void diffuseAndProject();
  const Velocity<2>& presentSpectrum();

  void readSettings() override { modes_.setDamping(flow_.viscosity, flow_.dt); }
  Grid<2>& pressure() override;
  float computeDivergence(Grid<2>& divergence) override;

  FourierTransform fourier_;
  Modes modes_;
  // Of the velocity before the last projection. The pressure is found from it only when it is asked for.
  Velocity<2> unprojected_;
  bool pressureIsStale_ = false;
  Grid<2> pressure_;
  // For whatever is being measured.
  Velocity<2> spectrum_;
  Velocity<2> measured_;
};

}  // namespace eddy
