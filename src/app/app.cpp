#include "app/app.hpp"

#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#include <imgui_internal.h>

#include <algorithm>

#include <utility>
#include "core/errors.hpp"
#include "ui/theme.hpp"

namespace eddy {
namespace {

constexpr Pointers::Id kMouse = INT64_MIN;
// After an event ImGui needs a few frames to lay out, and a moment to bring up a tooltip.
constexpr int kSettleFrames = 3;
constexpr double kSettleSeconds = 0.6;
constexpr float kZoomPerTurn = 0.15F;
constexpr float kPixelsPerKey = 24;

Vec2 pointAt(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

}  // namespace

App::App(int threads, Page page) : lab_(threads, std::move(page)) {
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_ =
      SDL_CreateWindow("Eddy", 0, 0, 640, 480, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  SDL_GLContext context = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
  if (context == nullptr) throw RunError("This browser could not start WebGL 2, which Eddy draws with.");

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  theme::applyStyle();
  ImGui_ImplSDL2_InitForOpenGL(window_, context);
  ImGui_ImplOpenGL3_Init("#version 300 es");
  renderer_.emplace();
}

void App::loseContext() {
  renderer_.reset();
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  lab_.loseContext();
}

void App::restoreContext() {
  lab_.restoreContext();
  lab_.advance(0);
  fontPixelRatio_ = 0;
  renderer_.emplace();
  frameIsNew_ = true;
}

bool App::runFrame(double seconds) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (lab_.scene()) handle(event);
    framesToSettle_ = kSettleFrames;
    secondsToSettle_ = kSettleSeconds;
  }
  const auto frameSeconds = static_cast<float>(std::clamp(seconds, 1e-3, 0.25));
  pointers_.flush(interface_.viewport(), frameSeconds);
  if (wheel_.turns != 0)
    pointers_.look(interface_.viewport(), wheel_.point, wheel_.point,
                   std::exp(kZoomPerTurn * std::exchange(wheel_.turns, 0)));
  frameIsNew_ |= lab_.advance(seconds);

  if (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) framesToSettle_ = kSettleFrames;
  const bool isSettling = framesToSettle_ > 0 || secondsToSettle_ > 0 || ImGui::GetIO().WantTextInput;
  framesToSettle_ = std::max(framesToSettle_ - 1, 0);
  secondsToSettle_ -= seconds;
  if (renderer_ && lab_.scene() && lab_.frame().scene && (frameIsNew_ || isSettling)) draw(*renderer_, frameSeconds);
  return isSettling || pointers_.anyDown() || lab_.isBusy();
}

void App::draw(Renderer& renderer, float seconds) {
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  if (io.DisplaySize.x < 1 || io.DisplaySize.y < 1) return;
  io.DeltaTime = seconds;
  Screen screen{.pixelRatio = io.DisplayFramebufferScale.y};
  SDL_GL_GetDrawableSize(window_, &screen.width, &screen.height);
  if (std::abs(screen.pixelRatio - fontPixelRatio_) > 0.05F) {
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    theme::loadFonts(fontPixelRatio_ = screen.pixelRatio);
    framesToSettle_ = kSettleFrames;
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  interface_.draw();
  ImGui::Render();

  if (std::exchange(frameIsNew_, false)) renderer.upload(lab_.frame());
  Renderer::clear();
  renderer.draw(lab_.frame(), interface_.viewport(), screen, lab_.scene()->read(cameraTable()));
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void App::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: handleMouseButton(event.button); break;
    case SDL_MOUSEMOTION:
      if (event.motion.which != SDL_TOUCH_MOUSEID) pointers_.move(kMouse, pointAt(event.motion.x, event.motion.y));
      break;
    case SDL_MOUSEWHEEL: handleWheel(event.wheel); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: handleFinger(event.tfinger); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: handleKey(event.key); break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) pointers_.releaseAll();
      break;
    default: break;
  }
}

void App::handleWheel(const SDL_MouseWheelEvent& event) {
  const Vec2 point = pointAt(event.mouseX, event.mouseY);
  if (interface_.isOnPicture(point)) wheel_ = {.point = point, .turns = wheel_.turns + event.preciseY};
}

// SDL also reports the first finger as a mouse, which is for ImGui alone.
void App::handleMouseButton(const SDL_MouseButtonEvent& event) {
  if (event.which == SDL_TOUCH_MOUSEID) return;
  const Vec2 point = pointAt(event.x, event.y);
  if (event.state == SDL_RELEASED) {
    pointers_.release(kMouse);
  } else if (interface_.isOnPicture(point) && event.button == SDL_BUTTON_MIDDLE) {
    pointers_.pressToLook(kMouse, point);
  } else if (interface_.isOnPicture(point)) {
    const bool isRight = event.button == SDL_BUTTON_RIGHT;
    std::optional<Tool> tool;
    if (isRight) tool = Tool::push;
    if (pressHasShift_) tool = isRight ? Tool::erase : Tool::wall;
    pointers_.press(kMouse, point, tool);
  }
}

void App::handleFinger(const SDL_TouchFingerEvent& event) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const Vec2 point{event.x * window.x, event.y * window.y};
  if (event.type == SDL_FINGERDOWN && interface_.isOnPicture(point)) pointers_.press(event.fingerId, point);
  if (event.type == SDL_FINGERMOTION) pointers_.move(event.fingerId, point);
  if (event.type == SDL_FINGERUP) pointers_.release(event.fingerId);
}

void App::handleKey(const SDL_KeyboardEvent& event) {
  const bool isPress = event.state == SDL_PRESSED;
  const SDL_Keycode key = event.keysym.sym;
  if (isPress && ImGui::GetIO().WantTextInput) return;
  if (isPress) {
    const auto axis = [&](SDL_Keycode more, SDL_Keycode less) {
      return (key == more ? 1.0F : 0.0F) - (key == less ? 1.0F : 0.0F);
    };
    const float zoom =
        axis(SDLK_EQUALS, SDLK_MINUS) + axis(SDLK_PLUS, SDLK_KP_MINUS) + (key == SDLK_KP_PLUS ? 1.0F : 0.0F);
    const Vec2 middle = interface_.viewport().visible.centre();
    const Vec2 shift = kPixelsPerKey * Vec2{axis(SDLK_LEFT, SDLK_RIGHT), axis(SDLK_UP, SDLK_DOWN)};
    pointers_.look(interface_.viewport(), middle, middle + shift, std::exp(kZoomPerTurn * zoom));
  }
  if (event.repeat != 0 && key != SDLK_PERIOD) return;
  if (key == SDLK_v) lab_.showArrows(isPress);
  if (!isPress) return;
  if (key == SDLK_SPACE) lab_.togglePlay();
  if (key == SDLK_PERIOD) lab_.step(1);
  if (key == SDLK_r) lab_.reset();
  if (key == SDLK_h) interface_.togglePanel();
}

}  // namespace eddy
