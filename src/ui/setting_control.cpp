#include "ui/setting_control.hpp"

#include <algorithm>
#include <format>

#include "settings/controls.hpp"
#include "ui/widgets.hpp"

namespace eddy {
namespace {

using theme::Font;
using widgets::Emphasis;

constexpr float kKnobRadius = 7;
constexpr std::string_view kRestarts = "(restarts)";

float controlHeight() { return widgets::target(theme::kControlHeight); }
float roomAcross() { return ImGui::GetContentRegionAvail().x; }

}  // namespace

void SettingControls::draw(const Setting& setting) {
  const Parameter& parameter = setting.parameter;
  ImGui::PushID(parameter.key.c_str());
  switch (parameter.kind) {
    case ValueKind::number:
    case ValueKind::integer: drawNumber(setting); break;
    case ValueKind::toggle: drawToggle(setting); break;
    case ValueKind::choice: setting.isOwn("view") ? drawChips(setting) : drawMenu(setting); break;
    case ValueKind::color: drawColor(setting); break;
  }
  if (explained_ == parameter.key) {
    const char* restarts = parameter.effect == Effect::restart ? " Changing it restarts the run." : "";
    widgets::paragraph(std::format("{}{} In a link: {}.", parameter.help, restarts, parameter.key), Font::small,
                       theme::colors().accent);
  }
  ImGui::PopID();
}

// A finger cannot hover, so a tap on the label opens the help too.
void SettingControls::drawLabel(const Parameter& parameter, ImVec2 size) {
  if (widgets::area(parameter.key + ":help", size)) explained_ = explained_ == parameter.key ? "" : parameter.key;
  widgets::tooltip(parameter.help);
  ImGui::PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
  const ImVec2 start = ImGui::GetItemRectMin() + ImVec2(0, size.y / 2);
  const bool restarts = parameter.effect == Effect::restart;
  const float width = widgets::textWidth(parameter.label, Font::body);
  if (restarts && size.y >= theme::kControlHeight) {
    widgets::drawText(parameter.label, start, {0, 1}, width > size.x ? Font::small : Font::body, theme::colors().text);
    widgets::drawText(kRestarts, start, {0, 0}, Font::small, theme::colors().quietText);
  } else if (width > size.x && size.y >= theme::kControlHeight) {
    widgets::drawText(parameter.label, start, {0, 0.5F}, Font::small, theme::colors().text, size.x);
  } else {
    widgets::drawText(parameter.label, start, {0, 0.5F}, Font::body, theme::colors().text);
    if (restarts)
      widgets::drawText(kRestarts, start + ImVec2(width + 6, 0), {0, 0.45F}, Font::small, theme::colors().quietText);
  }
  ImGui::PopClipRect();
  ImGui::SameLine(0, 0);
}

void SettingControls::drawNumber(const Setting& setting) {
  const Parameter& parameter = setting.parameter;
  const double shown = dragging_ == parameter.key ? dragged_ : setting.value;
  // A fingertip needs the whole height of a row for each part, so they stand side by side.
  if (widgets::isCoarse()) {
    constexpr float kValueWidth = 70;
    drawLabel(parameter, {0.34F * roomAcross(), theme::kFingertip});
    drawTrack(setting, {roomAcross() - kValueWidth, theme::kFingertip}, shown);
    ImGui::SameLine(0, 0);
    return drawTypedValue(setting, {kValueWidth, theme::kFingertip}, shown);
  }
  const float markWidth = parameter.effect == Effect::restart ? widgets::textWidth(kRestarts, Font::small) + 6 : 0;
  const float labelWidth =
      std::min(widgets::textWidth(parameter.label, Font::body) + markWidth + 4, 0.7F * roomAcross());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  drawLabel(parameter, {labelWidth, 22});
  drawTypedValue(setting, {roomAcross(), 22}, shown);
  ImGui::PopStyleVar();
  drawTrack(setting, {roomAcross(), 20}, shown);
}

void SettingControls::drawTypedValue(const Setting& setting, ImVec2 size, double shown) {
  const Parameter& parameter = setting.parameter;
  if (widgets::area(parameter.key + ":value", size)) lab_->page().askForValue(parameter.key);
  widgets::tooltip("Click to type " + parameter.describeAllowed() + ".");
  const ImVec2 end = ImGui::GetItemRectMax() - ImVec2(0, size.y / 2);
  if (widgets::isCoarse() && !parameter.unit.empty()) {
    widgets::drawText(widgets::brief(shown), end, {1, 1}, Font::strong, theme::colors().text);
    return widgets::drawText(parameter.unit, end + ImVec2(0, 4), {1, 0}, Font::small, theme::colors().quietText);
  }
  const float unitWidth = parameter.unit.empty() ? 0 : widgets::textWidth(parameter.unit, Font::small) + 4;
  widgets::drawText(parameter.unit, end, {1, 0.45F}, Font::small, theme::colors().quietText);
  widgets::drawText(widgets::brief(shown), end - ImVec2(unitWidth, 0), {1, 0.5F}, Font::strong, theme::colors().text);
}

void SettingControls::drawTrack(const Setting& setting, ImVec2 size, double shown) {
  const Parameter& parameter = setting.parameter;
  const bool released = widgets::area(parameter.key, size);
  const ImVec2 left = ImGui::GetItemRectMin() + ImVec2(kKnobRadius, size.y / 2);
  const float length = ImGui::GetItemRectSize().x - 2 * kKnobRadius;

  // A finger may be about to scroll, so it moves the knob only once it has gone sideways.
  const bool slides = !widgets::isTouch() || dragging_ == parameter.key || widgets::dragSoFar().x > 8;
  if (released || (ImGui::IsItemActive() && slides)) {
    dragging_ = parameter.key;
    dragged_ = sliderValue(parameter, (ImGui::GetIO().MousePos.x - left.x) / length);
  }
  if (dragging_ == parameter.key) {
    const bool waits = parameter.effect == Effect::restart && ImGui::IsItemActive();
    if (!waits && dragged_ != setting.value) lab_->set(parameter, dragged_);
    if (!ImGui::IsItemActive()) dragging_.clear();
  }

  ImDrawList* canvas = ImGui::GetWindowDrawList();
  const ImVec2 knob = left + ImVec2(length * static_cast<float>(sliderFraction(parameter, shown)), 0);
  const ImVec2 zero = left + ImVec2(length * static_cast<float>(sliderFraction(parameter, 0)), 0);
  canvas->AddRectFilled(left - ImVec2(kKnobRadius, 2), left + ImVec2(length + kKnobRadius, 2), theme::colors().hovered,
                        2);
  const float filledFrom = zero.x > left.x ? std::min(zero.x, knob.x) : left.x - kKnobRadius;
  canvas->AddRectFilled({filledFrom, left.y - 2}, {std::max(zero.x, knob.x), left.y + 2}, theme::colors().accent, 2);
  canvas->AddCircleFilled(knob, kKnobRadius, theme::colors().text, 24);
}

void SettingControls::drawToggle(const Setting& setting) {
  constexpr ImVec2 kSwitch{36, 20};
  const float height = widgets::target(26);
  const bool isOn = setting.value != 0;
  drawLabel(setting.parameter, {roomAcross() - 2 * kSwitch.x, height});
  if (widgets::area(setting.parameter.key, {roomAcross(), height})) lab_->set(setting.parameter, isOn ? 0 : 1);
  const ImVec2 end = ImGui::GetItemRectMax() - ImVec2(0, (height - kSwitch.y) / 2);
  const float radius = kSwitch.y / 2;
  ImDrawList* canvas = ImGui::GetWindowDrawList();
  canvas->AddRectFilled(end - kSwitch, end, isOn ? theme::colors().accent : theme::colors().hovered, radius);
  canvas->AddCircleFilled(end - ImVec2(isOn ? radius : kSwitch.x - radius, radius), kKnobRadius,
                          isOn ? theme::colors().onAccent : theme::colors().quietText, 24);
}

void SettingControls::drawChips(const Setting& setting) {
  constexpr int kInRow = 3;
  const Parameter& parameter = setting.parameter;
  const ImVec2 size{(roomAcross() - (kInRow - 1) * ImGui::GetStyle().ItemSpacing.x) / kInRow, widgets::target(30)};
  int drawn = 0;
  for (const Choice& choice : parameter.choices) {
    if (drawn++ % kInRow != 0) ImGui::SameLine();
    const Emphasis emphasis = choice.value == setting.value ? Emphasis::chosen : Emphasis::plain;
    if (widgets::button(parameter.key + ":" + choice.name, choice.label, size, Font::small, emphasis)) {
      lab_->set(parameter, choice.value);
    }
  }
}

void SettingControls::drawMenu(const Setting& setting) {
  const Parameter& parameter = setting.parameter;
  const Choice& chosen = *std::ranges::find(parameter.choices, setting.value, &Choice::value);
  drawLabel(parameter, {0.37F * roomAcross(), controlHeight()});
  if (!widgets::beginMenu(parameter.key, chosen.label, {roomAcross(), controlHeight()}, Font::body)) return;
  for (const Choice& choice : parameter.choices) {
    if (widgets::menuEntry(parameter.key + ":" + choice.name, choice.label, &choice == &chosen)) {
      lab_->set(parameter, choice.value);
    }
  }
  ImGui::EndPopup();
}

void SettingControls::drawColor(const Setting& setting) {
  const Parameter& parameter = setting.parameter;
  const Color color = Color::fromHex(static_cast<std::uint32_t>(setting.value));
  drawLabel(parameter, {roomAcross() - 72, controlHeight()});
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImDrawList* canvas = ImGui::GetWindowDrawList();
  const bool isOpen = widgets::beginMenu(parameter.key, "", {roomAcross(), controlHeight()}, Font::body);
  canvas->AddRectFilled(corner + ImVec2(7, 7), corner + ImVec2(40, controlHeight() - 7), theme::packed(color), 4);
  if (!isOpen) return;
  std::array parts{color.red, color.green, color.blue};
  ImGui::SetNextItemWidth(220);
  if (ImGui::ColorPicker3("##picker", parts.data(), ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoInputs)) {
    lab_->set(parameter, Color{parts[0], parts[1], parts[2]}.hex());
  }
  widgets::remember(parameter.key + ":picker");
  ImGui::EndPopup();
}

}  // namespace eddy
