// What floats over the picture.
#pragma once

#include "render/viewport.hpp"
#include "ui/lab.hpp"

namespace eddy {

constexpr float kOverlayHeight = 52;

// For a finger, it takes a second row rather than shrink its buttons.
Vec2 toolbarSize(const Scene& scene, float room);
void drawToolbar(Lab& lab, const Rect& place, bool& panelIsOpen);
// The time, and the cost of a step. With a title, for where the panel is not there to give it.
void drawClock(const Lab& lab, const Rect& place, bool withTitle);
// For a liquid's cell flags.
void drawCellKey(const Rect& place);
// Over one of several panes, with its own colour bar if it is given one.
void drawPaneHeading(const std::string& label, const std::optional<ColorScale>& scale, const Rect& place);
void drawColorBar(const ColorScale& scale, const Rect& place);

}  // namespace eddy
