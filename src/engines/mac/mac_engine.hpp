#pragma once

#include "engines/grid_engine.hpp"

namespace eddy {

// Incompressible flow on Harlow and Welch's staggered grid: pressure and smoke at the centres of cells, and on each
// face the velocity across it. Divergence and gradient then fit together exactly.
class MacEngine final : public GridEngine {
 public:
  static EngineSchema schema();
  static double bytesNeeded(const Scene& scene);

  MacEngine(const ScenePtr& scene, ThreadPool& pool);

 private:
  void project();

  void readSettings() override { projectionSettings_ = scene_->read(projectionTable()); }
  void describeSolids() override { projection_.describe(); }
  Grid& pressure() override { return projection_.pressure(); }
  float computeDivergence(Grid& divergence) override;

  ProjectionSettings projectionSettings_;
  Projection projection_;
};

}  // namespace eddy
