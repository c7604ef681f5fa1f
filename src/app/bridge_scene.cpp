// Opening and editing the scene.
#include <nlohmann/json.hpp>

#include "app/apparent_outline.hpp"
#include "app/reports.hpp"
#include "app/requests.hpp"
#include "scene/presets.hpp"

namespace eddy {

namespace {

void loadScene(const std::string& source, const Callback<>& loaded, const Callback<>& arrived) {
  app->lab().load(source, replyTo(loaded), replyTo(arrived));
}

void setKey(const std::string& key, const std::string& value, const Callback<>& done) {
  app->lab().set({{key, value}}, replyTo(done));
}

// Throws if `set` would fail, so that a form can show the error in place of a notice.
void checkKey(const std::string& key, const std::string& value) {
  app->lab().limits().check(*withOverrides(*app->lab().scene(), {{key, value}}));
}

const Parameter& rowOf(const std::string& key) { return app->lab().scene()->setting(key).parameter; }

ScenePtr sceneIn(const std::string& text) { return resolveScene(parseDocument(text), engineSchemas()); }

// A wrong document throws too.
void editScene(const std::string& text) {
  ScenePtr scene = sceneIn(text);
  app->lab().limits().check(*scene);
  app->lab().edit([&] { return scene; });
}

using ReshapeRequest =
    Object<"Reshaping", Member<"shift", std::array<float, 2>>, Member<"turn", float, "In degrees, anticlockwise.">,
           Member<"stretch", std::array<float, 2>>>;

std::string reshape(const std::string& text, int item, const ReshapeRequest& change) {
  const auto [x, y] = memberOf<"shift">(change);
  const auto [along, across] = memberOf<"stretch">(change);
  const ScenePtr scene = sceneIn(text);
  Vec3 shift{x, y, 0};
  if (scene->hasDepth() && item < std::ssize(scene->items))
    shift = ApparentOutlines(*scene, app->viewport())
                .moveFor(scene->items[item].shape.atTime(app->lab().frame().clock.time), {x, y});
  return withItemReshaped(*scene, item, {flatPart(shift), memberOf<"turn">(change), {along, across}, shift.z})
      ->toText();
}

Dictionary<std::string> captions() {
  Dictionary<std::string> all;
  for (const PresetSummary& preset : listPresets()) all.emplace_back(preset.name, preset.caption);
  return all;
}

auto outlines() {
  const ScenePtr scene = app->lab().scene();
  const double time = app->lab().frame().clock.time;
  std::vector<LineSegment> edges;
  return listOf(scene->items, [&](const Item& item) {
    const Shape shape = item.shape.atTime(time);
    return outlineReport(scene->hasDepth() ? ApparentOutlines(*scene, app->viewport()).of(shape, edges) : shape);
  });
}

}  // namespace

void exposeScene() {
  expose("load(source, loaded, arrived)", loadScene);
  expose("set(key, value, done)", setKey);
  expose("checkKey(key, value)", checkKey);
  expose("restoreDefaults()", +[] { app->lab().restoreDefaults(); });

  expose("edit(document)", editScene);
  expose("reshape(document, item, change)", reshape);
  expose("captions()", captions);
  expose("sceneFile()", +[] { return app->lab().scene()->toText(); });
  expose("outlines()", outlines);
  expose("beginGesture()", +[] { app->lab().edits().beginGesture(); });
  expose("undo(back)", +[](bool back) { app->lab().undo(back); });
  expose("canUndo(back)", +[](bool back) { return app->lab().edits().canGo(back); });
  expose(
      "sliderFraction(key, value)", +[](const std::string& key, double at) { return sliderFraction(rowOf(key), at); });
  expose("sliderValue(key, fraction)", +[](const std::string& key, double at) { return sliderValue(rowOf(key), at); });
  expose("scene()", +[] { return sceneReport(app->lab()); });
}

}  // namespace eddy
