// The few kinds of control that the page is made of.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "render/viewport.hpp"
#include "ui/theme.hpp"

namespace eddy::widgets {

// Where each named control was in the last frame. ImGui has no DOM, so this is how a script finds what to click.
std::map<std::string, Rect>& places();
// Names the item just drawn.
void remember(const std::string& name);

// An invisible item. Returns whether it was clicked.
bool area(const std::string& name, ImVec2 size);

// `anchor` says which point of the text lies at `position`: (0, 0) is its top left and (1, 1) its bottom right.
void drawText(std::string_view text, ImVec2 position, ImVec2 anchor, theme::Font font, ImU32 color,
              float wrapWidth = 0);
float textWidth(std::string_view text, theme::Font font);
// As wide as there is room, unless it is given a width.
void paragraph(const std::string& text, theme::Font font, ImU32 color, float width = 0);
// For the item just drawn, and only for a mouse.
void tooltip(const std::string& text);

enum class Emphasis : std::uint8_t { none, plain, chosen };

bool button(const std::string& name, const std::string& text, ImVec2 size, theme::Font font, Emphasis emphasis);
// A button with a chevron.
bool opener(const std::string& name, const std::string& text, ImVec2 size, theme::Font font);
// One that opens the popup of the same name. Returns whether that is open; if so, call ImGui::EndPopup.
bool beginMenu(const std::string& name, const std::string& text, ImVec2 size, theme::Font font);
bool menuEntry(const std::string& name, const std::string& text, bool isChosen);
// Returns whether it is open.
bool section(const std::string& title, bool openAtFirst);

// Whether the device's main pointer is a finger, and the size that a control then has.
void setCoarse(bool isCoarse);
bool isCoarse();
float target(float usual);

// Whether the last press was a finger's.
bool isTouch();
// How far across and how far up or down the pointer is from where it was pressed.
ImVec2 dragSoFar();
// Lets a finger drag the current window up and down.
void scrollByTouch();
// Stops it from doing so with the present touch, which a control needs for itself.
void keepTouch();

// About three digits, without needless zeros.
std::string brief(double value);

}  // namespace eddy::widgets
