// What a session needs of a solver.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"
#include "core/snapshot.hpp"
#include "engines/picture.hpp"
#include "numerics/advection.hpp"
#include "scene/scene.hpp"
#include "settings/view.hpp"

namespace eddy {

// At the start of a step, or of one of the equal parts that it is split into.
struct Clock {
  std::int64_t step = 0;
  double time = 0;
  int substep = 0;
  int substeps = 1;
};

// In C order, with row 0 at the bottom.
struct Array {
  std::vector<int> shape;
  std::vector<float> data;
};

struct Measure {
  std::string name;
  double value;
  Unit unit = Unit::none;
};

// How one cell's new value is found. Positions are in cells.
struct Backtrack {
  struct Sample {
    int i;
    int j;
    float weight;
    float value;
  };
  Vec2 midpoint;
  Vec2 departure;
  // For a limited cubic, the weights are those before its limiter.
  std::vector<Sample> stencil;
};

// What the solver holds and does at one cell.
struct CellReport {
  int i = 0;
  int j = 0;
  // Across its faces; on a grid without faces, at the centres of its neighbours.
  std::array<float, 4> flow{};
  bool isStaggered = false;
  float divergence = 0;
  float pressure = 0;
  float smoke = 0;
  Backtrack track{};
  // Its row of the Poisson matrix: the coefficients of its neighbours, and its own.
  std::array<float, 4> neighbours{};
  float centre = 0;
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

  // If a stage solves for pressure, does its next iteration and returns true. `runStage` does any that are left.
  virtual bool iterate(std::size_t /*stage*/, const Clock& /*clock*/) { return false; }
  // Calls `read`, which between two iterations sees the state as if the solve had stopped there.
  virtual void peek(const std::function<void()>& read) { read(); }
  // Keeps all that a later step depends on, or puts it back. Only between steps; returns false if it cannot.
  virtual bool keepState(Snapshot& /*snapshot*/) { return false; }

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
  virtual std::optional<CellReport> inspect(int /*i*/, int /*j*/) { return std::nullopt; }
  // For each `SolverMethod`, the residual before each iteration on this step's pressure equation, from zero.
  virtual std::vector<std::vector<float>> raceSolvers(bool /*isProjected*/) { return {}; }
  virtual void draw(const FieldSpec& shown, const ViewSettings& view, Picture& picture) = 0;
  virtual std::uint64_t hash() = 0;
};

}  // namespace eddy
