// The settings that change what is shown and never what is computed.
#pragma once

#include <cstdint>

#include "scene/scene.hpp"
#include "settings/space.hpp"

namespace eddy {

// A place among the fields of an engine's schema.
enum class ViewedField : std::uint8_t { smoke };
enum class Colormap : std::uint8_t {
  automatic,
  mist,
  inferno,
  viridis,
  iceFire,
  grey,
  blueWhiteRed,
  blackBody,
  flame,
  vortex
};
enum class Look : std::uint8_t { water, cells, honey, oil, lava };
enum class Fit : std::uint8_t { contain, cover };

struct ViewSettings {
  ViewedField field;
  Colormap colormap;
  float range;
  float gamma;
  bool squareCells;
  bool arrows;
  bool streamlines;
  bool streaklines;
  bool contours;
  int lines;
  bool markers;
  bool forces;
  Look look;
  bool shading;
  float bloom;
  int tiles;
  Fit fit;
  float magnification;
  float centreX;
  float centreY;
  bool numbers;
  int cellI;
  int cellJ;
  bool difference;
  int pane;
  // These are for a flow in 3D, and have a table of their own. See `viewOf`.
  SpaceSettings space;
};

// For a view in 3D.
struct CameraSettings {
  bool isPlain;
  float yaw;
  float pitch;
  float zoom;
  float aim;
};

const Table<ViewSettings>& viewTable();
const Table<CameraSettings>& cameraTable();

ViewSettings viewOf(const Scene& scene);

// The field that a scene's view shows: smoke, if the scene does not carry the one that was chosen.
const FieldSpec& viewedField(const Scene& scene);

}  // namespace eddy
