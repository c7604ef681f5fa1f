// A step is a list of named stages. A method gives the list; `Stepper` runs it.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace eddy {

// At the start of a step, or of one of the equal parts that it is split into.
struct Clock {
  std::int64_t step = 0;
  double time = 0;
  int substep = 0;
  int substeps = 1;
};

// The fields that a stage writes. Their boundary values are set again after it, and they are checked to be finite.
enum Changes : std::uint8_t { kNothing, kVelocity, kScalars, kBoth };

// A stage of a method with this state; or with none, one that has been bound to its state. No stage allocates.
template <class... Method>
struct Stage {
  std::string_view name;
  // It may leave a pressure solve to be iterated, so that a run can pause in it.
  std::function<void(Method&...)> run;
  Changes changes = kBoth;
  // If given, the stage does nothing unless this holds.
  std::function<bool(const Method&...)> when{};
  std::function<void(Method&...)> afterSolve{};
  // If given, the stage is no part of a scene that does not carry this scalar.
  std::string_view scalar{};
};

template <class... Method>
using Stages = std::vector<Stage<Method...>>;

template <class Method>
Stages<> bindStages(const Stages<Method>& stages, Method& method, const Scene& scene) {
  const auto bind = [&]<class Result, class State>(const std::function<Result(State&)>& part) {
    return part ? [&] { return part(method); } : std::function<Result()>();
  };
  Stages<> bound;
  for (const auto& [name, run, changes, when, afterSolve, scalar] : stages) {
    if (scalar.empty() || scene.carries(scalar))
      bound.push_back({name, bind(run), changes, bind(when), bind(afterSolve)});
  }
  return bound;
}

struct Step {
  Stages<> stages;
  // Before each stage, even one that is skipped.
  std::function<void(const Clock&)> enter;
  // After each stage that has run. Returns whether the state is still finite.
  std::function<bool(Changes)> leave;
  // How many times the stages must run in the coming step.
  std::function<int()> substeps = [] { return 1; };
  // Does an iteration of the solve that a stage has left, and returns whether there was one to do.
  std::function<bool()> iterate = [] { return false; };
  // Between two iterations, calls its argument with the state as if the solve had stopped there.
  std::function<void(const std::function<void()>&)> peek{};
};

// The key that leaves a stage out. Only the stages given to `addSkips` have one.
inline std::string keyToSkip(std::string_view stage) { return "skip_" + std::string(stage); }

inline bool skips(const Scene& scene, std::string_view stage) { return scene.value(keyToSkip(stage)) != 0; }

inline bool skipsAnyStage(const Scene& scene) {
  return std::ranges::any_of(scene.settings, [](const Setting& each) {
    return !each.isVariable && each.value != 0 && each.name().starts_with(keyToSkip(""));
  });
}

}  // namespace eddy
