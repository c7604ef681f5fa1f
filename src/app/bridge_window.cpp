// Starting, drawing and capturing.
#include <emscripten/bind.h>
#include <malloc.h>

#include "app/requests.hpp"
#include "ui/widgets.hpp"

namespace eddy {

namespace {

val start(int threads, const val& page) {
  return attempt([&] {
    app = new App(threads, {.showScene = [=](const std::string& link,
                                             const std::string& title) { page.call<void>("showScene", link, title); },
                            .showNotice = [=](const std::string& message) { page.call<void>("showNotice", message); },
                            .askForValue = [=](const std::string& key) { page.call<void>("askForValue", key); }});
  });
}

Rect scaled(const Rect& place, float factor) {
  return {factor * place.x, factor * place.y, factor * place.width, factor * place.height};
}

val controls() {
  val all = val::object();
  for (const auto& [name, place] : widgets::places()) all.set(name, scaled(place, app->scale()));
  return all;
}

val describeLegend(const ColorScale& scale) {
  constexpr int kStops = 32;
  val legend = val::object();
  legend.set("label", std::string(scale.label));
  legend.set("unit", scale.unit);
  legend.set("low", scale.low);
  legend.set("high", scale.high);
  val colors = val::array();
  for (int stop = 0; stop <= kStops; ++stop) colors.set(stop, scale.at(static_cast<float>(stop) / kStops).hex());
  legend.set("colors", colors);
  return legend;
}

val capture(int width, int height, float pixelRatio) {
  return attempt([&] {
    const Capture captured = app->capture(width, height, pixelRatio);
    val panes = val::array();
    for (std::size_t k = 0; k < captured.viewports.size(); ++k) {
      const Pane& pane = app->lab().frame().panes[k];
      panes.set(k, val::object());
      panes[k].set("label", pane.label);
      panes[k].set("place", captured.viewports[k].visible);
      if (const std::optional<ColorScale> legend = pane.legend()) panes[k].set("legend", describeLegend(*legend));
    }
    val result = val::object();
    result.set("pixels", copyToJs(captured.pixels));
    result.set("panes", panes);
    return result;
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(window) {
  using emscripten::function;
  emscripten::value_object<Rect>("Rect")
      .field("x", &Rect::x)
      .field("y", &Rect::y)
      .field("width", &Rect::width)
      .field("height", &Rect::height);
  function("start", start);
  function("runFrame", +[](double seconds) { return app->runFrame(seconds); });
  function("poll", +[] { app->poll(); });
  function("loseContext", +[] { app->loseContext(); });
  function("restoreContext", +[] { app->restoreContext(); });
  function("noteShift", +[](bool isHeld) { app->input().noteShift(isHeld); });
  function("controls", controls);
  function("heapBytes", +[] { return static_cast<double>(mallinfo().uordblks); });
  function("capture", capture);
}

}  // namespace eddy
