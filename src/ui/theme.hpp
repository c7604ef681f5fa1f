// Colours, sizes and fonts. Lengths are in the page's own pixels, whatever the screen's pixel ratio.
#pragma once

#include <imgui.h>

#include "core/geometry.hpp"

namespace eddy::theme {

constexpr ImU32 rgb(unsigned hex, unsigned alpha = 255) {
  return IM_COL32((hex >> 16U) & 0xFFU, (hex >> 8U) & 0xFFU, hex & 0xFFU, alpha);
}

inline ImU32 packed(Color color) { return ImGui::ColorConvertFloat4ToU32({color.red, color.green, color.blue, 1}); }

// The same as in web/styles/base.css.
struct Palette {
  Color backdrop;
  ImU32 panel, floating, popup, control, hovered, line, text, quietText, accent, onAccent, warning;
};
const Palette& colors();

constexpr float kControlHeight = 34;
constexpr float kFingertip = 44;
constexpr float kRounding = 8;

enum class Font : std::uint8_t { body, small, strong, icon };

void applyStyle(bool isLight);
// Rasterises the fonts for this many device pixels to a page pixel.
void loadFonts(float pixelRatio);
ImFont* font(Font which);

}  // namespace eddy::theme
