// Changes to a scene that no key can make.
#pragma once

#include "scene/scene.hpp"

namespace eddy {

struct Reshaping {
  Vec2 shift{};
  // In degrees, anticlockwise.
  float turn = 0;
  // Along the item's own axes.
  Vec2 stretch{1, 1};
};

// The scene with one item reshaped. Where it has a formula or keyframes, their whole course changes.
ScenePtr withItemReshaped(const Scene& scene, std::size_t item, const Reshaping& change);

// An earlier scene, looked at as the present one is.
ScenePtr withViewOf(const Scene& earlier, const Scene& present);

ScenePtr withStrokes(const Scene& scene, std::span<const RecordedStroke> strokes);

ScenePtr withCurve(const Scene& scene, const std::string& key, std::span<const Keyframe> frames);

}  // namespace eddy
