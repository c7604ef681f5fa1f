#pragma once

#include <SDL.h>
#include <cstdint>
#include <optional>
#include <vector>

#include "app/input.hpp"
#include "render/renderer.hpp"

namespace eddy {

// The frame on show, drawn at another size.
struct Capture {
  // RGBA, bottom row first.
  std::vector<std::uint8_t> pixels;
  std::vector<Viewport> viewports;
};

// The window: it owns SDL, ImGui and GL, all on the browser's main thread.
class App {
 public:
  // With no threads, the simulation shares this one.
  App(int threads, Page page);

  // Handles events and draws. Returns whether another frame is needed; if not, the page can sleep until an event.
  bool runFrame(double seconds);
  // Moves commands along without playing or drawing, as a hidden page must.
  void poll() { frameIsNew_ |= lab_.advance(0); }
  // Lengths other than the size are in units of `pixelRatio` pixels. A strip `foot` high is left clear.
  Capture capture(int width, int height, float pixelRatio, float foot);
  void loseContext();
  void restoreContext();

  Lab& lab() { return lab_; }
  Input& input() { return input_; }
  // How many of the page's pixels make one of ImGui's.
  [[nodiscard]] float scale() const { return scale_; }

  // Of the first pane.
  [[nodiscard]] Viewport viewport() const {
    return interface_.viewports().empty() ? Viewport() : interface_.viewports().front();
  }

 private:
  void draw(Renderer& renderer, float seconds);

  SDL_Window* window_ = nullptr;
  Lab lab_;
  Interface interface_{lab_};
  Input input_{lab_, interface_};
  // Absent while the browser has taken the context away.
  std::optional<Renderer> renderer_;
  float scale_ = 1;
  float fontPixelRatio_ = 0;
  bool frameIsNew_ = false;
  double secondsToSettle_ = 0;
  int framesToSettle_ = 0;
};

}  // namespace eddy
