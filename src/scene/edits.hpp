// Changes to a scene that no key can make.
#pragma once

#include "scene/scene.hpp"

namespace eddy {

// The scene with one item shifted. If its place is a formula or keyframes, its whole path shifts.
ScenePtr withItemShifted(const Scene& scene, std::size_t item, Vec2 shift);

ScenePtr withCurve(const Scene& scene, const std::string& key, std::span<const Keyframe> frames);

}  // namespace eddy
