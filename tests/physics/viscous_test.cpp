#include "scene/presets.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

// A square array of cylinders, a tenth of it solid, with a unit force on the fluid.
constexpr const char* kArray = R"json({
  "domain": {"left": "periodic", "right": "periodic", "bottom": "periodic", "top": "periodic"},
  "parameters": {"advection": "flux", "viscosity": 1, "dt": 0.004, "resolution": 48, "tolerance": 1e-6},
  "items": [{"role": "solid", "name": "rod", "shape": "disc", "x": 0.507, "y": 0.49, "radius": "sqrt(0.1 / pi)"},
            {"role": "force", "shape": "everywhere", "ax": 1},
            {"role": "probe", "name": "gap", "shape": "line", "x": 0, "y": 0.5, "length": 1, "angle": 90}]})json";

constexpr const char* kSwirl = R"json({
  "domain": {"left": "periodic", "right": "periodic", "bottom": "periodic", "top": "periodic"},
  "parameters": {"advection": "flux", "viscosity": 0.002, "diffusivity": 0.001, "dt": 0.004, "resolution": 32, "tolerance": 1e-6},
  "initial": {"u": "0.3 + sin(2 * pi * y) + 0.3 * cos(4 * pi * y)", "v": "0.5 * sin(2 * pi * x)",
              "smoke": "hypot(x - 0.5, y - 0.5) < 0.2", "temperature": "1 + cos(2 * pi * x)"}})json";

double meanOf(const Array& array, int columns, int rows) {
  double sum = 0;
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) sum += at(array, i, j);
  }
  return sum / (columns * rows);
}

TEST(Flux, ConservesMomentumSmokeAndHeatAndMakesNoNewExtremes) {
  Session session = sessionFrom(kSwirl);
  const double smoke = meanOf(session.field("smoke"), 32, 32);
  for (int step = 0; step < 150; ++step) session.step();
  EXPECT_NEAR(meanOf(session.field("u"), 32, 32), 0.3, 1e-5);
  EXPECT_NEAR(meanOf(session.field("temperature"), 32, 32), 1, 1e-4);
  EXPECT_NEAR(meanOf(session.field("smoke"), 32, 32), smoke, 1e-6);
  const auto [least, most] = std::ranges::minmax(session.field("smoke").data);
  EXPECT_GT(least, -1e-4);
  EXPECT_LT(most, 1 + 1e-4);
}

TEST(Flux, IsOfSecondOrderInTime) {
  const auto velocityWith = [](int steps) {
    return sessionFrom(kSwirl, {{"dt", std::format("{}", 0.3 / steps)}}, steps).field("u");
  };
  const std::array fields{velocityWith(60), velocityWith(120), velocityWith(240)};
  const auto gap = [&](int k) {
    return worstOver(fields[k], [&](int i, int j) { return at(fields[k], i, j) - at(fields[k + 1], i, j); });
  };
  EXPECT_GT(std::log2(gap(0) / gap(1)), 1.9);
}

TEST(Viscosity, AtAnyValueTheCavitySettlesToStokesFlow) {
  for (const char* advection : {"flux", "maccormack", "flip"}) {
    for (const char* viscosity : {"10", "1e6"}) {
      Session session =
          sessionFrom("cavity", {{"resolution", "32"}, {"viscosity", viscosity}, {"advection", advection}}, 80);
      // The limit of Re = 0, in which the flow is also mirror symmetric.
      EXPECT_NEAR(measureOf(session, "vertical_u_min"), -0.2078, 0.003) << advection << viscosity;
      EXPECT_NEAR(measureOf(session, "horizontal_v_min"), -measureOf(session, "horizontal_v_max"), 1e-3)
          << advection << viscosity;
    }
  }
}

TEST(Viscosity, AtAnyValueFlowLeavesSmoothlyByAnOpenSide) {
  for (const char* viscosity : {"0.1", "3", "30", "1e6"}) {
    Session session = sessionFrom("backward-step", {{"resolution", "16"}, {"viscosity", viscosity}}, 200);
    EXPECT_LT(measureOf(session, "max_speed"), 1.5) << viscosity;
    const Array u = session.field("u");
    const double flow = meanOf(u, 1, 16);
    const auto parabola = [&](int j) { return 6 * flow * (j + 0.5) * (15.5 - j) / 256; };
    EXPECT_LT(worstOver(1, 16, [&](int, int j) { return at(u, 256, j) - parabola(j); }), 0.01) << viscosity;
  }
}

TEST(Loads, BalanceTheForceOnTheFluidAndMatchSanganiAndAcrivos) {
  Session session = sessionFrom(kArray, {}, 150);
  EXPECT_NEAR(measureOf(session, "rod_pressure_force_x") + measureOf(session, "rod_viscous_force_x"), 0.9, 0.005);
  EXPECT_NEAR(measureOf(session, "rod_pressure_force_y") + measureOf(session, "rod_viscous_force_y"), 0, 0.002);
  const Array u = session.field("u");
  EXPECT_NEAR(1 / meanOf(u, 1, 48), 24.83, 0.25);

  const Array profile = session.field("profile_gap");
  ASSERT_EQ(profile.shape, (std::vector{50, 5}));
  EXPECT_LT(worstOver(1, 48, [&](int, int j) { return at(profile, 2, j + 1) - at(u, 0, j); }), 1e-6);
}

TEST(Heat, ConductsBetweenCylindersAsTheLogarithmSays) {
  Session session = sessionFrom(R"json({
    "parameters": {"advection": "flux", "diffusivity": 1, "dt": 0.01, "resolution": 64},
    "items": [{"role": "solid", "name": "core", "shape": "disc", "x": 0.5, "y": 0.5, "radius": 0.1, "temperature": 1},
              {"role": "probe", "name": "p", "shape": "point", "x": 0.62, "y": 0.59}],
    "domain": {"left": {"type": "no-slip", "temperature": 0}, "right": {"type": "no-slip", "temperature": 0},
               "bottom": {"type": "no-slip", "temperature": 0}, "top": {"type": "no-slip", "temperature": 0}}})json",
                                {}, 80);
  // A square of side 1 conducts like a circle of radius 0.5394.
  const double logarithm = std::log(0.5394 / 0.1);
  EXPECT_NEAR(measureOf(session, "core_heat_flow"), 2 * kPi / logarithm, 0.02);
  EXPECT_NEAR(measureOf(session, "p_temperature"), std::log(0.5394 / 0.15) / logarithm, 0.004);
}

TEST(Gauges, SayWhenTheReynoldsNumberIsUntrue) {
  EXPECT_EQ(sessionFrom("cavity", {{"resolution", "48"}}).notice(), "");
  EXPECT_TRUE(mentions(sessionFrom("cavity", {{"resolution", "16"}}).notice(), "resolution of about 32"));
  EXPECT_TRUE(mentions(sessionFrom("cavity", {{"advection", "semi-lagrangian"}}).notice(), "adds viscosity"));
  EXPECT_TRUE(mentions(sessionFrom("cavity", {{"confinement", "0.1"}}).notice(), "confinement"));
  Session channel = sessionFrom("cylinder-channel", {{"reynolds", "20"}, {"resolution", "41"}});
  EXPECT_NEAR(measureOf(channel, "reynolds"), 20, 0.01);
  EXPECT_NEAR(measureOf(channel, "cells_per_diameter"), 10, 1e-3);
  EXPECT_NEAR(measureOf(channel, "blockage"), 0.1 / 0.41, 1e-4);
}

TEST(Presets, TheMeasuredOnesKeepTheirCflNumberAtBothEndsOfEveryVariable) {
  for (const PresetSummary& preset : listPresets()) {
    const ScenePtr scene = sceneFrom(preset.name);
    if (scene->plots.empty() || scene->hasLiquid() || scene->hasDepth()) continue;
    for (const auto& [parameter, value, isVariable] : scene->settings) {
      for (const double end : {parameter.range.min, parameter.range.max}) {
        if (!isVariable) continue;
        Session session = sessionFrom(preset.name, {{parameter.key, parameter.format(end)}, {"resolution", "17"}}, 60);
        EXPECT_LT(measureOf(session, "cfl"), 0.75) << preset.name << " " << parameter.key << "=" << end;
      }
    }
  }
}

}  // namespace
}  // namespace eddy
