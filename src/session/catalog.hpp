// Every engine, by the name that scenes give it.
#pragma once

#include <memory>

#include "core/thread_pool.hpp"
#include "engines/engine.hpp"

namespace eddy {

Schemas engineSchemas();

std::unique_ptr<Engine> createEngine(const ScenePtr& scene, ThreadPool& pool);
double bytesNeeded(const Scene& scene);

}  // namespace eddy
