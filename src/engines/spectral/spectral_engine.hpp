#pragma once

#include "engines/engine.hpp"

namespace eddy {

EngineSchema spectralSchema();
std::unique_ptr<Engine> createSpectral(const ScenePtr& scene, ThreadPool& pool);
std::unique_ptr<Engine> createSpectralIn3d(const ScenePtr& scene, ThreadPool& pool);

}  // namespace eddy
