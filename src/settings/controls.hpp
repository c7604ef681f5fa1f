// Which controls a scene shows, in what order, and how a slider moves. The drawn panel and the Controls dock are two
// views of this.
#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace eddy {

// With just the choices that suit the scene, under the names that suit it.
Setting asShown(const Scene& scene, Setting setting);

struct ControlGroup {
  // Empty for the scene's own controls and variables, which come first and need no heading.
  std::string name;
  bool startsOpen = false;
  Names keys{};
};

std::vector<ControlGroup> controlGroups(const Scene& scene);

// Between a value and a fraction of its slider's travel. A value is rounded, so that links stay readable.
double sliderFraction(const Parameter& parameter, double value);
double sliderValue(const Parameter& parameter, double fraction);

}  // namespace eddy
