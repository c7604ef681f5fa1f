#include "ui/widgets.hpp"

#include <imgui_internal.h>

#include <cmath>
#include <format>

#include "embedded/icons.hpp"
#include "ui/lettering.hpp"

namespace eddy::widgets {
namespace {

using theme::Font;

ImVec2 sizeOf(std::string_view text, Font which, float wrapWidth = 0) {
  if (const auto label = lettering::labelFor(text, which, wrapWidth)) return label->size;
  const ImFont* font = theme::font(which);
  return font->CalcTextSizeA(font->FontSize, FLT_MAX, wrapWidth, text.data(), text.data() + text.size());
}

// A finger leaves the pointer where it lifted, which must not look like hovering.
bool isLit() { return ImGui::IsItemActive() || (ImGui::IsItemHovered() && !isTouch()); }

void fillItem(ImU32 color) {
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), color, theme::kRounding);
}

bool touchIsKept = false;
bool pointerIsCoarse = false;

ImVec2 inItem(float x) { return {x, (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2}; }

}  // namespace

std::map<std::string, Rect>& places() {
  static std::map<std::string, Rect> all;
  return all;
}

void remember(const std::string& name) {
  const ImVec2 corner = ImGui::GetItemRectMin();
  const ImVec2 size = ImGui::GetItemRectSize();
  if (ImGui::IsItemVisible()) places()[name] = {corner.x, corner.y, size.x, size.y};
}

bool area(const std::string& name, ImVec2 size) {
  const bool clicked = ImGui::InvisibleButton(name.c_str(), ImMax(size, {1, 1}));
  remember(name);
  return clicked;
}

void drawText(std::string_view text, ImVec2 position, ImVec2 anchor, Font font, ImU32 color, float wrapWidth) {
  if (text.empty()) return;
  ImDrawList* canvas = ImGui::GetWindowDrawList();
  const ImVec2 corner = ImFloor(position - anchor * sizeOf(text, font, wrapWidth));
  if (const auto label = lettering::labelFor(text, font, wrapWidth)) {
    canvas->AddImage(label->texture, corner, corner + label->size, {0, 0}, {1, 1}, color);
  } else {
    canvas->AddText(theme::font(font), theme::font(font)->FontSize, corner, color, text.data(),
                    text.data() + text.size(), wrapWidth);
  }
}

float textWidth(std::string_view text, Font font) { return sizeOf(text, font).x; }

void paragraph(const std::string& text, Font font, ImU32 color, float width) {
  if (text.empty()) return;
  const float wrapWidth = width > 0 ? width : ImGui::GetContentRegionAvail().x;
  drawText(text, ImGui::GetCursorScreenPos(), {0, 0}, font, color, wrapWidth);
  ImGui::Dummy(sizeOf(text, font, wrapWidth));
}

void tooltip(const std::string& text) {
  if (isTouch() || text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal) || !ImGui::BeginTooltip())
    return;
  paragraph(text, Font::small, theme::colors().text, 280);
  ImGui::EndTooltip();
}

bool button(const std::string& name, const std::string& text, ImVec2 size, Font font, Emphasis emphasis) {
  const bool clicked = area(name, size);
  const ImU32 resting = emphasis == Emphasis::plain ? theme::colors().control : 0;
  const bool isChosen = emphasis == Emphasis::chosen;
  fillItem(isChosen ? theme::colors().accent : (isLit() ? theme::colors().hovered : resting));
  drawText(text, inItem(ImGui::GetItemRectMin().x + size.x / 2), {0.5F, 0.5F}, font,
           isChosen ? theme::colors().onAccent : theme::colors().text);
  return clicked;
}

bool opener(const std::string& name, const std::string& text, ImVec2 size, Font font) {
  const bool clicked = button(name, "", size, font, Emphasis::plain);
  const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  ImGui::PushClipRect(box.Min, box.Max - ImVec2(28, 0), true);
  drawText(text, inItem(box.Min.x + 12), {0, 0.5F}, font, theme::colors().text);
  ImGui::PopClipRect();
  drawText(icons::kChevronDown, inItem(box.Max.x - 10), {1, 0.5F}, Font::strong, theme::colors().quietText);
  return clicked;
}

bool beginMenu(const std::string& name, const std::string& text, ImVec2 size, Font font) {
  if (opener(name, text, size, font)) ImGui::OpenPopup(name.c_str());
  if (!ImGui::IsPopupOpen(name.c_str())) return false;
  const ImRect box(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());

  // It opens towards whichever side has more room.
  const float below = ImGui::GetIO().DisplaySize.y - box.Max.y;
  const bool opensDown = below > box.Min.y;
  ImGui::SetNextWindowPos({box.Max.x, opensDown ? box.Max.y + 4 : box.Min.y - 4}, ImGuiCond_Always,
                          {1, opensDown ? 0.0F : 1.0F});
  ImGui::SetNextWindowSizeConstraints({size.x, 0}, {FLT_MAX, (opensDown ? below : box.Min.y) - 12});
  if (!ImGui::BeginPopup(name.c_str(), ImGuiWindowFlags_NoMove)) return false;
  scrollByTouch();
  return true;
}

bool menuEntry(const std::string& name, const std::string& text, bool isChosen) {
  const float width = std::max(ImGui::GetContentRegionAvail().x, textWidth(text, Font::body) + 20);
  const bool clicked = area(name, {width, target(26)});
  if (isLit()) fillItem(theme::colors().hovered);
  drawText(text, inItem(ImGui::GetItemRectMin().x + 10), {0, 0.5F}, Font::body,
           isChosen ? theme::colors().accent : theme::colors().text);
  if (isChosen && ImGui::IsWindowAppearing()) ImGui::SetScrollHereY();
  if (clicked) ImGui::CloseCurrentPopup();
  return clicked;
}

bool section(const std::string& title, bool openAtFirst) {
  ImGui::Dummy({0, 1});
  ImGui::Separator();
  const std::string name = "section:" + title;
  bool* open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(name.c_str()), openAtFirst);
  if (area(name, {ImGui::GetContentRegionAvail().x, target(28)})) *open = !*open;
  drawText(title, inItem(ImGui::GetItemRectMin().x), {0, 0.5F}, Font::strong,
           isLit() ? theme::colors().accent : theme::colors().text);
  drawText(*open ? icons::kChevronDown : icons::kChevronRight, inItem(ImGui::GetItemRectMax().x), {1, 0.5F},
           Font::strong, theme::colors().quietText);
  return *open;
}

void setCoarse(bool isCoarse) { pointerIsCoarse = isCoarse; }
bool isCoarse() { return pointerIsCoarse; }
float target(float usual) { return pointerIsCoarse ? std::max(usual, theme::kFingertip) : usual; }

bool isTouch() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }

ImVec2 dragSoFar() {
  const ImVec2 drag = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
  return {std::abs(drag.x), std::abs(drag.y)};
}

void keepTouch() { touchIsKept = true; }

void scrollByTouch() {
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  const ImGuiID scroller = window->GetID("touch scroll");
  const ImGuiIO& io = ImGui::GetIO();
  touchIsKept &= io.MouseDown[0];
  if (touchIsKept) return;
  if (ImGui::GetActiveID() == scroller) {
    ImGui::KeepAliveID(scroller);
    ImGui::SetScrollY(ImGui::GetScrollY() - io.MouseDelta.y);
    if (!io.MouseDown[0]) ImGui::ClearActiveID();
    return;
  }
  // A drag that sets off up or down takes over from the control that it began on.
  const ImVec2 drag = dragSoFar();
  const bool beganHere =
      ImGui::GetCurrentContext()->HoveredWindow == window && window->Rect().Contains(io.MouseClickedPos[0]);
  if (isTouch() && io.MouseDown[0] && beganHere && drag.y > 8 && drag.y > drag.x) {
    ImGui::SetActiveID(scroller, window);
  }
}

std::string brief(double value) {
  const bool isLarge = std::abs(value) >= 999.5 && std::abs(value) < 1e7;
  return isLarge ? std::format("{:.0f}", value) : std::format("{:.3g}", value);
}

}  // namespace eddy::widgets
