#pragma once

#include <optional>

#include "ui/panel.hpp"

namespace eddy {

// Lays out the page for any window, from a phone's to a projector's, and draws everything but the picture.
class Interface {
 public:
  explicit Interface(Lab& lab) : lab_(&lab), panel_(lab) {}

  // The lab must have a frame.
  void draw();
  void togglePanel() { panelChoice_ = !panelIsOpen_; }

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  // Whether a press here is meant for the fluid.
  [[nodiscard]] bool isOnPicture(Vec2 point) const;

 private:
  Lab* lab_;
  Panel panel_;
  // Until the user chooses, the window's size decides.
  std::optional<bool> panelChoice_;
  bool panelIsOpen_ = false;
  Viewport viewport_;
  Rect toolbar_;
};

}  // namespace eddy
