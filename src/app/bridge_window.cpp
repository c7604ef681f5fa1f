// Starting, drawing and capturing.
#include <malloc.h>

#include "app/requests.hpp"
#include "bridge/object.hpp"
#include "ui/widgets.hpp"

namespace eddy {

template <>
struct Js<Page> {
  static std::string type() {
    return "{ showScene(link: string, title: string): void; showNotice(message: string): void; "
           "askForValue(key: string): void }";
  }
  static Page read(const val& page) {
    const auto method = [&](const char* name) {
      return [=](const auto&... texts) { page.call<void>(name, texts...); };
    };
    return {method("showScene"), method("showNotice"), method("askForValue")};
  }
};

namespace {

auto rectReport(const Rect& place, float scale = 1) {
  return object<"Rect">(member<"x">(scale * place.x), member<"y">(scale * place.y),
                        member<"width">(scale * place.width), member<"height">(scale * place.height));
}

// In CSS pixels, from the canvas's top left corner.
auto placesOfControls() {
  Dictionary<decltype(rectReport({}))> all;
  for (const auto& [name, place] : widgets::places()) all.emplace_back(name, rectReport(place, app->scale()));
  return all;
}

auto legendReport(const ColorScale& scale) {
  constexpr int kStops = 32;
  std::array<std::uint32_t, kStops + 1> colors{};
  for (int stop = 0; stop <= kStops; ++stop) colors[stop] = scale.at(static_cast<float>(stop) / kStops).hex();
  return object<"Legend">(member<"label">(scale.label), member<"unit">(scale.unit), member<"low">(scale.low),
                          member<"high">(scale.high), member<"colors", "Evenly spaced, as 0xRRGGBB.">(colors));
}

auto capture(int width, int height, float pixelRatio) {
  Capture captured = app->capture(width, height, pixelRatio);
  const auto paneReport = [&](const Viewport& viewport) {
    const Pane& pane = app->lab().frame().panes[&viewport - captured.viewports.data()];
    const std::optional<ColorScale> legend = pane.legend();
    return object(member<"label">(pane.label), member<"place">(rectReport(viewport.visible)),
                  member<"legend">(legend ? std::optional(legendReport(*legend)) : std::nullopt));
  };
  return object(member<"pixels", "RGBA, bottom row first.">(std::move(captured.pixels)),
                member<"panes">(listOf(captured.viewports, paneReport)));
}

}  // namespace

void exposeProgram() {
  exposeScene();
  exposeRun();
  expose("start(threads, page)", +[](int threads, const Page& page) { app = new App(threads, page); });
  expose("runFrame(seconds)", +[](double seconds) { return app->runFrame(seconds); });
  expose("poll()", +[] { app->poll(); });
  expose("loseContext()", +[] { app->loseContext(); });
  expose("restoreContext()", +[] { app->restoreContext(); });
  expose("noteShift(isHeld)", +[](bool isHeld) { app->input().noteShift(isHeld); });
  expose("controls()", placesOfControls);
  expose("heapBytes()", +[] { return mallinfo().uordblks; });
  expose("capture(width, height, pixelRatio)", capture);
}

}  // namespace eddy
