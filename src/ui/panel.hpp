#pragma once

#include "render/viewport.hpp"
#include "ui/curve_editor.hpp"
#include "ui/setting_control.hpp"

namespace eddy {

// The way to other scenes, every setting, and how the run is going.
class Panel {
 public:
  explicit Panel(Lab& lab) : lab_(&lab), controls_(lab), curves_(lab) {}

  void draw(const Rect& place);

 private:
  void drawHeading(const Scene& scene);
  void drawRun();

  Lab* lab_;
  SettingControls controls_;
  CurveEditor curves_;
  int opening_ = 0;
};

}  // namespace eddy
