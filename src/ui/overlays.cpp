#include "ui/overlays.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "embedded/icons.hpp"
#include "settings/page.hpp"
#include "settings/tool.hpp"
#include "ui/widgets.hpp"

namespace eddy {
namespace {

using theme::Font;
using widgets::Emphasis;

constexpr float kPadding = 6;
constexpr float kButtonSize = kOverlayHeight - 2 * kPadding;
constexpr float kGroupGap = 13;
// Play, step and reset.
constexpr std::size_t kFixedButtons = 3;
// In the order of `Tool`.
constexpr std::array kToolIcons{icons::kSparkles,  icons::kDroplet, icons::kGlassWater, icons::kWind,
                                icons::kBrickWall, icons::kEraser,  icons::kMove,       icons::kScanSearch};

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

float buttonCount(const Scene& scene) {
  return static_cast<float>(kFixedButtons + (hasPanel(scene) ? 1 : 0) + suitedTools(scene).size());
}

// The padding and the gaps between groups.
float spaceIn(const Scene& scene) {
  return 2 * kPadding + (suitedTools(scene).empty() ? 0 : kGroupGap) + (hasPanel(scene) ? kGroupGap : 0);
}

void drawGradient(const ColorScale& scale, ImVec2 start, ImVec2 size) {
  constexpr int kSegments = 48;
  for (int segment = 0; segment < kSegments; ++segment) {
    const float from = static_cast<float>(segment) / kSegments;
    const float to = static_cast<float>(segment + 1) / kSegments;
    const ImU32 left = theme::packed(scale.at(from));
    const ImU32 right = theme::packed(scale.at(to));
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(start + ImVec2(from * size.x, 0),
                                                        start + ImVec2(to * size.x, size.y), left, right, right, left);
  }
}

void drawDivider() {
  const ImVec2 top = ImGui::GetCursorScreenPos() + ImVec2((kGroupGap - 1) / 2, 8);
  ImGui::GetWindowDrawList()->AddRectFilled(top, top + ImVec2(1, kButtonSize - 16), theme::colors().hovered);
  ImGui::SameLine(0, kGroupGap);
}

}  // namespace

float toolbarWidth(const Scene& scene, float room) {
  return std::min(buttonCount(scene) * kButtonSize + spaceIn(scene), room);
}

void drawToolbar(Lab& lab, const Rect& place, bool& panelIsOpen) {
  const ScenePtr scene = lab.scene();
  const ImVec2 size{(place.width - spaceIn(*scene)) / buttonCount(*scene), kButtonSize};
  const auto button = [&](const std::string& name, const char* icon, const std::string& help, Emphasis emphasis) {
    const bool clicked = widgets::button(name, icon, size, Font::icon, emphasis);
    widgets::tooltip(help);
    ImGui::SameLine(0, 0);
    return clicked;
  };
  beginOverlay("toolbar", place);
  if (hasPanel(*scene) && button("panel", icons::kSlidersHorizontal, "Show or hide the settings (H)",
                                 panelIsOpen ? Emphasis::plain : Emphasis::none)) {
    panelIsOpen = !panelIsOpen;
  }
  if (hasPanel(*scene)) drawDivider();
  if (button("play", lab.isPlaying() ? icons::kPause : icons::kPlay, "Play or pause (Space)", Emphasis::none))
    lab.togglePlay();
  if (button("step", icons::kStepForward, "One step (.)", Emphasis::none)) lab.stride(Stride::step, false);
  if (button("reset", icons::kRotateCcw, "Start again (R)", Emphasis::none)) lab.reset();
  if (!suitedTools(*scene).empty()) drawDivider();
  for (const Choice& choice : suitedTools(*scene)) {
    const Emphasis emphasis = choice.value == valueOf(toolOf(*scene)) ? Emphasis::chosen : Emphasis::none;
    if (button("tool:" + choice.name, kToolIcons[static_cast<std::size_t>(choice.value)], choice.label, emphasis)) {
      lab.set("tool", choice.name);
    }
  }
  ImGui::End();
}

void drawClock(const Lab& lab, const Rect& place, bool withTitle) {
  const Frame& frame = lab.frame();
  const std::string time = std::format("t = {:.{}f}", frame.clock.time, frame.scene->value("dt") < 1 ? 2 : 0);
  const int threads = lab.threads();
  std::string detail = std::format("{:.1f} ms · {:.0f} iter. · {} thread{}", lab.millisecondsPerStep(),
                                   frame.measure("pressure_iterations"), threads, threads == 1 ? "" : "s");
  if (frame.scene->find("pressure") == nullptr)
    detail = std::format("{:.1f} ms · {} thread{}", lab.millisecondsPerStep(), threads, threads == 1 ? "" : "s");
  if (lab.isOnGpu()) detail = std::format("On the GPU · {:.0f} iter.", frame.measure("pressure_iterations"));
  const Setting* tolerance = frame.scene->find("tolerance");
  const bool fallsShort = tolerance != nullptr && tolerance->value > 0 && frame.scene->engine == "mac" &&
                          frame.measure("pressure_residual") > 1.01 * tolerance->value;
  if (withTitle) detail = time;
  const bool isWaiting = frame.measure("emission_waiting") != 0;
  if (fallsShort) detail = "Tolerance not reached";
  if (isWaiting) detail = "Particle limit: emission waits";
  // The Measure dock has the whole of it.
  if (!frame.notice.empty()) detail = "Caution: see Measure";
  beginOverlay("clock", place, ImGuiWindowFlags_NoInputs);
  widgets::drawText(withTitle ? frame.scene->title : time, {place.x + 12, place.y + 8}, {0, 0}, Font::strong,
                    theme::colors().text);
  widgets::drawText(
      detail, {place.x + 12, place.y + 28}, {0, 0}, Font::small,
      fallsShort || isWaiting || !frame.notice.empty() ? theme::colors().warning : theme::colors().quietText);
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
  const float barWidth = std::min(place.width - labelWidth, 110.0F);
  const bool isTight = labelWidth > place.width;
  ImGui::PushClipRect({place.x, place.y}, {place.x + place.width, place.y + place.height}, false);
  widgets::drawText(label, {place.x, place.y + place.height - 4}, {0, 1}, isTight ? Font::small : Font::strong,
                    theme::colors().text);
  if (scale && barWidth > widgets::textWidth(ends, Font::small)) {
    const ImVec2 corner{place.x + place.width, place.y + place.height - 9};
    drawGradient(*scale, corner - ImVec2(barWidth, 0), {barWidth, 6});
    widgets::drawText(ends, corner, {1, 1}, Font::small, theme::colors().quietText);
  }
  ImGui::PopClipRect();
}

void drawColorBar(const ColorScale& scale, const Rect& place) {
  constexpr float kBarHeight = 8;
  const ImVec2 start{place.x + 12, place.y + 22};
  const float width = place.width - 24;
  beginOverlay("colour bar", place, ImGuiWindowFlags_NoInputs);
  drawGradient(scale, start, {width, kBarHeight});
  widgets::drawText(scale.label, start - ImVec2(0, 2), {0, 1}, Font::small, theme::colors().text);
  if (widgets::textWidth(std::string(scale.label) + scale.unit, Font::small) + 6 < width)
    widgets::drawText(scale.unit, start + ImVec2(width, -2), {1, 1}, Font::small, theme::colors().quietText);
  for (const float tick : {0.0F, 0.5F, 1.0F}) {
    widgets::drawText(widgets::brief(std::lerp(scale.low, scale.high, tick)),
                      start + ImVec2(tick * width, kBarHeight + 2), {tick, 0}, Font::small, theme::colors().quietText);
  }
  ImGui::End();
}

}  // namespace eddy
