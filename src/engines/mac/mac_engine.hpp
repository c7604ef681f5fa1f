#pragma once

#include "engines/grid_engine.hpp"

namespace eddy {

// Incompressible flow on Harlow and Welch's staggered grid: pressure and smoke at the centres of cells, and on each
// face the velocity across it. Divergence and gradient then fit together exactly.
class MacEngine final : public GridEngine {
 public:
  static Parameters parameters();
  static double bytesNeeded(const Scene& scene);

  MacEngine(const ScenePtr& scene, ThreadPool& pool);

  void retune(ScenePtr scene) override;

 private:
  void project();
  Grid& pressure() override { return projection_.pressure(); }

  ProjectionSettings projectionSettings_;
  Projection projection_;
};

}  // namespace eddy
