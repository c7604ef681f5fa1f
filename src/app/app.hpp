#pragma once

#include <SDL.h>

#include <optional>

#include "render/renderer.hpp"
#include "ui/interface.hpp"
#include "ui/pointers.hpp"

namespace eddy {

// The window: it owns SDL, ImGui and GL, all on the browser's main thread.
class App {
 public:
  // With no threads, the simulation shares this one.
  App(int threads, Page page);

  // Handles events and draws. Returns whether another frame is needed; if not, the page can sleep until an event.
  bool runFrame(double seconds);
  // Moves commands along without playing or drawing, as a hidden page must.
  void poll() { frameIsNew_ |= lab_.advance(0); }

  void loseContext();
  void restoreContext();

  // From the press itself, since the key may have gone down while the canvas had no focus.
  void noteShift(bool isHeld) { pressHasShift_ = isHeld; }

  Lab& lab() { return lab_; }

 private:
  void handle(const SDL_Event& event);
  void handleMouseButton(const SDL_MouseButtonEvent& event);
  void handleWheel(const SDL_MouseWheelEvent& event);
  void handleFinger(const SDL_TouchFingerEvent& event);
  void handleKey(const SDL_KeyboardEvent& event);
  void draw(Renderer& renderer, float seconds);

  SDL_Window* window_ = nullptr;
  Lab lab_;
  Interface interface_{lab_};
  Pointers pointers_{lab_};
  // Absent while the browser has taken the context away.
  std::optional<Renderer> renderer_;
  // Since the last frame.
  struct {
    Vec2 point;
    float turns = 0;
  } wheel_;
  float fontPixelRatio_ = 0;
  bool pressHasShift_ = false;
  bool frameIsNew_ = false;
  double secondsToSettle_ = 0;
  int framesToSettle_ = 0;
};

}  // namespace eddy
