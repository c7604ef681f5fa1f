// What follows from which keys a scene's formulas name.
#pragma once

#include "scene/scene.hpp"

namespace eddy {

// A key that shapes the grid or the state at step 0 restarts the run, whatever its row says.
void markRestartingKeys(Scene& scene);

// A preset's published values hold for its own set-up, and for whatever their formulas or its sliders allow for.
void dropMarksOfOtherSetUps(Scene& scene, const Json& preset);

}  // namespace eddy
