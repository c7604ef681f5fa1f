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
  float shiftInDepth = 0;
};

// The scene with one item reshaped. Where it has a formula or keyframes, their whole course changes.
ScenePtr withItemReshaped(const Scene& scene, std::size_t item, const Reshaping& change);

// Where the user is looking, and with which tool, is no part of their work: undo leaves it alone.
bool isAnEdit(const Scene& from, const Scene& to);
// An earlier scene, looked at from where the present one is.
ScenePtr withViewpointOf(const Scene& earlier, const Scene& present);

Json withRecord(Json document, std::span<const RecordedStroke> strokes, std::span<const PastEvent> past);
// A past leads up to one set-up, so an edit to the physics leaves only its strokes.
ScenePtr afterEdit(const Scene& before, const ScenePtr& edited);

ScenePtr withCurve(const Scene& scene, const std::string& key, std::span<const Keyframe> frames);

}  // namespace eddy
