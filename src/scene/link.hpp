// Links: #v=1&scene=PRESET&key=value...&patch=PACKED
#pragma once

#include <string>
#include <string_view>

#include "scene/scene_reader.hpp"

namespace eddy {

// The fragment, with its "#".
std::string linkTo(const Scene& scene);
// For a document that differs from the scene's only in its strokes and its past.
std::string linkTo(const Scene& scene, Json rest);

// `source` is a preset's name, the text of a scene file, or a link with or without the address before its "#".
ScenePtr openScene(std::string_view source, Schemas schemas, const Overrides& overrides = {});

}  // namespace eddy
