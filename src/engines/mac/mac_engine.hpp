#pragma once

#include "engines/grid_engine.hpp"
#include "engines/mac/liquid.hpp"
#include "engines/mac/smoke_particles.hpp"

namespace eddy {

// Incompressible flow on Harlow and Welch's staggered grid: pressure and smoke at the centres of cells, and on each
// face the velocity across it. Divergence and gradient then fit together exactly. The step is in mac_engine.cpp, and
// what particles and liquids add to the ways in and out is in mac_fields.cpp.
class MacEngine final : public GridEngine {
 public:
  static EngineSchema schema();
  static double bytesNeeded(const Scene& scene);

  MacEngine(const ScenePtr& scene, ThreadPool& pool);

  int substeps() override;
  void stroke(const Stroke& stroke) override;
  [[nodiscard]] Names fieldNames() const override;
  Array field(std::string_view name) override;
  void setField(std::string_view name, std::span<const float> data) override;
  void measure(std::vector<Measure>& measures) override;
  void draw(const ViewSettings& view, Picture& picture) override;
  std::uint64_t hash() override;

 private:
  void advectSmoke();
  void advectLiquid();
  void project();
  void letParticlesSlide(Transfer& transfer);

  void readSettings() override;
  void describeSolids() override;
  Grid& pressure() override { return projection_.pressure(); }
  float computeDivergence(Grid& divergence) override;

  // APIC keeps the detail in its gradients, and a marker has none.
  [[nodiscard]] float picShare() const { return flow_.advection == AdvectionScheme::flip ? settings_.picShare : 1; }
  // Null if the grid does without.
  Particles* particles();

  MacSettings settings_{};
  ProjectionSettings projectionSettings_;
  Projection projection_;
  std::unique_ptr<SmokeParticles> smokeParticles_;
  std::unique_ptr<Liquid> liquid_;
};

}  // namespace eddy
