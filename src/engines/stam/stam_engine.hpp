#pragma once

#include "engines/grid_engine.hpp"
#include "engines/stam/stam_settings.hpp"
#include "numerics/diffusion.hpp"

namespace eddy {

// The solver of "Real-Time Fluid Dynamics for Games" (Stam 2003), with every field at the centres of cells.
class StamEngine final : public GridEngine {
 public:
  static EngineSchema schema();
  static double bytesNeeded(const Scene& scene);

  StamEngine(const ScenePtr& scene, ThreadPool& pool);

 private:
  void diffuse();
  bool beginProjection();
  void applyPressure() override;
  void averageOntoFaces();

  void readSettings() override;
  void describeSolids() override;
  Grid<2>& pressure() override { return projection_.pressure(); }
  Projection<2>* projection() override { return &projection_; }
  float computeDivergence(Grid<2>& divergence) override;

  StamSettings settings_{};
  ProjectionSettings projectionSettings_;
  Projection<2> projection_;
  Velocity<2> faces_;
  // For dye, u and v; each only while its rate is above zero.
  std::array<std::optional<Diffusion>, 3> diffusions_;
};

}  // namespace eddy
