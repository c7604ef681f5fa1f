#include "support/fixtures.hpp"

namespace eddy {
namespace {

TEST(Inlets, ATapGivesItsBreadthTimesItsSpeedInAirOrUnderWaterAtAnyDt) {
  for (const char* height : {"0.2", "0.75"}) {
    for (const auto& [cells, advection] : {std::pair{0.01, "flip"}, {0.3, "maccormack"}, {2.0, "apic"}}) {
      Session tap =
          sessionFrom(R"({"variables": {"up": {"value": 0, "min": 0, "max": 1}}, "parameters": {"resolution": 24},
          "initial": {"liquid": "0.4 - y"},
          "items": [{"role": "tap", "shape": "box", "x": 0.47, "y": "up", "width": 0.21, "height": 0.1, "angle": 90, "u": 1}]})",
                      {{"up", height}, {"dt", std::format("{}", cells / 24)}, {"advection", advection}});
      const double before = measureOf(tap, "liquid_area");
      runUntil(tap, 0.5);
      EXPECT_NEAR((measureOf(tap, "liquid_area") - before) / (0.21 * 0.5), 1, 0.03) << height << ' ' << cells;
    }
  }
}

TEST(Inlets, ARoundTapThatOpensGivesTheIntegralOfItsFlow) {
  Session tap = sessionFrom(
      R"({"domain": {"left": "periodic", "right": "periodic"}, "parameters": {"resolution": 32, "advection": "flip"},
      "items": [{"role": "tap", "shape": "disc", "x": 0.98, "y": 0.8, "radius": 0.08, "u": "0.3 * t", "v": "-0.4 * t"}]})");
  const double before = measureOf(tap, "liquid_area");
  EXPECT_NEAR(before / (kPi * 0.0064), 1, 0.03);
  runUntil(tap, 1);
  EXPECT_NEAR((measureOf(tap, "liquid_area") - before) / (0.16 * 0.25), 1, 0.01);
}

TEST(Inlets, TapsThatOverlapShareTheirMouth) {
  Session taps = sessionFrom(R"({"parameters": {"resolution": 40, "advection": "flip"},
      "items": [{"role": "tap", "shape": "box", "x": 0.5, "y": 0.8, "width": 0.1, "height": 0.1, "v": -1},
                {"role": "tap", "shape": "box", "x": 0.55, "y": 0.8, "width": 0.1, "height": 0.1, "v": -1}]})");
  const double before = measureOf(taps, "liquid_area");
  runUntil(taps, 0.5);
  EXPECT_NEAR(measureOf(taps, "liquid_area") - before, 0.15 * 0.5, 0.002);
}

TEST(Inlets, AnInflowBringsLiquidUpToItsLevel) {
  Session tank =
      sessionAt(2, R"({"domain": {"width": 2, "left": {"type": "inflow", "u": 0.4, "liquid": "0.23 - y", "smoke": 0.5}},
      "parameters": {"resolution": 24, "advection": "flip"}})");
  EXPECT_NEAR(measureOf(tank, "liquid_area") / (0.4 * 0.23 * 2), 1, 0.015);
  EXPECT_NEAR(measureOf(tank, "smoke_mass") / (0.5 * 0.4 * 0.23 * 2), 1, 0.005);
}

TEST(Inlets, NothingJumpsAThinDrainEvenAcrossAPeriodicSide) {
  for (const char* dt : {"0.06", "0.2"}) {
    Session drop = sessionAt(1, R"({"domain": {"left": "periodic", "right": "periodic"},
        "parameters": {"resolution": 32, "advection": "flip", "cfl": 8}, "initial": {"v": -1},
        "items": [{"role": "liquid", "shape": "disc", "x": 0.2, "y": 0.8, "radius": 0.15},
                  {"role": "drain", "shape": "box", "x": 1.1, "y": 0.4, "width": 0.7, "height": 0.001}]})",
                             {{"dt", dt}});
    EXPECT_EQ(drop.field("particles").shape[0], 0) << dt;
  }
}

TEST(Inlets, ADrainEmptiesATank) {
  Session tank = sessionFrom(
      R"({"parameters": {"resolution": 24, "dt": 0.05, "advection": "flip"}, "initial": {"liquid": "0.5 - y"},
      "items": [{"role": "drain", "shape": "box", "x": 0.9, "y": 0, "width": 0.3, "height": 0.2}]})",
      {}, 200);
  EXPECT_LT(measureOf(tank, "liquid_area"), 0.05);
}

TEST(Inlets, APoolWrapsAcrossAPeriodicSide) {
  const auto areaOf = [](const char* shape) {
    return measureOf(sessionFrom(std::format(
                         R"({{"domain": {{"left": "periodic", "right": "periodic"}}, "parameters": {{"resolution": 40}},
        "items": [{{"role": "liquid", "y": 0.5, {}}}]}})",
                         shape)),
                     "liquid_area");
  };
  EXPECT_NEAR(areaOf(R"("shape": "disc", "x": 1, "radius": 0.2)"), kPi * 0.04, 5e-4);
  EXPECT_NEAR(areaOf(R"("shape": "box", "x": 0.15, "width": 0.3, "height": 0.2)"), 0.06, 5e-4);
  EXPECT_NEAR(areaOf(R"("shape": "box", "x": 0.2, "width": 1, "height": 0.2)"), 0.2, 5e-4);
}

TEST(Inlets, TheWeirsFlowIsFastAndThinBeforeItsJumpAndSlowAndDeepAfter) {
  Session weir = sessionAt(10, "weir");
  std::array<double, 4> means{};
  for (int look = 1; look <= 50; ++look) {
    runUntil(weir, 10 + 0.2 * look);
    for (int k = 0; const char* name : {"before_flow", "before_level", "after_flow", "after_level"})
      means[k++] += measureOf(weir, name) / 50;
  }
  EXPECT_NEAR(means[0], 0.05, 0.005);
  const auto froude = [&](int probe) { return means[2 * probe] / std::pow(means[2 * probe + 1], 1.5); };
  EXPECT_GT(froude(0), 1.5);
  EXPECT_LT(froude(1), 0.7);
}

TEST(Stretches, AJetFromASlotLeavesByAWindowAndNowhereElse) {
  for (const char* advection : {"maccormack", "flux", "flip"}) {
    Session room =
        sessionAt(0.5, R"({"domain": {"left": [{"type": "no-slip", "to": 0.25}, {"type": "inflow", "to": 0.5, "u": 2}],
        "top": [{"type": "open", "from": 0.625, "to": 0.875}]}, "parameters": {"resolution": 32, "viscosity": 0.01},
        "items": [{"role": "probe", "name": "middle", "shape": "line", "x": 0.5, "y": 0.5, "length": 3, "angle": 90},
                  {"role": "probe", "name": "roof", "shape": "line", "x": 0.25, "y": 1, "length": 0.5}]})",
                  {{"advection", advection}});
    EXPECT_NEAR(measureOf(room, "middle_flow"), 0.5, 0.003) << advection;
    EXPECT_EQ(measureOf(room, "roof_flow"), 0);
    EXPECT_LT(worstDivergence(room), 2e-4);
  }
}

TEST(Stretches, WhatCannotBeLaidOutIsRefused) {
  const auto errorIn = [](const char* side, const char* engine = "mac") {
    return errorOf([&] { sceneFrom(std::format(R"({{"engine": "{}", "domain": {{"left": {}}}}})", engine, side)); });
  };
  EXPECT_TRUE(mentions(errorIn(R"([{"type": "open", "to": 0.6}, {"type": "wall", "from": 0.5}])"), "overlaps"));
  EXPECT_TRUE(mentions(errorIn(R"([{"type": "open", "from": 0.6, "to": 0.5}])"), "ends before it begins"));
  EXPECT_TRUE(mentions(errorIn(R"([{"type": "periodic", "to": 0.5}])"), "only a whole side"));
  EXPECT_TRUE(mentions(errorIn(R"([{"type": "open", "to": 0.5}])", "stam"), "only the mac engine"));
}

TEST(LiquidScalars, HeatSpreadsAsInASlabWhoseTopIsInsulated) {
  Session pool = sessionAt(1, R"({"domain": {"width": 0.25, "bottom": {"type": "wall", "temperature": 301}},
      "parameters": {"resolution": 32, "dt": 0.01, "diffusivity": 0.1, "ambient": 300, "advection": "flip"}, "initial": {"liquid": "0.5 - y"},
      "items": [{"role": "probe", "name": "p", "shape": "point", "x": 0.1, "y": 0.4}]})");
  EXPECT_NEAR(measureOf(pool, "p_temperature"), 301 - 4 / kPi * std::sin(kPi * 0.4) * std::exp(-0.1 * kPi * kPi),
              0.015);
}

TEST(LiquidScalars, AHotTapWarmsAPoolByTheHeatThatItBrings) {
  Session bath = sessionAt(
      4,
      R"({"parameters": {"resolution": 32, "advection": "apic", "ambient": 293, "diffusivity": 1}, "initial": {"liquid": "0.4 - y"},
      "items": [{"role": "tap", "shape": "box", "x": 0.5, "y": 0.7, "width": 0.1, "height": 0.1, "v": "t < 2 ? -1 : 0", "temperature": 353},
                {"role": "probe", "name": "p", "shape": "point", "x": 0.5, "y": 0.2}]})");
  EXPECT_NEAR(measureOf(bath, "p_temperature"), (0.4 * 293 + 0.2 * 353) / 0.6, 0.6);
}

TEST(LiquidScalars, ADyedDropKeepsItsDyeThroughASplash) {
  for (const char* advection : {"flip", "maccormack"}) {
    Session splash = sessionFrom(R"({"parameters": {"resolution": 32, "color": true}, "initial": {"liquid": "0.3 - y"},
        "items": [{"role": "liquid", "shape": "disc", "x": 0.5, "y": 0.7, "radius": 0.12, "color": "#ff0000"}]})",
                                 {{"advection", advection}});
    runUntil(splash, 2);
    EXPECT_NEAR(measureOf(splash, "smoke_mass") / (kPi * 0.0144), 1, 0.02);
    EXPECT_GT(largestIn(splash.field("red")), 0.3);
    EXPECT_EQ(largestIn(splash.field("green")), 0);
  }
}

}  // namespace
}  // namespace eddy
