#include "ui/interface.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "render/pane_layout.hpp"
#include "settings/page.hpp"
#include "ui/close_up.hpp"
#include "ui/overlays.hpp"
#include "ui/widgets.hpp"

namespace eddy {

namespace {

constexpr float kPanelWidth = 328;
constexpr float kMargin = 10;
constexpr float kReadoutWidth = 204;
constexpr float kStripHeight = kOverlayHeight + 2 * kMargin;
constexpr float kHeadingHeight = 30;
// Below this width, an upright window has the panel as a sheet along its bottom.
constexpr float kNarrow = 820;
constexpr float kShort = 520;

// Panes of one scale share it, so it is drawn once. That of the first pane is beside the toolbar.
std::optional<ColorScale> legendOver(const Frame& frame, std::size_t pane) {
  const auto showsIt = [&](const Pane& other) {
    return other.legend() && other.scale.looksLike(frame.panes[pane].scale);
  };
  return pane == 0 || std::ranges::any_of(std::span(frame.panes).first(pane), showsIt) ? std::nullopt
                                                                                       : frame.panes[pane].legend();
}

bool showsCellFlags(const Pane& pane) {
  return pane.picture.liquid.width > 0 && pane.scene->read(viewTable()).look == Look::cells;
}

}  // namespace

void Interface::draw(std::optional<Vec2> cursor) {
  widgets::places().clear();
  toolbar_ = {};
  Rect stage = drawPanel();
  const Rect clear = lab_->scene()->read(pageTable()).chrome == Chrome::none ? stage : drawBars(stage);
  // A 3D scene fills its stage, of which the toolbar would cover too much on a short one.
  if (isInPerspective(*lab_->frame().scene) && toolbar_.height > 0 && stage.height < kShort)
    stage.height = toolbar_.y - kMargin / 2;
  viewports_ = layOutPanes(lab_->frame(), clear, stage, kHeadingHeight);
  drawOverPanes(cursor);
  widgets::places()["stage"] = stage;
  widgets::places()["picture"] = isInPerspective(*lab_->frame().scene) ? stage : viewports_.front().whole;
}

Rect Interface::drawPanel() {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const PageSettings page = lab_->scene()->read(pageTable());
  const bool dockNeedsPicture = page.dock == Dock::inside || page.dock == Dock::compare || page.dock == Dock::edit;
  const bool isWanted = window.x >= kNarrow + (dockNeedsPicture ? kPanelWidth : 0) && window.y >= 380 &&
                        !page.presents && page.dock != Dock::controls;
  panelIsOpen_ = page.chrome == Chrome::full && panelChoice_.value_or(isWanted);
  if (!panelIsOpen_) return {0, 0, window.x, window.y};
  if (window.x < kNarrow && window.x < std::max(window.y, 2 * kPanelWidth)) {
    const float top = std::floor(0.54F * window.y);
    panel_.draw({0, top, window.x, window.y - top});
    return {0, 0, window.x, top};
  }
  panel_.draw({0, 0, kPanelWidth, window.y});
  return {kPanelWidth, 0, window.x - kPanelWidth, window.y};
}

// The readouts stand beside the toolbar if they fit, and along the top if not. On a short, wide stage they float there.
Rect Interface::drawBars(const Rect& stage) {
  const Frame& frame = lab_->frame();
  const Vec2 tools = toolbarSize(*lab_->scene(), stage.width - kMargin);
  const float besideTools = (stage.width - tools.x) / 2 - 2 * kMargin;
  const bool isOneRow = besideTools >= 0.7F * kReadoutWidth;
  const bool floats = stage.height < kShort && stage.width > 1.6F * stage.height && frame.panes.size() == 1;
  const float readoutRow = isOneRow ? stage.height - kMargin - kOverlayHeight : kMargin;
  const float topWidth = floats ? 0.7F * kReadoutWidth : (stage.width - 3 * kMargin) / 2;
  const float readoutWidth = std::min(kReadoutWidth, isOneRow ? besideTools : topWidth);

  toolbar_ = {std::floor(stage.x + (stage.width - tools.x) / 2), stage.height - kMargin - tools.y, tools.x, tools.y};
  bool wantsPanel = panelIsOpen_;
  drawToolbar(*lab_, toolbar_, wantsPanel);
  if (wantsPanel != panelIsOpen_) togglePanel();

  const bool isTitled = panelIsOpen_ || lab_->scene()->read(pageTable()).presents;
  drawClock(*lab_, {stage.x + kMargin, readoutRow, readoutWidth, kOverlayHeight}, !isOneRow || !isTitled);
  const Rect place{stage.x + stage.width - kMargin - readoutWidth, readoutRow, readoutWidth, kOverlayHeight};
  if (const std::optional<ColorScale> legend = frame.panes.front().legend()) {
    drawColorBar(*legend, place);
  } else if (std::ranges::any_of(frame.panes, showsCellFlags)) {
    drawCellKey(place);
  }
  const float top = isOneRow || floats ? kMargin : kStripHeight;
  return {stage.x + kMargin, top, std::max(stage.width - 2 * kMargin, 1.0F),
          std::max(toolbar_.y - kMargin - top, 1.0F)};
}

void Interface::drawOverPanes(std::optional<Vec2> cursor) {
  const Frame& frame = lab_->frame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("panes", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  for (std::size_t k = 0; k < frame.panes.size(); ++k) {
    const Pane& pane = frame.panes[k];
    const Rect& seen = viewports_[k].visible;
    if (frame.panes.size() > 1) {
      drawPaneHeading(pane.label, legendOver(frame, k), {seen.x, seen.y - kHeadingHeight, seen.width, kHeadingHeight});
      widgets::places()[std::format("picture{}", k + 1)] = viewports_[k].whole;
    }
    ImGui::PushClipRect({seen.x, seen.y}, {seen.x + seen.width, seen.y + seen.height}, false);
    const bool isPicked = frame.cell && k == frame.chosen;
    if (pane.isInBox()) {
      drawInBox(pane, Camera(*pane.scene, lab_->scene()->read(cameraTable()), viewports_[k]),
                isPicked ? &*frame.cell : nullptr);
    } else {
      drawNumbers(pane, viewports_[k]);
      drawForces(pane, viewports_[k]);
      if (isPicked) drawPickedCell(*frame.cell, pane, viewports_[k]);
    }
    ImGui::PopClipRect();
  }
  if (cursor) {
    ImGui::GetWindowDrawList()->AddCircle({cursor->x, cursor->y}, 11, theme::rgb(0), 0, 5);
    ImGui::GetWindowDrawList()->AddCircle({cursor->x, cursor->y}, 11, theme::rgb(0xFFFFFF), 0, 2);
  }
  ImGui::End();
}

std::optional<std::size_t> Interface::paneAt(Vec2 point) const {
  if (toolbar_.contains(point) || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return std::nullopt;
  const auto found =
      std::ranges::find_if(viewports_, [&](const Viewport& each) { return each.visible.contains(point); });
  return found == viewports_.end() ? std::nullopt : std::optional(found - viewports_.begin());
}

}  // namespace eddy
