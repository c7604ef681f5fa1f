#include "app/app.hpp"

#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#include <imgui_internal.h>

#include <algorithm>

#include <format>
#include <utility>
#include "core/errors.hpp"
#include "render/pane_layout.hpp"
#include "settings/page.hpp"
#include "ui/lettering.hpp"
#include "ui/theme.hpp"

namespace eddy {
namespace {

// After an event ImGui needs a few frames to lay out, and a moment to bring up a tooltip.
constexpr int kSettleFrames = 3;
constexpr double kSettleSeconds = 0.6;
// A presentation is magnified as far as leaves it this many pixels high.
constexpr float kPresentedHeight = 560;

void shrinkPlaceIn(SDL_Event& event, float scale) {
  const auto shrink = [=](Sint32& x, Sint32& y) {
    for (Sint32* value : {&x, &y}) *value = static_cast<Sint32>(static_cast<float>(*value) / scale);
  };
  if (event.type == SDL_MOUSEMOTION) shrink(event.motion.x, event.motion.y);
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) shrink(event.button.x, event.button.y);
  if (event.type == SDL_MOUSEWHEEL) shrink(event.wheel.mouseX, event.wheel.mouseY);
}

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

  ImGui_ImplSDL2_InitForOpenGL(window_, context);
  ImGui_ImplOpenGL3_Init("#version 300 es");
  renderer_.emplace();
}

void App::loseContext() {
  renderer_.reset();
  lettering::forget();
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
    shrinkPlaceIn(event, scale_);
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (lab_.scene()) input_.handle(event);
    framesToSettle_ = kSettleFrames;
    secondsToSettle_ = kSettleSeconds;
  }
  const auto frameSeconds = static_cast<float>(std::clamp(seconds, 1e-3, 0.25));
  input_.flush(frameSeconds);
  frameIsNew_ |= lab_.advance(seconds);

  if (renderer_) renderer_->detail.advance(seconds, lab_.isBusy() || input_.isActive());

  if (!ImGui::GetCurrentContext()->InputEventsQueue.empty()) framesToSettle_ = kSettleFrames;
  const bool isSettling = framesToSettle_ > 0 || secondsToSettle_ > 0 || (renderer_ && renderer_->detail.isDue());
  framesToSettle_ = std::max(framesToSettle_ - 1, 0);
  secondsToSettle_ -= seconds;
  if (renderer_ && lab_.scene() && lab_.frame().scene && (frameIsNew_ || isSettling)) draw(*renderer_, frameSeconds);
  return isSettling || (renderer_ && renderer_->detail.isOwed()) || input_.isActive() || lab_.isBusy();
}

void App::draw(Renderer& renderer, float seconds) {
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  if (io.DisplaySize.x < 1 || io.DisplaySize.y < 1) return;
  io.DeltaTime = seconds;
  const bool presents = lab_.scene()->read(pageTable()).presents;
  theme::applyStyle(presents);
  scale_ = presents ? std::clamp(std::min(io.DisplaySize.x, io.DisplaySize.y) / kPresentedHeight, 1.0F, 2.5F) : 1;
  io.DisplaySize = {io.DisplaySize.x / scale_, io.DisplaySize.y / scale_};
  io.DisplayFramebufferScale = {io.DisplayFramebufferScale.x * scale_, io.DisplayFramebufferScale.y * scale_};
  Screen screen{.pixelRatio = io.DisplayFramebufferScale.y};
  SDL_GL_GetDrawableSize(window_, &screen.width, &screen.height);
  if (std::abs(screen.pixelRatio - fontPixelRatio_) > 0.05F) {
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    theme::loadFonts(fontPixelRatio_ = screen.pixelRatio);
    framesToSettle_ = kSettleFrames;
  }
  lettering::use(lab_.page(), fontPixelRatio_);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  interface_.draw(input_.cursor());
  ImGui::Render();

  renderer.draw(lab_.frame(), std::exchange(frameIsNew_, false), interface_.viewports(), screen,
                lab_.scene()->read(cameraTable()), theme::colors().backdrop);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Capture App::capture(int width, int height, float pixelRatio, float foot) {
  constexpr int kMostPixels = 8192 * 4608;
  constexpr float kHeading = 34;
  if (!renderer_) throw RunError("The browser has taken the GPU away, so nothing can be drawn.");
  GLint largest = 0;
  glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
  if (std::min(width, height) < 1 || std::max(width, height) > largest || width > kMostPixels / height) {
    throw InputError(std::format(
        "The size is {}x{}, but here each side must be from 1 to {}, and the whole at most {} million pixels.", width,
        height, largest, kMostPixels / 1'000'000));
  }
  gl::Target target;
  target.assign(width, height, gl::kBytes);
  const Rect all{0, 0, static_cast<float>(width) / pixelRatio, static_cast<float>(height) / pixelRatio - foot};
  const float margin = lab_.frame().panes.size() > 1 ? 10 : 0;
  Capture captured{std::vector<std::uint8_t>(std::size_t{4} * width * height),
                   layOutPanes(lab_.frame(), {margin, 0, all.width - 2 * margin, all.height - margin}, all, kHeading)};
  renderer_->draw(lab_.frame(), true, captured.viewports, {width, height, pixelRatio, &target},
                  lab_.scene()->read(cameraTable()), Color::fromHex(0x0F121A));
  // The renderer now holds this picture, and not the canvas's.
  frameIsNew_ = true;
  target.bind();
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, captured.pixels.data());
  return captured;
}

}  // namespace eddy
