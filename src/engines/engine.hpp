// What a session needs of a solver.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"
#include "engines/picture.hpp"
#include "engines/view_settings.hpp"
#include "scene/scene.hpp"

namespace eddy {

// At the start of a step, or of one of the equal parts that it is split into.
struct Clock {
  std::int64_t step = 0;
  double time = 0;
  int substep = 0;
  int substeps = 1;
};

// One piece of a pointer's path, in the scene's units.
struct Stroke {
  Vec2 from;
  Vec2 to;
  float radius = 0;
  // Added to the fluid that the brush sweeps over.
  Vec2 velocity{};
  float sweptSmoke = 0;
  // Added to the fluid under a brush that stays put, and spread along the path of one that moves.
  float heldSmoke = 0;
  Color color{};
  // Adds liquid, with the velocity, instead.
  bool pours = false;
};

// In C order, with row 0 at the bottom.
struct Array {
  std::vector<int> shape;
  std::vector<float> data;
};

struct Measure {
  std::string name;
  double value;
};

class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  [[nodiscard]] virtual bool runsOnGpu() const { return false; }

  // A step is these stages in order.
  [[nodiscard]] virtual std::vector<std::string_view> stageNames() const = 0;
  // How many times the stages must run in the coming step.
  virtual int substeps() { return 1; }
  // Allocates nothing. Returns whether the state is still finite.
  virtual bool runStage(std::size_t stage, const Clock& clock) = 0;

  // Carries on from the present state under a scene that needs no restart.
  virtual void retune(ScenePtr scene) = 0;
  virtual void stroke(const Stroke& stroke) = 0;

  // Names and shapes are checked by the caller.
  [[nodiscard]] virtual Names fieldNames() const = 0;
  // Those that can be read but are not part of the state.
  [[nodiscard]] virtual Names derivedFieldNames() const { return {"speed", "vorticity", "divergence"}; }
  virtual Array field(std::string_view name) = 0;
  virtual void setField(std::string_view name, std::span<const float> data) = 0;

  // None of these changes the run.
  virtual void measure(std::vector<Measure>& measures) = 0;
  // Those that are cheap enough to take for every frame.
  virtual void measureForFrame(std::vector<Measure>& measures) { measure(measures); }
  // Something about the run that the user should know; usually empty.
  [[nodiscard]] virtual std::string notice() { return ""; }
  virtual void draw(const ViewSettings& view, Picture& picture) = 0;
  virtual std::uint64_t hash() = 0;
};

}  // namespace eddy
