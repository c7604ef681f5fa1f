// Opening and editing the scene.
#include <emscripten/bind.h>
#include <nlohmann/json.hpp>

#include "app/requests.hpp"

namespace eddy {

namespace {

void loadScene(const std::string& source, const val& loaded, const val& arrived) {
  app->lab().load(source, replyTo(loaded), replyTo(arrived));
}

void setKey(const std::string& key, const std::string& value, const val& callback) {
  app->lab().set({{key, value}}, replyTo(callback));
}

ScenePtr sceneIn(const std::string& text) { return resolveScene(parseDocument(text), engineSchemas()); }

// A document that is wrong gives its error here, for a form to show, and not in a notice.
val editScene(const std::string& text) {
  return attempt([&] {
    ScenePtr scene = sceneIn(text);
    kPageLimits.check(*scene);
    app->lab().edit([&] { return scene; });
  });
}

val reshape(const std::string& text, int item, const val& change) {
  const auto part = [&](const char* key, int axis) { return change[key][axis].as<float>(); };
  return attempt([&] {
    const Reshaping reshaping{
        {part("shift", 0), part("shift", 1)}, change["turn"].as<float>(), {part("stretch", 0), part("stretch", 1)}};
    return withItemReshaped(*sceneIn(text), item, reshaping)->toText();
  });
}

// The running scene's formulas belong to the simulation's thread, so these are worked out from a copy.
std::string outlines() {
  static ScenePtr original;
  static ScenePtr copy;
  if (std::exchange(original, app->lab().scene()) != app->lab().scene()) copy = withOverrides(*original, {});
  return outlinesReport(*copy, app->lab().frame().clock.time);
}

}  // namespace

EMSCRIPTEN_BINDINGS(scene) {
  using emscripten::function;
  function("load", loadScene);
  function("set", setKey);
  function("edit", editScene);
  function("reshape", reshape);
  function("outlines", outlines);
  function("beginGesture", +[] { app->lab().edits().beginGesture(); });
  function("undo", +[](bool back) { app->lab().undo(back); });
  function("canUndo", +[](bool back) { return app->lab().edits().canGo(back); });
  function("scene", +[] { return sceneReport(*app->lab().scene()); });
  function("presets", presetsReport);
}

}  // namespace eddy
