// Every engine, by the name that scenes give it.
#pragma once

#include <memory>

#include "core/thread_pool.hpp"
#include "engines/memory.hpp"

namespace eddy {

Schemas engineSchemas();

std::unique_ptr<Engine> createEngine(const ScenePtr& scene, ThreadPool& pool);
// With this many pictures of it.
double bytesNeeded(const Scene& scene, int frames);

}  // namespace eddy
