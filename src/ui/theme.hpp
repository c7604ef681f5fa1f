// Colours, sizes and fonts. Lengths are in the page's own pixels, whatever the screen's pixel ratio.
#pragma once

#include <imgui.h>

#include "core/geometry.hpp"

namespace eddy::theme {

constexpr ImU32 rgb(unsigned hex, unsigned alpha = 255) {
  return IM_COL32((hex >> 16U) & 0xFFU, (hex >> 8U) & 0xFFU, hex & 0xFFU, alpha);
}

inline ImU32 packed(Color color) { return ImGui::ColorConvertFloat4ToU32({color.red, color.green, color.blue, 1}); }

constexpr ImU32 kPanel = rgb(0x171B26);
constexpr ImU32 kFloating = rgb(0x171B26, 232);
constexpr ImU32 kControl = rgb(0x262C3C);
constexpr ImU32 kHovered = rgb(0x343C52);
constexpr ImU32 kLine = rgb(0x2A3042);
constexpr ImU32 kText = rgb(0xEDF0F7);
constexpr ImU32 kQuietText = rgb(0xA3ACC2);
constexpr ImU32 kAccent = rgb(0x58C4F6);
constexpr ImU32 kOnAccent = rgb(0x07131C);
constexpr ImU32 kWarning = rgb(0xFFB84D);

constexpr float kControlHeight = 34;
constexpr float kRounding = 8;

enum class Font : std::uint8_t { body, small, strong, title, icon };

void applyStyle();
// Rasterises the fonts for this many device pixels to a page pixel.
void loadFonts(float pixelRatio);
ImFont* font(Font which);

}  // namespace eddy::theme
