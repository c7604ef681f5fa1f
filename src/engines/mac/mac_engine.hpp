#pragma once

#include "engines/engine.hpp"

namespace eddy {

EngineSchema macSchema();
std::unique_ptr<Engine> createMac(const ScenePtr& scene, ThreadPool& pool);
std::unique_ptr<Engine> createMacIn3d(const ScenePtr& scene, ThreadPool& pool);

}  // namespace eddy
