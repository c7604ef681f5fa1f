#include "settings/controls.hpp"
#include "scene/presets.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

Names keysShown(const std::string& link) {
  Names keys;
  for (const ControlGroup& group : controlGroups(*sceneFrom(link))) keys = keys + group.keys;
  return keys;
}

TEST(Controls, ShowOnlyWhatHasAnEffect) {
  const auto shows = [](const std::string& link, const char* key) { return std::ranges::count(keysShown(link), key); };
  EXPECT_EQ(shows("plume", "buoyancy"), 1);
  EXPECT_EQ(shows("dam-break", "buoyancy"), 0);
  EXPECT_EQ(shows("plume", "diffusivity"), 0);
  EXPECT_EQ(shows("plume", "tolerance"), 1);
  EXPECT_EQ(shows("#scene=plume&project=0", "tolerance"), 0);
  EXPECT_EQ(shows("#scene=plume&streamlines=1", "lines"), 1);
  EXPECT_EQ(shows("plume", "lines"), 0);
}

TEST(Controls, OfferOnlyTheViewsThatASceneHas) {
  const auto offers = [](const char* preset, const char* view) {
    const ScenePtr scene = sceneFrom(preset);
    return std::ranges::count(asShown(*scene, scene->setting("view")).parameter.choices, view, &Choice::name);
  };
  EXPECT_EQ(offers("heated-cavity", "temperature"), 1);
  EXPECT_EQ(offers("plume", "temperature"), 0);
}

TEST(Controls, EverySliderRisesWithinItsRangeAndStaysWhereItIsPut) {
  for (const PresetSummary& preset : listPresets()) {
    const ScenePtr scene = sceneFrom(preset.name);
    for (const std::string& key : keysShown(preset.name)) {
      const Parameter& parameter = scene->setting(key).parameter;
      if (!parameter.isNumeric()) continue;
      double last = -INFINITY;
      for (const double fraction : {0.0, 0.2, 0.55, 1.0}) {
        const double value = sliderValue(parameter, fraction);
        EXPECT_NO_THROW(parameter.check(value)) << key;
        EXPECT_GE(value, last) << key;
        last = value;
        EXPECT_EQ(sliderValue(parameter, sliderFraction(parameter, value)), value) << key;
      }
    }
  }
}

}  // namespace
}  // namespace eddy
