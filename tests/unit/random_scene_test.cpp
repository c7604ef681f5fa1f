// An ordinary scene runs on under any ordinary commands. One with extreme numbers may instead stop, with a message that
// names the cause. The sanitizers watch for the rest.
#include <format>

#include "scene/presets.hpp"
#include "session/timeline.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

// Small enough that the largest value of a parameter is refused rather than run.
constexpr Limits kTightLimits{.resolution = 40, .bytes = 8e6, .work = 1e6};

std::string pick(Dice& dice, const Names& choices) { return choices[dice.below(choices.size())]; }

std::string randomItem(Dice& dice, bool hasSolids, bool hasLiquid, bool isExtreme) {
  const auto number = [&] {
    if (!isExtreme || dice.below(4) > 0) return std::format("{:.2f}", dice.between(0.01F, 1));
    return pick(dice,
                {"0", "1e-30", "1e12", R"("0.5 + 9 * t")", "\"sqrt(0.02 - t)\"", R"("1 / t")", "[[0, 0], [0.1, 5]]"});
  };
  const auto with = [&](const Names& keys) {
    std::string pairs;
    for (const std::string& key : keys) pairs += std::format(R"(, "{}": {})", key, number());
    return pairs;
  };
  const std::string shape = pick(dice, {R"("disc")" + with({"radius"}), R"("box")" + with({"width", "height", "angle"}),
                                        R"("capsule")" + with({"length", "radius", "angle"}),
                                        R"("airfoil", "naca": "4412", "chord": 0.4)" + with({"angle"}),
                                        R"("polygon", "points": [[0, 0], [0.3, 0], [0.3, 0], [0, 0.2]])"});
  Names roles{R"("source")" + with({"u", "smoke", "rate"}), R"("force")" + with({"ax", "ay", "softness"})};
  if (hasSolids) roles.insert(roles.end(), 2, R"("solid")");
  if (hasLiquid) roles.insert(roles.end(), {R"("liquid")", R"("drain")", R"("tap")" + with({"v"})});
  return std::format(R"({{"role": {}, "shape": {}{}}})", pick(dice, roles), shape, with({"x", "y"}));
}

std::string randomScene(Dice& dice, bool isExtreme) {
  const std::string engine = pick(dice, {"mac", "mac", "mac", "stam", "spectral"});
  const bool hasLiquid = engine == "mac" && dice.below(2) == 0;
  std::string sides;
  for (const auto& [low, high] : {std::pair{"left", "right"}, {"bottom", "top"}}) {
    if (engine == "spectral") break;
    const Names kinds{R"("wall")", R"("no-slip")", R"("open")", R"({"type": "inflow", "u": 1, "v": 1})"};
    const bool wraps = dice.below(4) == 0;
    for (const char* side : {low, high})
      sides += std::format(R"(, "{}": {})", side, wraps ? R"("periodic")" : pick(dice, kinds));
  }
  const auto item = [&] { return randomItem(dice, engine != "spectral", hasLiquid, isExtreme); };
  std::string items = item();
  for (int more = dice.below(4); more > 0; --more) items += ", " + item();
  const std::string initial =
      hasLiquid ? R"("liquid": "0.4 - y")" : (engine == "mac" && dice.below(2) == 0 ? R"("temperature": "x")" : "");
  return std::format(R"({{"engine": "{}", "domain": {{"width": {}{}}}, "initial": {{{}}}, "items": [{}]}})", engine,
                     pick(dice, {"1", "0.2", "1.7"}), sides, initial, items);
}

// Returns whether the action went through. If not, its message must give one of the causes that extremes can have.
bool goesThrough(const std::function<void()>& action) {
  static const Names causes{"stopped being finite in the", "too fast for the flux form", "the limit here is",
                            "too much work for a page", "is not a finite number at t"};
  try {
    action();
    return true;
  } catch (const std::runtime_error& error) {
    const auto isGiven = [&](const std::string& cause) -> bool { return mentions(error.what(), cause); };
    EXPECT_TRUE(std::ranges::any_of(causes, isGiven)) << error.what();
  }
  return false;
}

// As the page does: a slice at a time, so that a step of a million iterations can be left.
void advance(Timeline& timeline, Moment goal) {
  timeline.headFor(goal);
  for (int slice = 0; !timeline.isSettled() || (timeline.now() < goal && slice < 60); ++slice) timeline.advanceSlice();
  Frame frame;
  timeline.ensemble().draw(frame, true);
}

Override atAnEnd(const Parameter& parameter, bool isHigh, Dice& dice) {
  if (!parameter.choices.empty()) return {parameter.key, parameter.choices[dice.below(parameter.choices.size())].name};
  return {parameter.key, parameter.format(isHigh ? parameter.range.max : parameter.range.min)};
}

void giveCommand(Timeline& timeline, Dice& dice, bool isExtreme) {
  const Scene& scene = *timeline.session().scene();
  const auto point = [&] { return Vec2{dice.between(-0.2F, 1.2F), dice.between(-0.2F, 1.2F)}; };
  const int kind = dice.below(7);
  const Parameter& parameter =
      (kind == 3 ? scene.setting("advection") : scene.settings[dice.below(scene.settings.size())]).parameter;
  if (kind < 4 && (isExtreme || !parameter.isNumeric()))
    timeline.update(withOverrides(scene, {atAnEnd(parameter, dice.below(2) == 0, dice)}));
  if (kind == 4)
    timeline.stroke({.from = point(),
                     .to = point(),
                     .radius = 0.1F,
                     .velocity = 30 * point(),
                     .sweptSmoke = 1,
                     .act = static_cast<Act>(dice.below(5))});
  if (kind == 5) advance(timeline, {std::max<std::int64_t>(timeline.now().step - 1, 0), dice.below(3)});
  if (kind == 6) timeline.reset();
}

// Of so many random scenes, how many take a step after each of six random commands.
int survivorsOf(int trials, bool isExtreme) {
  int survivors = 0;
  for (int trial = 0; trial < trials; ++trial) {
    Dice dice(trial);
    const std::string text = randomScene(dice, isExtreme);
    SCOPED_TRACE(text);
    const Overrides keys{{"resolution", std::to_string(4 + dice.below(12))}};
    Timeline timeline(Ensemble(testPool(), kTightLimits));
    bool isRunning = goesThrough([&] { timeline.load(sceneFrom(text, keys)); });
    for (int command = 0; isRunning && command < 6; ++command) {
      EXPECT_TRUE(goesThrough([&] { giveCommand(timeline, dice, isExtreme); }) || isExtreme);
      isRunning = goesThrough([&] { advance(timeline, {timeline.now().step + 1}); });
    }
    survivors += isRunning ? 1 : 0;
  }
  return survivors;
}

TEST(RandomScene, AnOrdinaryOneAlwaysRunsOn) { EXPECT_EQ(survivorsOf(120, /*isExtreme=*/false), 120); }

TEST(RandomScene, AnExtremeOneRunsOnOrSaysWhyNot) { EXPECT_GT(survivorsOf(160, /*isExtreme=*/true), 60); }

TEST(RandomScene, EveryParameterRunsAtBothEndsOfItsRange) {
  Dice dice(1);
  int runs = 0;
  for (const char* link :
       {"#scene=plume-slope&resolution=8", "#scene=heated-cavity&resolution=8", "#scene=waterworks&resolution=8",
        "#scene=smoke-trail&resolution=8", "#scene=fountain&resolution=8&backend=cpu",
        "#scene=volcano&resolution=16&air_resolution=8&voxels=4&particle_limit=300"}) {
    const ScenePtr base = sceneFrom(link);
    for (const Setting& setting : base->settings) {
      for (const bool isHigh : {false, true}) {
        const Override change = atAnEnd(setting.parameter, isHigh, dice);
        SCOPED_TRACE(std::format("{}&{}={}", link, change.key, change.value));
        Timeline timeline(Ensemble(testPool(), kTightLimits));
        runs += goesThrough([&] { timeline.load(withOverrides(*base, {change})), advance(timeline, {2}); }) ? 1 : 0;
      }
    }
  }
  EXPECT_GT(runs, 600);
}

}  // namespace
}  // namespace eddy
