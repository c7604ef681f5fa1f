#pragma once

#include <cstdint>

#include "scene/scene.hpp"

namespace eddy {

enum class Dock : std::uint8_t { none, measure, inside, compare, check, edit, save, share, controls, help };
enum class Chrome : std::uint8_t { full, minimal, none };

// For the page around the picture, whatever the engine.
struct PageSettings {
  Dock dock;
  double speed;
  double pace;
  bool paused;
  int atStep;
  int atStage;
  int atIteration;
  bool presents;
  Chrome chrome;
  bool records;
};

const Table<PageSettings>& pageTable();

// The moment that a scene's keys name, and the keys that name one.
Moment momentIn(const Scene& scene);
Overrides keysOf(Moment moment);

}  // namespace eddy
