// The memory that a scene will need is known before any is taken. Grids are not counted by hand: the real thing is
// built on a small grid, and what it makes there is scaled up.
#pragma once

#include <functional>

#include "engines/engine.hpp"

namespace eddy {

using EngineFactory = std::function<std::unique_ptr<Engine>(const ScenePtr&, ThreadPool&)>;

// What the grids, particles and images that `build` makes for a small domain would take for this one, with its halos.
double bytesScaledTo(const Domain& domain, const std::function<void(const Domain&, ThreadPool&)>& build);

// For an engine whose memory is in proportion to its cells, with this many pictures of it.
double bytesOfFlow(const Scene& scene, int frames, const EngineFactory& create);

}  // namespace eddy
