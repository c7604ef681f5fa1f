#pragma once

#include "engines/grid_engine.hpp"
#include "engines/mac/diffuser.hpp"
#include "engines/mac/flux_stepper.hpp"
#include "engines/mac/gauges.hpp"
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
  bool keepState(Snapshot& snapshot) override;
  void stroke(const Stroke& stroke) override;
  [[nodiscard]] Names fieldNames() const override;
  Array field(std::string_view name) override;
  void setField(std::string_view name, std::span<const float> data) override;
  void measure(std::vector<Measure>& measures) override;
  std::string notice() override;
  void draw(const FieldSpec& shown, const ViewSettings& view, Picture& picture) override;
  std::uint64_t hash() override;

 private:
  void advectSmoke();
  void advectLiquid();
  void conduct();
  void diffuse();
  bool beginProjection();
  void finishStep();
  void startFluxes();
  void letParticlesSlide(Transfer& transfer);

  void readSettings() override;
  void describeSolids() override;
  Grid<2>& pressure() override { return projection_.pressure(); }
  Projection<2>* projection() override { return &projection_; }
  float computeDivergence(Grid<2>& divergence) override;

  // Of dt, for which forces, diffusion and pressure act.
  [[nodiscard]] float share() const { return flux_ ? flux_->share() : 1; }
  [[nodiscard]] Diffuser* diffuserAt(Site site) const { return diffusers_[static_cast<std::size_t>(site)].get(); }
  // APIC keeps the detail in its gradients, and a marker has none.
  [[nodiscard]] float picShare() const { return flow_.advection == AdvectionScheme::flip ? settings_.picShare : 1; }
  // Null if the grid does without.
  Particles* particles();

  MacSettings settings_{};
  ProjectionSettings projectionSettings_;
  Projection<2> projection_;
  std::unique_ptr<SmokeParticles> smokeParticles_;
  std::unique_ptr<Liquid> liquid_;
  std::unique_ptr<FluxStepper> flux_;
  // For temperature, u and v, in the order of `Site`; each only while its rate is above zero.
  std::array<std::unique_ptr<Diffuser>, 3> diffusers_;
  Gauges gauges_;
};

}  // namespace eddy
