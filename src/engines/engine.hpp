#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "engines/inspection.hpp"
#include "engines/notices.hpp"
#include "engines/picture.hpp"
#include "engines/state.hpp"
#include "engines/step.hpp"
#include "settings/view.hpp"

namespace eddy {

struct Measure {
  std::string name;
  double value;
  Unit unit = Unit::none;
};

using Measures = std::vector<Measure>;

// For a method that has its own idea of one that is already listed.
inline void replaceMeasure(Measures& measures, std::string_view name, double value) {
  std::ranges::find(measures, name, &Measure::name)->value = value;
}

// What a session needs of a solver: a state and a step.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // Both hold until the next `retune`.
  virtual State state() = 0;
  virtual Step step() = 0;

  // Carries on from the present state under a scene that needs no restart.
  virtual void retune(const ScenePtr& scene) = 0;
  virtual void stroke(const Stroke& stroke) = 0;

  // These only read. For a frame, an engine may leave out the measures that are slow to take.
  virtual Measures measure(bool isForFrame) = 0;
  // What the user should know of the run. Empty ones are left out.
  virtual Names notices() { return {}; }
  virtual void draw(const FieldSpec& shown, const ViewSettings& view, Picture& picture) = 0;
  // See `inspection.hpp`. Only a flow on a grid, on the CPU, has anything to give.
  virtual std::optional<CellReport> inspect(const ViewSettings& /*view*/) { return {}; }
  virtual std::vector<std::vector<float>> race(bool /*isProjected*/) { return {}; }
  [[nodiscard]] virtual bool runsOnGpu() const { return false; }
};

// A method is a plain struct, and free functions of it with the names below. This makes an engine of one.
template <class Method>
class EngineOf final : public Engine {
 public:
  EngineOf(const ScenePtr& scene, ThreadPool& pool) : method_(scene, pool) { noteChange(); }

  State state() override { return stateOf(method_); }
  Step step() override { return stepOf(method_); }
  void retune(const ScenePtr& scene) override {
    applyScene(method_, scene);
    noteChange();
  }
  void stroke(const Stroke& stroke) override {
    applyStroke(method_, stroke);
    noteChange();
  }
  Measures measure(bool /*isForFrame*/) override { return measuresOf(method_); }
  Names notices() override { return noticesOf(method_); }
  void draw(const FieldSpec& shown, const ViewSettings& view, Picture& picture) override {
    drawPicture(method_, shown, view, picture);
  }
  std::optional<CellReport> inspect(const ViewSettings& view) override {
    if constexpr (kIsFlow) return inspectCell(method_, view);
    return {};
  }
  std::vector<std::vector<float>> race(bool isProjected) override {
    if constexpr (kIsFlow) return raceSolvers(method_, isProjected);
    return {};
  }

 private:
  static constexpr bool kIsFlow = requires(Method& method) { restartChecks(method); };

  void noteChange() {
    if constexpr (kIsFlow) restartChecks(method_);
  }

  Method method_;
};

}  // namespace eddy
