// What the pointer does. A scene can choose the tool that it opens with.
#pragma once

#include <cstdint>

#include "scene/parameter.hpp"

namespace eddy {

enum class Tool : std::uint8_t { swirl, smoke, push };

struct ToolSettings {
  Tool tool;
  float brush;
};

const Table<ToolSettings>& toolTable();

}  // namespace eddy
