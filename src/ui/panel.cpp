#include "ui/panel.hpp"

#include <algorithm>
#include <format>

#include <utility>
#include "scene/presets.hpp"
#include "settings/controls.hpp"
#include "ui/widgets.hpp"

namespace eddy {
namespace {

using theme::Font;

constexpr float kPickerHeight = 40;

// With a bar behind it if `fraction` is above zero.
void drawReadout(std::string_view label, const std::string& value, double fraction = 0) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, 17};
  ImGui::Dummy(size);
  if (fraction > 0) {
    const ImVec2 start = corner + ImVec2(0.28F * size.x, 5);
    ImGui::GetWindowDrawList()->AddRectFilled(
        start, start + ImVec2(2 + static_cast<float>(0.45 * fraction) * size.x, 7), theme::colors().accent, 2);
  }
  widgets::drawText(label, corner, {0, 0}, Font::small, theme::colors().quietText);
  widgets::drawText(value, corner + ImVec2(size.x, 0), {1, 0}, Font::small, theme::colors().text);
}

// "pre_project" becomes "Pre project".
std::string asLabel(std::string_view name) {
  std::string label(name);
  std::ranges::replace(label, '_', ' ');
  label[0] = static_cast<char>(std::toupper(label[0]));
  return label;
}

}  // namespace

void Panel::draw(const Rect& place) {
  // A control may replace the lab's scene while this one is being drawn.
  const ScenePtr scene = lab_->scene();
  ImGui::SetNextWindowPos({place.x, place.y});
  ImGui::SetNextWindowSize({place.width, place.height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {16, 14});
  ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  widgets::scrollByTouch();

  if (std::exchange(opening_, lab_->openings()) != lab_->openings()) ImGui::SetScrollY(0);
  drawHeading(*scene);
  widgets::paragraph(scene->caption, Font::small, theme::colors().quietText);
  ImGui::Dummy({0, 2});
  if (!scene->schema->curves.empty()) curves_.draw(*scene);
  for (const auto& [name, startsOpen, keys] : controlGroups(*scene)) {
    if (!name.empty() && !widgets::section(name, startsOpen)) continue;
    for (const std::string& key : keys) controls_.draw(lab_->shown(scene->setting(key)));
  }
  if (widgets::section("Performance", false)) drawRun();
  ImGui::End();
}

void Panel::drawHeading(const Scene& scene) {
  const bool hasDefaults = scene.preset != kCustomScene;
  const ImVec2 small{hasDefaults ? 66.0F : 0.0F, widgets::target(kPickerHeight)};
  const float width = ImGui::GetContentRegionAvail().x - (hasDefaults ? small.x + ImGui::GetStyle().ItemSpacing.x : 0);
  if (widgets::opener("preset", scene.title, {width, small.y}, Font::strong)) lab_->page().openPicker();
  if (!hasDefaults) return;
  ImGui::SameLine();
  if (widgets::button("defaults", "Restore\ndefaults", small, Font::small, widgets::Emphasis::plain))
    lab_->restoreDefaults();
  widgets::tooltip("Opens this preset as it comes. Undo brings your changes back.");
}

void Panel::drawRun() {
  const Frame& frame = lab_->frame();
  const double total = lab_->millisecondsPerStep();
  for (const StageTime& stage : frame.stageTimes) {
    drawReadout(asLabel(stage.name), std::format("{:.2f} ms", stage.milliseconds), stage.milliseconds / total);
  }
  drawReadout("Whole step", std::format("{:.2f} ms", total));
  const Domain& domain = frame.readings[frame.chosen].scene->domain;
  if (frame.readings.size() > 1) drawReadout(std::format("Pane {}", frame.chosen + 1), frame.panes[frame.chosen].label);
  drawReadout("Solver iterations", widgets::brief(frame.measure("pressure_iterations")));
  drawReadout("Grid", describeGrid(domain));
  drawReadout("Threads", std::to_string(lab_->threads()));
  if (lab_->isOnGpu())
    widgets::paragraph("These are the times to give the GPU its work, not to do it.", Font::small,
                       theme::colors().quietText);
}

}  // namespace eddy
