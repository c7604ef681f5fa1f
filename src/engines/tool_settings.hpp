// What the pointer does. A scene can choose the tool that it opens with.
#pragma once

#include <cstdint>

#include "scene/parameter.hpp"

namespace eddy {

enum class Tool : std::uint8_t { swirl, smoke, push, wall, erase };

struct ToolSettings {
  Tool tool;
  float brush;
  float wallBrush;
  Color wallColor;
};

const Table<ToolSettings>& toolTable();

}  // namespace eddy
