#include "ui/interface.hpp"

#include <algorithm>

#include "ui/overlays.hpp"
#include "ui/widgets.hpp"

namespace eddy {
namespace {

constexpr float kPanelWidth = 328;
constexpr float kMargin = 10;
constexpr float kReadoutWidth = 204;
constexpr float kStripHeight = kOverlayHeight + 2 * kMargin;
// Below this width, an upright window has the panel as a sheet along its bottom.
constexpr float kNarrow = 820;

}  // namespace

void Interface::draw() {
  widgets::places().clear();
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const bool isSheet = window.x < kNarrow && window.x < std::max(window.y, 2 * kPanelWidth);
  bool panelIsOpen = panelIsOpen_ = panelChoice_.value_or(window.x >= kNarrow && window.y >= 380);

  Rect stage{0, 0, window.x, window.y};
  if (panelIsOpen && isSheet) {
    stage.height = std::floor(0.54F * window.y);
    panel_.draw({0, stage.height, window.x, window.y - stage.height});
  } else if (panelIsOpen) {
    stage = {kPanelWidth, 0, window.x - kPanelWidth, window.y};
    panel_.draw({0, 0, kPanelWidth, window.y});
  }

  // The readouts stand beside the toolbar if they fit, and along the top if not.
  const Frame& frame = lab_->frame();
  const float toolsWidth = toolbarWidth(*lab_->scene(), stage.width - kMargin);
  const float bottomRow = stage.height - kMargin - kOverlayHeight;
  const bool isOneRow = stage.width >= toolsWidth + 2 * kReadoutWidth + 4 * kMargin;
  const float readoutRow = isOneRow ? bottomRow : kMargin;
  const float readoutWidth = std::min(kReadoutWidth, (stage.width - 3 * kMargin) / 2);
  toolbar_ = {std::floor(stage.x + (stage.width - toolsWidth) / 2), bottomRow, toolsWidth, kOverlayHeight};
  drawToolbar(*lab_, toolbar_, panelIsOpen);
  drawClock(*lab_, {stage.x + kMargin, readoutRow, readoutWidth, kOverlayHeight}, !isOneRow);
  ViewSettings view = frame.scene->read(viewTable());
  const Rect legend{stage.x + stage.width - kMargin - readoutWidth, readoutRow, readoutWidth, kOverlayHeight};
  if (frame.scene->isLandscape()) {
    view.fit = Fit::cover;
    drawColorBar({"Lava temperature", "K", Colormap::blackBody, 650, 1450}, legend);
  } else if (!frame.scene->hasLiquid() || view.field != ViewedField::smoke) {
    drawColorBar(frame.scale, legend);
  } else if (view.look == Look::cells) {
    drawCellKey(legend);
  }
  if (panelIsOpen != panelIsOpen_) panelChoice_ = panelIsOpen;

  const float top = isOneRow ? kMargin : kStripHeight;
  const Rect clear{stage.x + kMargin, top, std::max(stage.width - 2 * kMargin, 1.0F),
                   std::max(stage.height - top - kStripHeight, 1.0F)};
  viewport_ = Viewport(frame.picture.domain, view.fit == Fit::contain ? clear : stage, stage, view);
  widgets::places()["picture"] = frame.scene->isLandscape() ? stage : viewport_.whole;
}

bool Interface::isOnPicture(Vec2 point) const {
  const bool menuIsOpen = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  return viewport_.visible.contains(point) && !toolbar_.contains(point) && !menuIsOpen;
}

}  // namespace eddy
