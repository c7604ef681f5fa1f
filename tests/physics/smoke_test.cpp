#include "support/fixtures.hpp"

namespace eddy {
namespace {

TEST(Smoke, ACentredPlumeRisesMirrorSymmetric) {
  for (const char* resolution : {"48", "51"}) {
    Session session =
        sessionFrom("plume", {{"resolution", resolution}, {"tolerance", "1e-6"}, {"confinement", "0.2"}}, 30);
    const Array smoke = session.field("smoke");
    const Array u = session.field("u");
    const int n = smoke.shape[1];
    EXPECT_GT(at(smoke, n / 2, n / 3), 0.3);
    EXPECT_LT(worstOver(smoke, [&](int i, int j) { return at(smoke, i, j) - at(smoke, n - 1 - i, j); }), 2e-3);
    EXPECT_LT(worstOver(u, [&](int i, int j) { return at(u, i, j) + at(u, n - i, j); }), 1e-3 * largestIn(u));
  }
}

TEST(Smoke, ATransposedSceneGivesTheTransposedFlow) {
  Session across =
      sessionFrom(R"({"domain": {"width": 2, "left": {"type": "inflow", "u": "y", "smoke": "y"}, "right": "open",
      "bottom": "no-slip"}, "parameters": {"resolution": 15, "tolerance": 1e-6, "confinement": 1},
      "items": [{"role": "force", "shape": "disc", "x": 1, "y": 0.5, "radius": 0.31, "ay": 2}]})",
                  {}, 20);
  Session up =
      sessionFrom(R"({"domain": {"height": 2, "bottom": {"type": "inflow", "v": "x", "smoke": "x"}, "top": "open",
      "left": "no-slip"}, "parameters": {"resolution": 30, "tolerance": 1e-6, "confinement": 1},
      "items": [{"role": "force", "shape": "disc", "y": 1, "x": 0.5, "radius": 0.31, "ax": 2}]})",
                  {}, 20);
  for (const auto& [name, twin] : {std::pair{"u", "v"}, {"v", "u"}, {"smoke", "smoke"}}) {
    const Array a = across.field(name);
    const Array b = up.field(twin);
    EXPECT_GT(largestIn(a), 0.1);
    EXPECT_LT(worstOver(a, [&](int i, int j) { return at(a, i, j) - at(b, j, i); }), 2e-4) << name;
  }
}

TEST(Smoke, PlumeHasTheBenchmarksBuoyancyAtAnyResolution) {
  for (const int n : {128, 512}) {
    const ScenePtr scene = sceneFrom("plume", {{"resolution", std::to_string(n)}});
    EXPECT_NEAR(scene->value("buoyancy") * std::pow(scene->value("dt"), 2) / scene->cellWidth, 6.0 / n, 1e-12);
  }
}

constexpr const char* kTorusDomain =
    R"("domain": {"left": "periodic", "right": "periodic", "bottom": "periodic", "top": "periodic"})";

TEST(Smoke, UniformSmokeAcceleratesAndDecaysAtTheStatedRates) {
  Session session = sessionFrom(std::format(R"({{{}, "initial": {{"smoke": 0.5, "u": 1}}}})", kTorusDomain),
                                {{"resolution", "9"}, {"dt", "0.1"}, {"buoyancy", "3"}}, 10);
  EXPECT_NEAR(at(session.field("v"), 4, 0), 3 * 0.5 * 1.0, 1e-5);
  EXPECT_NEAR(measureOf(session, "kinetic_energy"), (1 + 1.5 * 1.5) / 2, 1e-4);
  session.set("decay", "0.7");
  session.set("drag", "0.2");
  for (int step = 0; step < 10; ++step) session.step();
  EXPECT_NEAR(measureOf(session, "smoke_mass"), 0.5 * std::exp(-0.7), 1e-5);
  EXPECT_NEAR(at(session.field("u"), 9, 3), std::exp(-0.2), 1e-5);
}

TEST(Smoke, APatternGoesRoundAPeriodicDomainAndComesBackInItsColour) {
  Session session = sessionFrom(
      std::format(R"({{{}, "initial": {{"u": 2, "v": -1, "smoke": "x * y", "color": "#ff8000"}}}})", kTorusDomain),
      {{"resolution", "16"}, {"dt", "0.0625"}, {"color", "1"}});
  const Array start = session.field("smoke");
  session.step();
  EXPECT_NEAR(at(session.field("smoke"), 1, 15), at(start, 15, 0), 1e-6);
  for (int step = 1; step < 16; ++step) session.step();
  const Array green = session.field("green");
  EXPECT_LT(worstOver(start, [&](int i, int j) { return at(green, i, j) - at(start, i, j) * 128 / 255; }), 1e-5);
}

TEST(Smoke, WhatFlowsInFlowsOutAndOnlyANoSlipWallSlowsIt) {
  Session session =
      sessionFrom(R"({"domain": {"width": 2, "left": {"type": "inflow", "u": 1.5, "smoke": 0.8}, "right": "open"},
      "parameters": {"resolution": 12, "dt": 0.07, "tolerance": 1e-6}})",
                  {}, 60);
  const Array u = session.field("u");
  EXPECT_LT(worstOver(u, [&](int i, int j) { return at(u, i, j) - 1.5; }), 1e-3);
  EXPECT_NEAR(measureOf(session, "smoke_mass"), 0.8 * 2, 1e-3);

  // A tracer on a wall moves with the fluid if it slips, and stays put if it does not.
  Session channel =
      sessionFrom(R"({"domain": {"left": "periodic", "right": "periodic", "bottom": "no-slip", "top": "free-slip"},
      "parameters": {"resolution": 8, "dt": 0.1, "particles": 2}, "initial": {"u": 1}})");
  channel.setField("particles", std::vector{0.5F, 0.0F, 0.5F, 1.0F});
  channel.step();
  EXPECT_NEAR(at(channel.field("particles"), 0, 0), 0.5, 1e-6);
  EXPECT_NEAR(at(channel.field("particles"), 0, 1), 0.6, 1e-6);
}

TEST(Smoke, ConfinementSpinsAVortexUpInItsOwnDirection) {
  const auto peakVorticity = [](const char* confinement) {
    Session session = sessionFrom(R"json({"parameters": {"resolution": 41}, "initial": {
        "u": "-(y - 0.5) * exp(-50 * hypot(x - 0.5, y - 0.5)^2)", "v": "(x - 0.5) * exp(-50 * hypot(x - 0.5, y - 0.5)^2)"}})json",
                                  {{"confinement", confinement}}, 10);
    return at(session.field("vorticity"), 20, 20);
  };
  EXPECT_NEAR(peakVorticity("0"), 2, 0.15);
  EXPECT_GT(peakVorticity("1"), 1.1 * peakVorticity("0"));
}

}  // namespace
}  // namespace eddy
