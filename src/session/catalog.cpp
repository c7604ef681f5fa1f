#include "session/catalog.hpp"

#include <algorithm>

#include "engines/mac/mac_engine.hpp"
#include "engines/spectral/spectral_engine.hpp"
#include "engines/stam/stam_engine.hpp"
#include "engines/volcano/volcano_engine.hpp"

namespace eddy {
namespace {

struct EngineKind {
  EngineSchema (*schema)();
  double (*bytesNeeded)(const Scene&);
  std::unique_ptr<Engine> (*create)(const ScenePtr&, ThreadPool&);
};

template <class Solver>
constexpr EngineKind kind() {
  return {Solver::schema, Solver::bytesNeeded, [](const ScenePtr& scene, ThreadPool& pool) -> std::unique_ptr<Engine> {
            return std::make_unique<Solver>(scene, pool);
          }};
}

// The first is the default.
constexpr std::array kEngines{kind<MacEngine>(), kind<SpectralEngine>(), kind<StamEngine>(), kind<VolcanoEngine>()};

const EngineKind& kindOf(const Scene& scene) {
  return kEngines[std::ranges::find(engineSchemas(), scene.engine, &EngineSchema::name) - engineSchemas().begin()];
}

}  // namespace

Schemas engineSchemas() {
  static const auto schemas = [] {
    std::array<EngineSchema, kEngines.size()> all;
    std::ranges::transform(kEngines, all.begin(), [](const EngineKind& engine) { return engine.schema(); });
    return all;
  }();
  return schemas;
}

std::unique_ptr<Engine> createEngine(const ScenePtr& scene, ThreadPool& pool) {
  return kindOf(*scene).create(scene, pool);
}

double bytesNeeded(const Scene& scene) { return kindOf(scene).bytesNeeded(scene); }

}  // namespace eddy
