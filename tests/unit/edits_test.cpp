#include "scene/edits.hpp"

#include <nlohmann/json.hpp>
#include <numbers>

#include "numerics/distance.hpp"
#include "numerics/outline.hpp"
#include "scene/presets.hpp"
#include "settings/controls.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

TEST(Keys, AVariableLeavesEddysOwnKeyOfThatNameItsValueAndItsControl) {
  for (const std::string name : {"speed", "view", "dock", "pace", "lines", "tool", "pic_rate"}) {
    const std::string plain = R"({"parameters": {"advection": "flip"})";
    const ScenePtr usual = sceneFrom(plain + "}");
    const ScenePtr scene =
        sceneFrom(std::format(R"({}, "variables": {{"{}": {{"value": 77, "min": 0, "max": 500}}}}}})", plain, name));
    EXPECT_EQ(scene->value(name), usual->value(name)) << name;
    EXPECT_EQ(scene->setting(name).value, 77);
    EXPECT_EQ(controlGroups(*scene).front().keys.size(), controlGroups(*usual).front().keys.size() + 1);

    const std::string own = "eddy." + name;
    const Parameter& row = scene->setting(own).parameter;
    const double other = row.choices.empty() ? 2 : row.choices.back().value;
    const ScenePtr reopened = sceneFrom(linkTo(*withOverrides(*scene, {{own, row.format(other)}, {name, "5"}})));
    EXPECT_EQ(reopened->value(name), other);
    EXPECT_EQ(reopened->setting(name).value, 5);
    EXPECT_EQ(withOverrides(*usual, {{own, row.format(other)}})->value(name), other);
  }
}

TEST(Keys, EachSaysWhetherItRestartsTheRun) {
  for (const PresetSummary& preset : listPresets()) {
    const ScenePtr scene = sceneFrom(preset.name);
    for (const auto& [parameter, value, isVariable] : scene->settings) {
      if (!parameter.isNumeric() || !(isVariable || parameter.group == "Physics")) continue;
      const double other = sliderValue(parameter, sliderFraction(parameter, value) > 0.5 ? 0.2 : 0.8);
      EXPECT_EQ(withOverrides(*scene, {{parameter.key, parameter.format(other)}})->needsRestartAfter(*scene),
                parameter.effect == Effect::restart)
          << parameter.key << " in " << preset.name;
    }
  }
  EXPECT_EQ(sceneFrom("dam-break")->setting("aspect").parameter.effect, Effect::restart);
  EXPECT_EQ(sceneFrom("cavity")->setting("reynolds").parameter.effect, Effect::live);
}

TEST(Edits, AFormulaThatIsTurnedAgainGetsNoMoreBrackets) {
  ScenePtr scene = sceneFrom(R"j({"items": [{"role": "solid", "shape": "box", "x": 0.5, "y": 0.5, "height": 0.1,
                                            "width": "(0.1) + (t) * 2", "angle": "20 * sin(t)"}]})j");
  for (int k = 0; k < 3; ++k) scene = withItemReshaped(*scene, 0, {.turn = 5, .stretch = {2, 1}});
  EXPECT_EQ(scene->document->at("items")[0]["angle"], "(20 * sin(t)) + 15");
  EXPECT_EQ(scene->document->at("items")[0]["width"], "((0.1) + (t) * 2) * 8");
  EXPECT_EQ(withItemReshaped(*scene, 0, {.turn = -15})->document->at("items")[0]["angle"], "20 * sin(t)");
}

TEST(Shapes, APolygonsOutlinesAreHolesOrPiecesWhicheverWayTheyRun) {
  for (const char* hole : {"[[1, 1], [3, 1], [3, 3], [1, 3]]", "[[1, 3], [3, 3], [3, 1], [1, 1]]"}) {
    const ScenePtr scene = sceneFrom(std::format(R"({{"items": [{{"role": "solid", "shape": "polygon",
        "points": [[0, 0], [4, 0], [4, 4], [0, 4]], "outlines": [{}, [[6, 0], [6, 4], [7, 4], [7, 0]]]}}]}})",
                                                 hole));
    const Shape shape = scene->items[0].shape.atTime(0);
    const Float4 distances = signedDistance(shape, Vec4x2{Float4{0.5F, 2, 5, 6.5F}, splat(2)});
    EXPECT_TRUE(all(distances == Float4{-0.5F, 1, 1, -0.5F}));
    // By the divergence theorem, the flux of (x, 0) out of a shape is its area.
    double area = 0;
    forEachOnOutline(shape, 0.5F, [&](const OutlinePiece<2>& piece) { area += piece.middle.x * piece.normal.x; });
    EXPECT_NEAR(area, 16 - 4 + 4, 1e-4);
  }
}

TEST(Streamlines, OfAFlowWithDivergenceAreThoseOfItsSolenoidalPart) {
  // The second terms are the gradient of cos(2 pi x) cos(3 pi y).
  Session session = sessionFrom(R"j({"parameters": {"resolution": 48, "streamlines": true, "project": false},
      "initial": {"u": "sin(pi * x) * cos(pi * y) + 2 * sin(2 * pi * x) * cos(3 * pi * y)",
                  "v": "-cos(pi * x) * sin(pi * y) + 3 * cos(2 * pi * x) * sin(3 * pi * y)"}})j");
  Pane pane{session.scene()};
  session.draw(pane);
  const auto exact = [](int k) { return std::sin(std::numbers::pi * k / 48); };
  for (int k = 0; k < 49 * 49; ++k)
    ASSERT_NEAR(pane.picture.stream.values[k] / 20, exact(k % 49) * exact(k / 49), 0.03) << k;
}

TEST(Plots, APresetsPublishedValuesStayOnlyWithItsSetUp) {
  const auto hasMarks = [](const ScenePtr& scene) {
    return std::ranges::any_of(scene->plots, [](const PlotSpec& plot) { return !plot.published.empty(); });
  };
  const ScenePtr cylinder = sceneFrom("cylinder");
  for (const Overrides& keys : {Overrides{{"resolution", "64"}, {"advection", "maccormack"}}, {{"reynolds", "40"}}})
    EXPECT_TRUE(hasMarks(withOverrides(*cylinder, keys)));
  EXPECT_TRUE(hasMarks(sceneFrom("poiseuille", {{"viscosity", "0.3"}})));
  for (const ScenePtr& other :
       {withOverrides(*cylinder, {{"drag", "0.1"}}), sceneFrom("#scene=heated-cavity&expansion=1"),
        withItemReshaped(*cylinder, 0, {.shift = {0, 6}})}) {
    EXPECT_FALSE(hasMarks(other));
    EXPECT_TRUE(std::ranges::any_of(other->plots, [](const PlotSpec& plot) { return !plot.note.empty(); }));
  }
}

TEST(Edits, AnAirfoilWithItsOwnPointsIsResizedOnce) {
  const ScenePtr foil = sceneFrom(R"({"items": [{"role": "solid", "shape": "airfoil", "x": 0.5, "y": 0.5, "chord": 0.2,
      "points": [[1, 0], [0.3, 0.1], [0, 0], [0.3, -0.1]]}]})");
  const ScenePtr larger = withItemReshaped(*foil, 0, {.stretch = {2, 2}});
  EXPECT_NEAR(twiceAreaOf(larger->items[0].shape.edges) / twiceAreaOf(foil->items[0].shape.edges), 4, 1e-5);
}

TEST(Edits, GivingADepthCanBeUndone) {
  const ScenePtr flat = sceneFrom("{}");
  EXPECT_EQ(linkTo(*withViewpointOf(*flat, *sceneFrom(R"({"domain": {"depth": 1}})"))), linkTo(*flat));
}

TEST(Keys, ASliderThatIsNamedLikeASideRestartsNothing) {
  const ScenePtr scene = sceneFrom(R"({"domain": {"left": "no-slip", "width": "wide"},
      "variables": {"slip": {"value": 1, "min": 0, "max": 2}, "wide": {"value": 1, "min": 1, "max": 2}}})");
  EXPECT_EQ(scene->setting("slip").parameter.effect, Effect::live);
  EXPECT_EQ(scene->setting("wide").parameter.effect, Effect::restart);
}

}  // namespace
}  // namespace eddy
