#pragma once

#include <SDL.h>
#include <optional>

#include "ui/interface.hpp"
#include "ui/pointers.hpp"

namespace eddy {

// Turns SDL's events into actions. The keyboard has a cursor of its own, so that it can do all that a pointer can.
class Input {
 public:
  Input(Lab& lab, Interface& interface) : lab_(&lab), interface_(&interface), pointers_(lab) {}

  void handle(const SDL_Event& event);
  // Acts on what has happened in the last `seconds`.
  void flush(float seconds);
  // From the press itself, since the key may have gone down while the canvas had no focus.
  void noteShift(bool isHeld) { pressHasShift_ = isHeld; }
  [[nodiscard]] bool isActive() const { return pointers_.anyDown(); }
  [[nodiscard]] std::optional<Vec2> cursor() const { return cursor_; }

 private:
  void handleMouseButton(const SDL_MouseButtonEvent& event);
  void handleFinger(const SDL_TouchFingerEvent& event);
  void handleKey(const SDL_KeyboardEvent& event);
  void handleCommandKey(SDL_Keycode key);
  void moveCursor(Vec2 shift, bool draws);
  void zoom(Vec2 point, float turns);

  Lab* lab_;
  Interface* interface_;
  Pointers pointers_;
  std::optional<Vec2> cursor_;
  // Since the last frame.
  Vec2 zoomPoint_;
  float zoomTurns_ = 0;
  bool pressHasShift_ = false;
  bool cursorIsDown_ = false;
};

}  // namespace eddy
