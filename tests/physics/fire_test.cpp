#include "support/fixtures.hpp"

namespace eddy {
namespace {

TEST(Fire, BurnsOnlyAboveIgnitionAndAtItsRate) {
  const std::string scene =
      R"({"parameters": {"resolution": 8, "ignition": 600, "ambient": 300, "heat_release": 1500, "burn_rate": 2},
                                "initial": {"fuel": 0.5, "temperature": "x < 0.5 ? 700 : 590"}})";
  for (const char* dt : {"0.01", "0.5"}) {
    Session session = sessionAt(1, scene, {{"dt", dt}});
    const double burnt = 0.5 * -std::expm1(-2);
    EXPECT_NEAR(at(session.field("temperature"), 1, 4), 700 + 1500 * burnt, 0.01);
    EXPECT_NEAR(at(session.field("smoke"), 1, 4), 0.5 * burnt, 1e-5);
    EXPECT_EQ(at(session.field("fuel"), 6, 4), 0.5);
    EXPECT_NEAR(measureOf(session, "fuel_burnt"), burnt / 2, 1e-5);
  }
}

// A slab of fuel lies against the closed end of a pipe, and what it swells by leaves at the other.
TEST(Fire, PushesOutWhatItSwellsByAndKeepsItsSoot) {
  const std::string scene = R"json({"domain": {"width": 4, "right": "open"},
    "parameters": {"resolution": 16, "dt": 0.0025, "burn_expansion": 1.5, "soot": 1, "ignition": 20, "ambient": 10, "heat_release": 5},
    "initial": {"fuel": "1 - smoothstep(0.5, 1.5, x)", "temperature": 100},
    "items": [{"role": "probe", "name": "exit", "shape": "line", "x": 3.9, "y": 0.5, "length": 1, "angle": 90}]})json";
  for (const char* advection : {"maccormack", "flux", "flip"}) {
    Session session = sessionFrom(scene, {{"advection", advection}});
    double pushedOut = 0;
    while (session.clock().time < 1.5) {
      session.step();
      pushedOut += session.dt() * measureOf(session, "exit_flow");
    }
    EXPECT_NEAR(pushedOut / measureOf(session, "fuel_burnt"), 1.5, 0.01) << advection;
    // Only the flux form conserves. Were the gas not thinned, its soot would double.
    EXPECT_NEAR(measureOf(session, "smoke_mass"), 1, advection == std::string("flux") ? 0.002 : 0.1) << advection;
  }
}

TEST(Fire, KeepsItsHeatAndFuelInASealedBox) {
  for (const char* advection : {"maccormack", "flux"}) {
    for (const char* fuel : {"1", "1 + 0.5 * cos(pi * x)"}) {
      Session session = sessionAt(
          1, std::format(R"({{"parameters": {{"resolution": 16, "dt": 0.005, "burn_expansion": 2, "advection": "{}"}},
          "initial": {{"fuel": "{}", "temperature": 2}}}})",
                         advection, fuel));
      const double burnt = measureOf(session, "fuel_burnt");
      EXPECT_NEAR(burnt + measureOf(session, "fuel_mass"), 1, 0.01) << advection << fuel;
      EXPECT_NEAR(measureOf(session, "heat_content"), 2 + burnt, 0.03) << advection << fuel;
    }
  }
}

TEST(Fire, SaysWhatCannotBe) {
  EXPECT_TRUE(mentions(
      sessionFrom(R"({"parameters": {"resolution": 8, "burn_expansion": 1}, "initial": {"fuel": 1, "temperature": 1}})",
                  {}, 1)
          .notice(),
      "sealed"));
  EXPECT_TRUE(mentions(errorOf([] { sceneFrom(R"({"initial": {"fuel": 1, "liquid": 1}})"); }), "cannot have fuel"));
  EXPECT_TRUE(
      mentions(errorOf([] { sceneFrom(R"({"engine": "spectral", "initial": {"fuel": 1}})"); }), "cannot have fuel"));
}

TEST(Heat, IsLostExactlyAtAnyDt) {
  const std::string scene =
      R"({"parameters": {"resolution": 8, "dt": 0.5, "heat_loss": 3, "ambient": 290}, "initial": {"temperature": 390}})";
  EXPECT_NEAR(at(sessionAt(1, scene).field("temperature"), 3, 3), 290 + 100 * std::exp(-3), 1e-3);
}

TEST(FormulasOfFields, AForceOfSmokeIsBuoyancy) {
  const auto plumeWith = [](const char* engine, const char* buoyancy, const char* force) {
    return sessionFrom(std::format(R"({{"engine": "{}", "parameters": {{"resolution": 24, "buoyancy": {}}}, "items": [
        {{"role": "source", "shape": "disc", "x": 0.5, "y": 0.5, "radius": 0.12}},
        {{"role": "force", "shape": "everywhere", "ay": "{}"}}]}})",
                                   engine, buoyancy, force),
                       {}, 20);
  };
  for (const char* engine : {"mac", "spectral", "stam"}) {
    const Array built = plumeWith(engine, "-1", "0").field("v");
    const Array written = plumeWith(engine, "0", "-Smoke").field("v");
    EXPECT_GT(largestIn(built), 0.1);
    EXPECT_LT(worstOver(built, [&](int i, int j) { return at(built, i, j) - at(written, i, j); }), 1e-4) << engine;
  }
}

TEST(FormulasOfFields, AllSeeTheFlowAsTheStageFoundIt) {
  Session session =
      sessionFrom(R"({"domain": {"left": "periodic", "right": "periodic", "bottom": "periodic", "top": "periodic"},
    "parameters": {"resolution": 8}, "initial": {"u": 3, "v": 4, "temperature": 300}, "items": [
      {"role": "source", "shape": "everywhere", "u": "-v", "v": "u", "temperature": "temperature + speed"},
      {"role": "source", "shape": "everywhere", "smoke": "u + fuel"}]})",
                  {}, 1);
  for (const auto& [field, value] : {std::pair{"u", -4}, {"v", 3}, {"temperature", 305}, {"smoke", 3}})
    EXPECT_NEAR(at(session.field(field), 2, 2), value, 1e-4) << field;
}

TEST(FormulasOfFields, AreHiddenByAVariableAndRefusedElsewhere) {
  const std::string hidden = R"({"variables": {"speed": 2, "fuel": 3, "soot": 4}, "parameters": {"resolution": 8},
                                 "items": [{"role": "source", "shape": "everywhere", "smoke": "speed * fuel + soot"}]})";
  EXPECT_NEAR(measureOf(sessionFrom(hidden, {}, 1), "smoke_mass"), 10, 1e-5);
  EXPECT_TRUE(mentions(errorOf([] { sceneFrom(R"({"initial": {"u": "smoke"}})"); }), "only forces and sources"));
}

}  // namespace
}  // namespace eddy
