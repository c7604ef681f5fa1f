#pragma once

#include <optional>
#include <vector>

#include "render/viewport.hpp"
#include "ui/lab.hpp"
#include "ui/panel.hpp"

namespace eddy {

// Lays out the canvas for any window, from a phone's to a projector's, and draws everything but the pictures.
class Interface {
 public:
  explicit Interface(Lab& lab) : lab_(&lab), panel_(lab) {}

  // The lab must have a frame. The cursor is the keyboard's, if that is in use.
  void draw(std::optional<Vec2> cursor);
  void togglePanel() { panelChoice_ = !panelIsOpen_; }

  // One for each pane.
  [[nodiscard]] std::span<const Viewport> viewports() const { return viewports_; }
  // The pane that a press here is meant for.
  [[nodiscard]] std::optional<std::size_t> paneAt(Vec2 point) const;

 private:
  // Each returns the room that it leaves.
  Rect drawPanel();
  Rect drawBars(const Rect& stage);
  void drawOverPanes(std::optional<Vec2> cursor);

  Lab* lab_;
  Panel panel_;
  // Until the user chooses, the window's size decides.
  std::optional<bool> panelChoice_;
  bool panelIsOpen_ = false;
  std::vector<Viewport> viewports_;
  Rect toolbar_;
};

}  // namespace eddy
