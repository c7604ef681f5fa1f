#include "ui/overlays.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "embedded/icons.hpp"
#include "settings/page.hpp"
#include "settings/tool.hpp"
#include "ui/widgets.hpp"

namespace eddy {
namespace {

using theme::Font;
using widgets::Emphasis;

constexpr float kPadding = 4;
constexpr float kButtonSize = kOverlayHeight - 2 * kPadding;
constexpr float kGroupGap = 13;
// Play, step and reset.
constexpr std::size_t kFixedButtons = 3;
// In the order of `Tool`.
constexpr std::array kToolIcons{icons::kSparkles,  icons::kDroplet, icons::kGlassWater, icons::kWind,
                                icons::kBrickWall, icons::kEraser,  icons::kMove,       icons::kScanSearch,
                                icons::kShapes,    icons::kBubbles, icons::kRotate3d,   icons::kSquareSplitHorizontal,
                                icons::kScale};

void beginOverlay(const char* name, const Rect& place, ImGuiWindowFlags flags = 0) {
  ImGui::SetNextWindowPos({place.x, place.y});
  ImGui::SetNextWindowSize({place.width, place.height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {kPadding, kPadding});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 13);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, theme::colors().floating);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse | flags);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
}

bool hasPanel(const Scene& scene) { return scene.read(pageTable()).chrome == Chrome::full; }

// At the buttons' full size.
struct ToolbarWidths {
  // Of the panel's button and the fixed ones, of the tools, and of everything in one row.
  float fixed, tools, oneRow;
  float buttons;
};

ToolbarWidths widthsOf(const Scene& scene) {
  const auto others = static_cast<float>(kFixedButtons + (hasPanel(scene) ? 1 : 0));
  const auto tools = static_cast<float>(suitedTools(scene).size());
  const float fixed = others * kButtonSize + (hasPanel(scene) ? kGroupGap : 0);
  return {fixed, tools * kButtonSize, fixed + tools * kButtonSize + (tools > 0 ? kGroupGap : 0) + 2 * kPadding,
          others + tools};
}

void drawGradient(const ColorScale& scale, ImVec2 start, ImVec2 size) {
  constexpr int kSegments = 48;
  const float height = size.y / static_cast<float>(scale.bands());
  for (std::size_t band = 0; band < scale.bands(); ++band, start.y += height) {
    for (int segment = 0; segment < kSegments; ++segment) {
      const float from = static_cast<float>(segment) / kSegments;
      const float to = static_cast<float>(segment + 1) / kSegments;
      const ImU32 left = theme::packed(scale.at(from, band));
      const ImU32 right = theme::packed(scale.at(to, band));
      ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
          start + ImVec2(from * size.x, 0), start + ImVec2(to * size.x, height), left, right, right, left);
    }
  }
}

// Empty if all is well. The Measure dock has the whole of a notice.
std::string cautionOf(const Frame& frame) {
  for (const Readings& run : frame.readings) {
    const Setting* tolerance = run.scene->find("tolerance");
    const bool fallsShort = tolerance != nullptr && tolerance->value > 0 && run.scene->engine == "mac" &&
                            run.measure("pressure_residual") > 1.01 * tolerance->value;
    const std::string pane = frame.readings.size() > 1 ? std::format("{}: ", &run - frame.readings.data() + 1) : "";
    if (!run.notice.empty()) return "Caution: see Measure";
    if (run.measure("emission_waiting") != 0) return "Particle limit: emission waits";
    if (fallsShort) return pane + "Tolerance not reached";
  }
  return frame.replaysUntil ? std::format("Replaying to step {}", *frame.replaysUntil) : "";
}

std::string costOf(const Lab& lab) {
  const Frame& frame = lab.frame();
  const std::string iterations = std::format(" · {:.0f} iter.", frame.measure("pressure_iterations"));
  if (lab.isOnGpu()) return "On the GPU" + iterations;
  const bool hasOneSolver = frame.scene->find("pressure") != nullptr && frame.readings.size() == 1;
  return std::format("{:.1f} ms{} · {} thread{}", lab.millisecondsPerStep(), hasOneSolver ? iterations : "",
                     lab.threads(), lab.threads() == 1 ? "" : "s");
}

// Cut short, with an ellipsis, if it is too long.
void drawLine(std::string_view text, ImVec2 corner, float width, Font font, ImU32 color) {
  const bool isCut = widgets::textWidth(text, font) > width;
  const float kept = isCut ? width - widgets::textWidth("...", font) : width;
  ImGui::PushClipRect(corner, corner + ImVec2(kept, kOverlayHeight), true);
  widgets::drawText(text, corner, {0, 0}, font, color);
  ImGui::PopClipRect();
  if (isCut) widgets::drawText("...", corner + ImVec2(kept, 0), {0, 0}, font, color);
}

void drawDivider() {
  const ImVec2 top = ImGui::GetCursorScreenPos() + ImVec2((kGroupGap - 1) / 2, 8);
  ImGui::GetWindowDrawList()->AddRectFilled(top, top + ImVec2(1, kButtonSize - 16), theme::colors().hovered);
  ImGui::SameLine(0, kGroupGap);
}

}  // namespace

Vec2 toolbarSize(const Scene& scene, float room) {
  const auto [fixed, tools, oneRow, buttons] = widthsOf(scene);
  const float canShrinkBy = widgets::isCoarse() ? 0 : buttons * kButtonSize / 3;
  if (oneRow - canShrinkBy <= room || tools == 0)
    return {std::clamp(room, oneRow - canShrinkBy, oneRow), kOverlayHeight};
  return {std::max(fixed, tools) + 2 * kPadding, kOverlayHeight + kButtonSize};
}

void drawToolbar(Lab& lab, const Rect& place, bool& panelIsOpen) {
  const ScenePtr scene = lab.scene();
  const auto [fixed, tools, oneRow, buttons] = widthsOf(*scene);
  const bool hasTwoRows = place.height > kOverlayHeight;
  const ImVec2 size{kButtonSize - (hasTwoRows ? 0 : (oneRow - place.width) / buttons), kButtonSize};
  const auto button = [&](const std::string& name, const char* icon, const std::string& help, Emphasis emphasis) {
    const bool clicked = widgets::button(name, icon, size, Font::icon, emphasis);
    widgets::tooltip(help);
    ImGui::SameLine(0, 0);
    return clicked;
  };
  beginOverlay("toolbar", place);
  if (hasTwoRows) ImGui::SetCursorPos({(place.width - fixed) / 2, kPadding + kButtonSize});
  if (hasPanel(*scene) && button("panel", icons::kSlidersHorizontal, "Show or hide the settings (H)",
                                 panelIsOpen ? Emphasis::plain : Emphasis::none)) {
    panelIsOpen = !panelIsOpen;
  }
  if (hasPanel(*scene)) drawDivider();
  if (button("play", lab.isPlaying() ? icons::kPause : icons::kPlay, "Play or pause (Space)", Emphasis::none))
    lab.togglePlay();
  if (button("step", icons::kStepForward, "One step (.)", Emphasis::none)) lab.stride(Stride::step, false);
  if (button("reset", icons::kRotateCcw, "Start again (R)", Emphasis::none)) lab.reset();
  if (hasTwoRows) {
    ImGui::NewLine();
    ImGui::SetCursorPos({(place.width - tools) / 2, kPadding});
  }
  if (!hasTwoRows && tools > 0) drawDivider();
  for (const Choice& choice : suitedTools(*scene)) {
    const Emphasis emphasis = choice.value == valueOf(toolOf(*scene)) ? Emphasis::chosen : Emphasis::none;
    if (button("tool:" + choice.name, kToolIcons[static_cast<std::size_t>(choice.value)], choice.label, emphasis)) {
      lab.setOwn({{"tool", choice.name}});
    }
  }
  ImGui::End();
}

void drawClock(const Lab& lab, const Rect& place, bool withTitle) {
  const Frame& frame = lab.frame();
  const double dt = frame.scene->value("dt");
  const int decimals = dt < 1 ? std::max(2, static_cast<int>(-std::log10(dt))) : 0;
  const std::string time = std::format("t = {:.{}f}", frame.clock.time, decimals);
  const std::string caution = cautionOf(frame);
  const bool showsTitle = withTitle && caution.empty();
  beginOverlay("clock", place, ImGuiWindowFlags_NoInputs);
  drawLine(showsTitle ? frame.scene->title : time, {place.x + 12, place.y + 8}, place.width - 18, Font::strong,
           theme::colors().text);
  drawLine(showsTitle ? time : (caution.empty() ? costOf(lab) : caution), {place.x + 12, place.y + 28},
           place.width - 18, Font::small, caution.empty() ? theme::colors().quietText : theme::colors().warning);
  widgets::places()["clock"] = place;
  if (showsTitle) widgets::places()["title"] = place;
  ImGui::End();
}

void drawCellKey(const Rect& place) {
  beginOverlay("cell key", place, ImGuiWindowFlags_NoInputs);
  ImVec2 corner{place.x + 12, place.y + 8};
  const float width = (place.width - 24) / 3;
  for (const auto& [label, color] : {std::pair{"Liquid", 0x1C4D9EU}, {"Air", 0x0A0D14U}, {"Solid", 0x8792A8U}}) {
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(width - 6, 16), theme::rgb(color), 3);
    widgets::drawText(label, corner + ImVec2(0, 20), {0, 0}, Font::small, theme::colors().text);
    corner.x += width;
  }
  ImGui::End();
}

void drawPaneHeading(const std::string& label, const std::optional<ColorScale>& scale, const Rect& place) {
  const std::string ends = scale ? widgets::brief(scale->low) + " to " + widgets::brief(scale->high) : "";
  const float labelWidth = widgets::textWidth(label, Font::strong) + 8;
  const bool isTight = labelWidth > place.width;
  ImGui::PushClipRect({place.x, place.y}, {place.x + place.width, place.y + place.height}, false);
  widgets::drawText(label, {place.x, place.y + place.height - 4}, {0, 1}, isTight ? Font::small : Font::strong,
                    theme::colors().text);
  ImGui::PopClipRect();
  if (!scale) return;
  // With no room beside the label, it goes in the pane's own corner.
  const float barWidth = std::min(std::max(widgets::textWidth(ends, Font::small), 90.0F), place.width);
  const bool isBeside = labelWidth + barWidth <= place.width;
  const ImVec2 corner =
      ImVec2(place.x + place.width, place.y + place.height) + (isBeside ? ImVec2(0, -9) : ImVec2(-4, 20));
  if (!isBeside)
    ImGui::GetWindowDrawList()->AddRectFilled(corner - ImVec2(barWidth + 4, 20), corner + ImVec2(4, 10),
                                              theme::colors().floating);
  drawGradient(*scale, corner - ImVec2(barWidth, 0), {barWidth, 6});
  widgets::drawText(ends, corner, {1, 1}, Font::small, theme::colors().quietText);
}

void drawColorBar(const ColorScale& scale, const Rect& place) {
  const float barHeight = scale.bands() > 1 ? 12 : 8;
  const ImVec2 start{place.x + 12, place.y + 26 - barHeight / 2};
  widgets::places()["legend"] = place;
  const float width = place.width - 24;
  beginOverlay("colour bar", place, ImGuiWindowFlags_NoInputs);
  drawGradient(scale, start, {width, barHeight});
  widgets::drawText(scale.label, start - ImVec2(0, 2), {0, 1}, Font::small, theme::colors().text);
  if (widgets::textWidth(std::string(scale.label) + scale.unit, Font::small) + 6 < width)
    widgets::drawText(scale.unit, start + ImVec2(width, -2), {1, 1}, Font::small, theme::colors().quietText);
  for (const float tick : {0.0F, 0.5F, 1.0F}) {
    widgets::drawText(widgets::brief(std::lerp(scale.low, scale.high, tick)),
                      start + ImVec2(tick * width, barHeight + 1), {tick, 0}, Font::small, theme::colors().quietText);
  }
  ImGui::End();
}

}  // namespace eddy
