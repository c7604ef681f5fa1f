// Starting, drawing and capturing.
#include <malloc.h>

#include "app/requests.hpp"
#include "bridge/object.hpp"
#include "ui/widgets.hpp"

namespace eddy {

template <>
struct Js<Page> {
  static std::string type() {
    return "{ showScene(link: string, title: string): void; showNotice(message: string, topic: string): void; "
           "withdrawNotice(topic: string): void; askForValue(key: string): void; openPicker(): void; "
           "letter(text: string, lineHeight: number, isStrong: boolean, width: number): "
           "{ width: number; cover: Uint8Array } }";
  }
  static Page read(const val& page) {
    const auto method = [&](const char* name) {
      return [=](const auto&... texts) { page.call<void>(name, texts...); };
    };
    const auto letter = [=](const auto&... arguments) {
      const val drawn = page.call<val>("letter", arguments...);
      return Lettering{drawn["width"].as<int>(), Js<std::vector<std::uint8_t>>::read(drawn["cover"])};
    };
    return {method("showScene"),   method("showNotice"), method("withdrawNotice"),
            method("askForValue"), method("openPicker"), letter};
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
  std::vector<std::array<std::uint32_t, kStops + 1>> bands(scale.bands());
  for (std::size_t band = 0; band < bands.size(); ++band) {
    for (int stop = 0; stop <= kStops; ++stop)
      bands[band][stop] = scale.at(static_cast<float>(stop) / kStops, band).hex();
  }
  return object<"Legend">(member<"label">(scale.label), member<"unit">(scale.unit), member<"low">(scale.low),
                          member<"high">(scale.high), member<"bands", "Of evenly spaced colours, as 0xRRGGBB.">(bands));
}

auto capture(int width, int height, float pixelRatio, float foot) {
  Capture captured = app->capture(width, height, pixelRatio, foot);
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
  exposeLaterPart();
  expose("start(threads, page)", +[](int threads, const Page& page) { app = new App(threads, page); });
  expose("runFrame(seconds)", +[](double seconds) { return app->runFrame(seconds); });
  expose("poll()", +[] { app->poll(); });
  expose("loseContext()", +[] { app->loseContext(); });
  expose("restoreContext()", +[] { app->restoreContext(); });
  expose("noteShift(isHeld)", +[](bool isHeld) { app->input().noteShift(isHeld); });
  expose("setCoarse(isCoarse)", widgets::setCoarse);
  expose("controls()", placesOfControls);
  expose("heapBytes()", +[] { return mallinfo().uordblks; });
  expose("capture(width, height, pixelRatio, foot)", capture);
}

}  // namespace eddy
