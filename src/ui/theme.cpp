#include "ui/theme.hpp"

#include <array>

#include "embedded/font_files.hpp"

namespace eddy::theme {
namespace {

// Latin, Greek, punctuation and mathematics; and the private area where the icons are. A font has only its subset.
constexpr std::array<ImWchar, 7> kLetters{0x20, 0x17F, 0x391, 0x3C9, 0x2010, 0x2265, 0};
constexpr std::array<ImWchar, 3> kIcons{0xE000, 0xF8FF, 0};

constexpr Palette kDark{Color::fromHex(0x0F121A),
                        rgb(0x171B26),
                        rgb(0x171B26, 232),
                        rgb(0x1F2432),
                        rgb(0x262C3C),
                        rgb(0x343C52),
                        rgb(0x2A3042),
                        rgb(0xEDF0F7),
                        rgb(0xA3ACC2),
                        rgb(0x58C4F6),
                        rgb(0x07131C),
                        rgb(0xFFB84D)};
constexpr Palette kLight{Color::fromHex(0xEEF1F6),
                         rgb(0xFFFFFF),
                         rgb(0xFFFFFF, 240),
                         rgb(0xFFFFFF),
                         rgb(0xE4E8F0),
                         rgb(0xCDD4E2),
                         rgb(0xD8DDE8),
                         rgb(0x10141F),
                         rgb(0x485169),
                         rgb(0x0A62A8),
                         rgb(0xFFFFFF),
                         rgb(0x8A4B00)};
const Palette* palette = &kDark;

void addFont(std::string_view name, float size, float pixelRatio, bool joinsPrevious = false) {
  const std::string_view file = contentsOf(fontFiles(), name);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.RasterizerDensity = pixelRatio;
  config.OversampleH = pixelRatio < 2 ? 3 : 1;
  config.RasterizerMultiply = pixelRatio < 2 ? 1.15F : 1;
  config.MergeMode = joinsPrevious;
  config.GlyphOffset.y = joinsPrevious ? 2 : 0;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()), size,
                                             &config, name == "icons" ? kIcons.data() : kLetters.data());
}

}  // namespace

const Palette& colors() { return *palette; }

void applyStyle(bool isLight) {
  palette = isLight ? &kLight : &kDark;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {10, 10};
  style.FramePadding = {10, 8};
  style.ItemSpacing = {6, 6};
  style.WindowBorderSize = 0;
  style.WindowMinSize = {1, 1};
  style.FrameRounding = style.PopupRounding = kRounding;
  style.ScrollbarSize = 10;
  style.SelectableTextAlign = {0, 0.5F};
  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  paint(colors().text, {ImGuiCol_Text});
  paint(colors().quietText, {ImGuiCol_TextDisabled});
  paint(colors().panel, {ImGuiCol_WindowBg});
  paint(colors().popup, {ImGuiCol_PopupBg});
  paint(colors().line, {ImGuiCol_Separator});
  paint(colors().control, {ImGuiCol_FrameBg, ImGuiCol_Button});
  paint(colors().hovered,
        {ImGuiCol_Border, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
  paint(rgb(0x58C4F6, 56), {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
  paint(0, {ImGuiCol_ScrollbarBg});
}

// In the order of `Font`.
void loadFonts(float pixelRatio) {
  ImGui::GetIO().Fonts->Clear();
  addFont("regular", 18, pixelRatio);
  addFont("regular", 16, pixelRatio);
  addFont("semibold", 18, pixelRatio);
  addFont("icons", 16, pixelRatio, true);

  addFont("icons", 20, pixelRatio);
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

}  // namespace eddy::theme
