#pragma once

#include <imgui.h>

#include <array>
#include <string>

#include "ui/lab.hpp"

namespace eddy {

// Draws the control that a row of the parameter table calls for, and sends its changes to the lab.
class SettingControls {
 public:
  explicit SettingControls(Lab& lab) : lab_(&lab) {}

  void draw(const Setting& setting);

 private:
  void drawLabel(const Parameter& parameter, ImVec2 size);
  void drawNumber(const Setting& setting);
  void drawTypedValue(const Setting& setting, ImVec2 size, double shown);
  void drawTrack(const Setting& setting, ImVec2 size, double shown);
  void drawToggle(const Setting& setting);
  void drawChips(const Setting& setting);
  void drawMenu(const Setting& setting);
  void drawColor(const Setting& setting);

  Lab* lab_;
  // The key whose help is open, and the key being dragged.
  std::string explained_;
  std::string dragging_;
  double dragged_ = 0;
};

}  // namespace eddy
