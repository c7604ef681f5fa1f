#include <nlohmann/json.hpp>

#include "scene/packing.hpp"
#include "scene/presets.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

constexpr const char* kOwnScene = R"json({
  "title": "Mine & <yours>", "variables": {"lift": {"value": 1, "min": 0, "max": 3}},
  "parameters": {"resolution": 20, "buoyancy": "2 * lift"},
  "items": [{"role": "source", "shape": "box", "x": 0.5, "y": 0.2, "width": 0.3, "height": 0.1, "angle": 20}]})json";

std::vector<double> valuesToTry(const Parameter& parameter, Dice& dice) {
  if (parameter.kind == ValueKind::color) return {0, 0x12AB9F};
  std::vector<double> values(parameter.choices.size());
  std::ranges::transform(parameter.choices, values.begin(), &Choice::value);
  if (!values.empty()) return values;
  const double inside = std::lerp(parameter.range.min, parameter.range.max, double{dice.between(0, 1)} / 3);
  return {parameter.range.min, parameter.range.max, parameter.kind == ValueKind::number ? inside : std::ceil(inside)};
}

void expectSameSettings(const Scene& scene, const Scene& other) {
  for (const Setting& each : scene.settings)
    EXPECT_EQ(other.setting(each.parameter.key).value, each.value) << linkTo(scene);
}

TEST(Link, EveryRowOfEveryTableSurvivesARoundTrip) {
  Dice dice(4);
  Names enginesSeen;
  for (const PresetSummary& preset : listPresets()) {
    const bool isFirstOfEngine = std::ranges::count(enginesSeen, preset.engine) == 0;
    enginesSeen.push_back(preset.engine);
    const ScenePtr base = sceneFrom(preset.name);
    for (const Setting& setting : base->settings) {
      if (!isFirstOfEngine && !setting.isVariable) continue;
      for (const double value : valuesToTry(setting.parameter, dice)) {
        const ScenePtr changed = withOverrides(*base, {{setting.parameter.key, setting.parameter.format(value)}});
        const std::string link = linkTo(*changed);
        const ScenePtr reopened = sceneFrom(link);
        EXPECT_EQ(reopened->setting(setting.parameter.key).value, value) << link;
        EXPECT_EQ(linkTo(*reopened), link);
        EXPECT_FALSE(mentions(link, "patch="));
        expectSameSettings(*changed, *reopened);
      }
    }
  }
  EXPECT_FALSE(enginesSeen.empty());
}

TEST(Link, HoldsOnlyWhatDiffersFromThePreset) {
  for (const PresetSummary& preset : listPresets())
    EXPECT_EQ(linkTo(*sceneFrom(preset.name)), "#v=1&scene=" + preset.name);
  EXPECT_EQ(linkTo(*sceneFrom("plume", {{"confinement", "0.30"}, {"resolution", "512"}, {"pressure", "multigrid"}})),
            "#v=1&scene=plume&resolution=512&confinement=0.3");
  EXPECT_EQ(sceneFrom("")->preset, kDefaultPreset);
}

TEST(Link, CarriesAWholeSceneAndTheFileSavedFromIt) {
  Session original = sessionFrom(kOwnScene, {{"lift", "2.5"}, {"confinement", "1"}}, 5);
  for (const std::string& source : {linkTo(*original.scene()), original.scene()->toText()}) {
    Session again = sessionFrom(source, {}, 5);
    EXPECT_EQ(again.hash(), original.hash());
    EXPECT_EQ(again.scene()->title, "Mine & <yours>");
    EXPECT_EQ(again.scene()->value("buoyancy"), 5);
  }
}

TEST(Link, CarriesEditsToAPresetAsAPatch) {
  std::string file = sceneFrom("plume")->toText();
  EXPECT_EQ(linkTo(*sceneFrom(file)), "#v=1&scene=plume");
  file.replace(file.find("0.07"), 4, "0.11");
  const std::string link = linkTo(*sceneFrom(file, {{"seed", "7"}}));
  EXPECT_TRUE(link.starts_with("#v=1&scene=plume&seed=7&patch=")) << link;
  EXPECT_EQ(sceneFrom(link)->items.at(0).shape.radius.at(0, 0, 0), 0.11);
}

TEST(Link, KeepsAVariableThatIsPutAboveAPresetsOwn) {
  Json document = *sceneFrom("cylinder-channel")->document;
  Json variables{{"k", 50}};
  variables.update(document["variables"]);
  variables["mean_speed"] = "reynolds / k";
  document["variables"] = variables;
  const ScenePtr scene = sceneFrom(document.dump());
  const ScenePtr reopened = sceneFrom(linkTo(*scene));
  EXPECT_EQ(*reopened->document, *scene->document);
  EXPECT_EQ(linkTo(*reopened), linkTo(*scene));
}

TEST(Link, SurvivesMailAndChat) {
  for (const char* mangled :
       {"https://example.org/lab/index.html#v=1&scene=plume&resolution=64&view=speed",
        "#v=1&amp;scene=plume&amp;resolution=64&amp;view=speed).",
        "%23v%3D1%26scene%3Dplume%26resolution%3D64%26view%3Dspeed",
        " <#v=1&scene=plu\r\n  me&resolution=64&view=speed>\n", "V=1&Scene=PLUME&Resolution=64&VIEW=Speed"}) {
    EXPECT_EQ(linkTo(*sceneFrom(mangled)), "#v=1&scene=plume&resolution=64&view=speed");
  }
}

TEST(Link, APatchCutAtAnyLengthIsReportedAsCutOff) {
  const std::string link = linkTo(*sceneFrom(kOwnScene));
  for (std::size_t kept = link.find("&resolution"); kept < link.size(); ++kept) {
    EXPECT_TRUE(mentions(errorOf([&] { sceneFrom(link.substr(0, kept)); }), "cut off")) << kept;
  }
}

TEST(Link, PairsCutAtAnyLengthOpenOrSayWhy) {
  const std::string link =
      "#v=1&scene=compare-advection&resolution=64&dt=2.5e-3&pane2.pressure=jacobi&controls=dt,decay";
  int refused = 0;
  for (std::size_t kept = 0; kept <= link.size(); ++kept)
    refused += errorOf([&] { sceneFrom(link.substr(0, kept)); }) == "(no error)" ? 0 : 1;
  EXPECT_GT(refused, 70);
  EXPECT_TRUE(mentions(errorOf([&] { sceneFrom(link.substr(0, link.find("ution"))); }), "cut off"));
}

TEST(Link, AChangedCharacterInAPatchNeverOpensAnotherScene) {
  const std::string link = linkTo(*sceneFrom(kOwnScene));
  for (std::size_t place = link.find("patch=") + 6; place + 1 < link.size(); ++place) {
    std::string damaged = link;
    damaged[place] = damaged[place] == 'A' ? 'g' : 'A';
    std::string reopened = link;
    errorOf([&] { reopened = linkTo(*sceneFrom(damaged)); });
    EXPECT_EQ(reopened, link);
  }
}

TEST(Link, RefusesBombsAndNewerVersions) {
  const std::string bomb = "#scene=plume&patch=" + pack(std::string(kMaxDocumentBytes + 1, ' '));
  EXPECT_TRUE(mentions(errorOf([&] { sceneFrom(bomb); }), "8 MB"));
  EXPECT_TRUE(mentions(errorOf([] { sceneFrom("#v=2&scene=plume"); }), "newer release"));
}

TEST(Links, OpenAsTheCleanOneWhateverTheyWereSentIn) {
  const std::string clean = "#v=1&scene=plume&resolution=16&wall_color=ff8800&controls=drag,dt";
  const std::string pairs = clean.substr(1);
  const auto replaced = [](const std::string& text, const std::vector<std::pair<char, std::string>>& changes) {
    std::string result;
    for (const char letter : text) {
      const auto change = std::ranges::find(changes, letter, &std::pair<char, std::string>::first);
      result += change == changes.end() ? std::string(1, letter) : change->second;
    }
    return result;
  };
  const auto wrapped = [&](const std::string& address) {
    return "https://filter.example/?id=1&url=" +
           replaced(address, {{'%', "%25"}, {'#', "%23"}, {'&', "%26"}, {'=', "%3D"}, {'/', "%2F"}, {'?', "%3F"}}) +
           "&data=05&v=3";
  };
  const std::string address = "https://example.org/eddy/" + clean;
  for (const std::string& sent : Names{"https://example.org/eddy/?" + pairs,
                                       "\u201C" + address + "\u201D.",
                                       "\u00AB " + address + " \u00BB",
                                       "[my scene](" + address + ")",
                                       std::format("[{0}]({0})", address),
                                       "[example.org/#v=1&scene=pl...](" + address + ")",
                                       "<a href=\"" + replaced(address, {{'&', "&amp;amp;"}}) + "\">here</a>",
                                       replaced(address, {{'&', "&#038;"}}),
                                       address + "&utm_source=x&UTM_medium=y",
                                       address + "?utm_source=x&id=2",
                                       "**" + address + "**",
                                       replaced(address, {{'&', "\u200B&\u00AD"}, {'_', "\\_"}}) + "\uFEFF",
                                       replaced(address, {{'&', "\r\n> &"}}),
                                       wrapped(address),
                                       wrapped(wrapped(address)),
                                       "See: <" + address + "> Thanks!",
                                       "https://example.org/?scene=drop" + clean,
                                       address + " Ada Ng",
                                       address + ", thanks",
                                       clean + "&resolution=16\nThanks,\nAda",
                                       clean + "&resolution=1\n6",
                                       address + "&fbclid=x1",
                                       replaced(address, {{'&', "&amp;<wbr>"}, {'1', "1<wbr />"}}),
                                       replaced(address, {{'&', "\uFF06"}, {'r', "\uFF52"}}),
                                       replaced(address, {{'&', "\\u0026"}})}) {
    EXPECT_EQ(linkTo(*sceneFrom(sent)), linkTo(*sceneFrom(clean))) << sent;
  }
}

TEST(Links, WordsMayFollowAPatch) {
  const std::string link = linkTo(*sceneFrom(R"({"title": "A"})"));
  for (const char* words : {" Thanks", ". Thanks", ", thanks", "!\nThanks.", "; it works"})
    EXPECT_EQ(linkTo(*sceneFrom(link + words)), link) << words;
}

TEST(Links, NeverOpenAnotherSceneInSilence) {
  for (const char* sent :
       {"https://example.org/eddy/", "https://short.example/a1b2?x=1", "#v=1&scene=plume&resolution=1\u2026",
        "https://filter.example/url?u=https-3A__example.org_-23v-3D1-26scene-3Dplume",
        "(#v=1&scene=plume) (#v=1&scene=drop)", "#v=1&scene=plume&drag=1)&decay=2", "#v=1&sce",
        "#v=1&scene=plume&drag=1 2", "```json\n{\"title\": \"#1\"}\n```"}) {
    EXPECT_THROW(sceneFrom(sent), InputError) << sent;
  }
  EXPECT_FALSE(sceneFrom("https://example.org/eddy/#v=1")->notices.empty());
}

}  // namespace
}  // namespace eddy
