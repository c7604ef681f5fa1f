#pragma once

#include <memory>

#include "engines/engine.hpp"
#include "engines/volcano/air.hpp"
#include "engines/volcano/vent.hpp"

namespace eddy {

// Particles of lava and smoke leave a vent, and the lava that freezes builds the mountain. The step is in
// volcano_engine.cpp, the fields and measures in volcano_fields.cpp, and the picture in volcano_picture.cpp.
class VolcanoEngine final : public Engine {
 public:
  static EngineSchema schema() { return volcanoSchema(); }
  static double bytesNeeded(const Scene& scene);

  VolcanoEngine(const ScenePtr& scene, ThreadPool& pool);

  [[nodiscard]] std::vector<std::string_view> stageNames() const override;
  bool runStage(std::size_t stage, const Clock& clock) override;
  void retune(ScenePtr scene) override;
  // There is nothing to stir: a drag turns the camera.
  void stroke(const Stroke&) override {}

  [[nodiscard]] Names fieldNames() const override;
  [[nodiscard]] Names derivedFieldNames() const override { return air_ ? Names{"divergence"} : Names(); }
  Array field(std::string_view name) override;
  void setField(std::string_view name, std::span<const float> data) override;
  void measure(std::vector<Measure>& measures) override;
  [[nodiscard]] std::string notice() override { return isWaiting_ ? "At the particle limit, so emission waits." : ""; }
  void draw(const FieldSpec& shown, const ViewSettings& view, Picture& picture) override;
  std::uint64_t hash() override;

 private:
  struct Stage {
    std::string_view name;
    void (VolcanoEngine::*run)();
  };
  static const std::array<Stage, 5> kStages;

  void erupt();
  void freeze();
  void stirAir();
  void move();
  void mix();

  void moveLava();
  void moveSmoke();
  [[nodiscard]] Vec4x3 airAt(Vec4x3 points) const;
  [[nodiscard]] std::array<float, 3> ventPosition() const;
  // From 1 at the vent's temperature to 10 at the freezing point.
  [[nodiscard]] Float4 stiffnessAt(Float4 temperature) const;
  Cube& airField(std::string_view name);

  void findSunlight();
  void drawGround(Landscape& landscape);
  void drawParticles(Landscape& landscape) const;

  ThreadPool* pool_;
  ScenePtr scene_;
  VolcanoSettings settings_;
  float width_;
  Vec2 wind_;
  Clock clock_;
  Terrain terrain_;
  Swarm lava_;
  Swarm smoke_;
  Vent lavaVent_;
  Vent smokeVent_;
  std::unique_ptr<Air> air_;
  SolveReport lastSolve_;
  // Counts of lava particles.
  std::int64_t frozen_ = 0;
  std::int64_t lost_ = 0;
  bool isWaiting_ = false;

  // For the picture alone.
  Cube smokeDepth_;
  Cube sunlight_;
  Grid<2> lavaCover_;
  Grid<2> lavaHeat_;
};

}  // namespace eddy
