// What the pointer does. A scene can choose the tool that it opens with.
#pragma once

#include <cstdint>

#include "scene/scene.hpp"

namespace eddy {

enum class Tool : std::uint8_t { swirl, smoke, pour, push, wall, erase, move, inspect, drop, blow, orbit, slice, tilt };

struct ToolSettings {
  Tool tool;
  float brush;
  float wallBrush;
  Color wallColor;
  float dropDensity;
};

const Table<ToolSettings>& toolTable();

// Whether there is anything in the scene for a tool to do.
bool suits(Tool tool, const Scene& scene);
std::vector<Choice> suitedTools(const Scene& scene);
// The chosen one if it suits, or else the scene's usual tool.
Tool toolOf(const Scene& scene);

}  // namespace eddy
