// Turns documents into scenes. Anything wrong is an InputError that says where, what, and what is allowed.
#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace eddy {

// Overrides are written into the document before anything is worked out, so their order does not matter.
ScenePtr resolveScene(Json document, Schemas schemas, const Overrides& overrides = {});

ScenePtr withOverrides(const Scene& scene, const Overrides& overrides);

// One of a scene's panes, as a scene of its own.
ScenePtr sceneOfPane(const Scene& scene, std::size_t pane);

// Throws unless this release can read links and files of that version.
void checkFormatVersion(std::string_view version);

}  // namespace eddy
