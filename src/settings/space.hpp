// What is shown of a flow in a 3D box.
#pragma once

#include <cstdint>

#include "scene/scene.hpp"

namespace eddy {

enum class Showing : std::uint8_t { smoke, vortices, both, slice, flat };
enum class SliceAxis : std::uint8_t { x, y, z };

struct SpaceSettings {
  Showing showing;
  float opacity;
  float vortexLevel;
  bool hasSlice;
  SliceAxis sliceAxis;
  float sliceAt;

  [[nodiscard]] bool showsSmoke() const { return showing == Showing::smoke || showing == Showing::both; }
  [[nodiscard]] bool showsVortices() const { return showing == Showing::vortices || showing == Showing::both; }
};

const Table<SpaceSettings>& spaceTable();

// With `hasSlice` set whenever another key needs the slice.
SpaceSettings spaceOf(const Scene& scene);
// Whether it is seen through a camera, and not as a flat picture.
bool isInPerspective(const Scene& scene);

// Gives an engine's schema its third dimension, before its fields are added.
void addDepth(EngineSchema& schema);

}  // namespace eddy
