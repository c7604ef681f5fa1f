#pragma once

#include "engines/engine.hpp"
#include "engines/volcano/volcano_settings.hpp"

namespace eddy {

std::unique_ptr<Engine> createVolcano(const ScenePtr& scene, ThreadPool& pool);
double bytesOfVolcano(const Scene& scene, int frames);

}  // namespace eddy
