// What was changed while a scene ran. A document holds the set-up as it ended, and its `past` says how it got there.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "scene/strokes.hpp"

namespace eddy {

struct Scene;

constexpr std::size_t kMaxPastEvents = 10'000;

// A place in a run: whole steps taken, stages taken of the next step, and iterations of the next stage.
struct Moment {
  std::int64_t step = 0;
  int stage = 0;
  int iteration = 0;

  auto operator<=>(const Moment&) const = default;
};

// A change or a stroke.
struct PastEvent {
  Moment at;
  // The patch that takes the physics back to what it was before.
  std::shared_ptr<const Json> was{};
  std::optional<Stroke> stroke{};
};

std::vector<PastEvent> readPast(const Entry& entry);
Json writePast(std::span<const PastEvent> past);

// The parts of a document that can change while it runs, and that the flow depends on. Two scenes that say the same
// in other words, such as by spelling out a default, give the same.
Json physicsOf(const Scene& scene);
// A scene's document with other physics, and without whatever may depend on its own.
Json withPhysics(const Scene& scene, const Json& physics);

// A patch gives new values by their JSON pointers; null takes one away. It is empty if the two are equal.
Json patchBetween(const Json& from, const Json& to);
// Applies a patch, and returns the one that undoes it.
Json applyPatch(Json& physics, const Json& patch);

}  // namespace eddy
