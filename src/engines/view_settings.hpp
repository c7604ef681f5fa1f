// The settings that change what is shown and never what is computed.
#pragma once

#include <cstdint>

#include "scene/parameter.hpp"

namespace eddy {

enum class ViewedField : std::uint8_t { smoke, speed, vorticity, pressure, divergence };
enum class Colormap : std::uint8_t { automatic, mist, inferno, viridis, iceFire, grey, blueWhiteRed };
enum class Fit : std::uint8_t { contain, cover };

struct ViewSettings {
  ViewedField field;
  Colormap colormap;
  float range;
  bool squareCells;
  bool arrows;
  bool shading;
  float bloom;
  Fit fit;
  double speed;
  double pace;
  bool paused;
};

const Table<ViewSettings>& viewTable();

}  // namespace eddy
