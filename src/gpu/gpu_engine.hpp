#pragma once

#include <deque>
#include <optional>

#include "engines/engine.hpp"
#include "engines/solid_pictures.hpp"
#include "engines/solids.hpp"
#include "engines/stam/stam_settings.hpp"
#include "engines/stream_function.hpp"
#include "gpu/pressure_solver.hpp"
#include "gpu/stamp.hpp"

namespace eddy::gpu {

// `StamEngine` in fragment shaders, stage for stage. It must run on the thread that owns GL. Stepping is in
// gpu_engine.cpp, and the ways in and out are in gpu_fields.cpp.
class GpuEngine final : public Engine {
 public:
  GpuEngine(const ScenePtr& scene, Device& device, ThreadPool& pool);

  [[nodiscard]] bool runsOnGpu() const override { return true; }
  State state() override;
  Step step() override;
  void retune(const ScenePtr& scene) override;
  void stroke(const Stroke& stroke) override;
  Measures measure(bool isForFrame) override;
  void draw(const FieldSpec& shown, const ViewSettings& view, Picture& picture) override;

 private:
  struct ItemStamp {
    const Item* item = nullptr;
    Slab* slab = nullptr;
    Stamp stamp;
  };
  // Where a named field lives.
  struct Channel {
    Slab* slab;
    int index;
  };

  static const Stages<GpuEngine> kStep;

  void addSources();
  void addForces();
  void diffuse();
  void advect();

  void assemble();
  void applyItems(Role role);
  void derive(bool wantsCurl, float factor, Slab& result);
  void diffuseSlab(Slab& slab, Slab& work, float rate);
  void carry(Slab& slab, Slab& work, AdvectionMethod method);
  void project();

  Array field(std::string_view name);
  void drawStreamlines(int lines, Picture& picture);
  Channel channelNamed(std::string_view name);
  void extract(std::string_view name, gl::Target& target, int spacing = 1);

  Device* device_;
  ThreadPool* pool_;
  ScenePtr scene_;
  Domain domain_;
  FlowSettings flow_;
  StamSettings settings_;
  SolverSettings solverSettings_;
  Clock clock_;
  double time_ = 0;

  Slabs slabs_;
  Solids<2> solids_;
  SolidPictures solidPictures_;
  PressureSolver solver_;
  Slab velocity_;
  Slab dye_;
  // What each was before diffusing, or its first prediction in MacCormack.
  Slab velocityWork_;
  Slab dyeWork_;
  // The vorticity or the divergence.
  Slab derived_;
  std::deque<ItemStamp> stamps_;
  // Changes nothing, for a pass that only fades or only reapplies the boundaries.
  Stamp blank_;
  Total totalBefore_;
  Total totalAfter_;

  StreamFunction streamFunction_;
  int pressureIterations_ = 0;
  std::int64_t pressureTexels_ = 0;
  // For the colour bar, with the field and step that it was measured at.
  float rootMeanSquare_ = 0;
  std::int64_t retunedAt_ = 0;
  std::optional<std::pair<ViewedField, std::int64_t>> rangeIsOf_;
};

}  // namespace eddy::gpu
