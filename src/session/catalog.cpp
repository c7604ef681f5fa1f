#include "session/catalog.hpp"

#include <algorithm>

#include "engines/mac/mac_engine.hpp"

namespace eddy {
namespace {

struct EngineKind {
  std::string_view name;
  Parameters (*parameters)();
  double (*bytesNeeded)(const Scene&);
  std::unique_ptr<Engine> (*create)(const ScenePtr&, ThreadPool&);
};

template <class Solver>
constexpr EngineKind kind(std::string_view name) {
  return {name, Solver::parameters, Solver::bytesNeeded,
          [](const ScenePtr& scene, ThreadPool& pool) -> std::unique_ptr<Engine> {
            return std::make_unique<Solver>(scene, pool);
          }};
}

// The first is the default.
constexpr std::array kEngines{kind<MacEngine>("mac")};

const EngineKind& kindOf(const Scene& scene) { return *std::ranges::find(kEngines, scene.engine, &EngineKind::name); }

}  // namespace

Schemas engineSchemas() {
  static const auto schemas = [] {
    std::array<EngineSchema, kEngines.size()> all;
    std::ranges::transform(kEngines, all.begin(), [](const EngineKind& engine) {
      return EngineSchema{std::string(engine.name), engine.parameters()};
    });
    return all;
  }();
  return schemas;
}

std::unique_ptr<Engine> createEngine(const ScenePtr& scene, ThreadPool& pool) {
  return kindOf(*scene).create(scene, pool);
}

double bytesNeeded(const Scene& scene) { return kindOf(scene).bytesNeeded(scene); }

}  // namespace eddy
