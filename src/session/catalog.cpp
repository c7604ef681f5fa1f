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
  // In 2D and in 3D. Called through these pointers, the second can be left out of the page's first download.
  std::array<std::unique_ptr<Engine> (*)(const ScenePtr&, ThreadPool&), 2> create;
  // For an engine whose memory is not in proportion to its cells.
  double (*bytes)(const Scene&, int frames) = nullptr;
};

// The first is the default.
constexpr auto kEngines = std::to_array<EngineKind>({{macSchema, {createMac, createMacIn3d}},
                                                     {spectralSchema, {createSpectral, createSpectralIn3d}},
                                                     {stamSchema, {createStam}},
                                                     {volcanoSchema, {nullptr, createVolcano}, bytesOfVolcano}});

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
  return kindOf(*scene).create[scene->is3d() ? 1 : 0](scene, pool);
}

double bytesNeeded(const Scene& scene, int frames) {
  const EngineKind& kind = kindOf(scene);
  return kind.bytes != nullptr ? kind.bytes(scene, frames) : bytesOfFlow(scene, frames, createEngine);
}

}  // namespace eddy
