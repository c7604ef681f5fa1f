#pragma once

#include "engines/engine.hpp"

namespace eddy {

EngineSchema stamSchema();
std::unique_ptr<Engine> createStam(const ScenePtr& scene, ThreadPool& pool);

}  // namespace eddy
