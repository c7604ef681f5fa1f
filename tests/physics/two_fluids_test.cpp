#include "support/fixtures.hpp"

namespace eddy {
namespace {

// Liquid lies under y = 0.5.
std::string layersWith(const std::string& items, const std::string& domain = "", const std::string& more = "") {
  return std::format(R"({{{} "domain": {{{}}}, "parameters": {{"resolution": 32, "surface": "vof"}},
                     "initial": {{"liquid": "0.5 - y"}}, "items": [{}]}})",
                     more, domain, items);
}

// The stress is the same in both layers, so the interface moves at the lid's speed times mu2 / (mu1 + mu2).
TEST(TwoFluids, ShearInLayersAsTheirViscositiesSay) {
  const std::string scene =
      layersWith("", R"("width": 0.25, "left": "periodic", "right": "periodic", "bottom": "no-slip",
                                              "top": {"type": "no-slip", "u": 1})");
  for (const char* dt : {"0.003", "0.1"}) {
    Session session = sessionAt(
        4, scene,
        {{"viscosity", "0.3"}, {"air_density", "0.25"}, {"air_viscosity", "0.3"}, {"gravity", "0"}, {"dt", dt}});
    EXPECT_NEAR(measureOf(session, "liquid_u"), 0.1, 0.001) << dt;
    EXPECT_NEAR(measureOf(session, "bottom_viscous_force_x"), 0.25 * 0.3 * 0.4, 3e-4) << dt;
    EXPECT_NEAR(measureOf(session, "top_viscous_force_x"), -0.25 * 0.3 * 0.4, 3e-4) << dt;
  }
}

TEST(TwoFluids, BothWeighOnTheFloorAndRestBesideOpenSides) {
  const std::string sides = R"("top": "open", "left": [{"type": "open", "from": 0.625, "to": 1}])";
  for (const char* viscosity : {"0", "100"}) {
    Session session =
        sessionAt(0.3, layersWith("", sides),
                  {{"density", "1000"}, {"air_density", "800"}, {"gravity", "9.81"}, {"viscosity", viscosity}});
    EXPECT_NEAR(measureOf(session, "bottom_pressure_force_y"), -9.81 * 900, 2) << viscosity;
    EXPECT_LT(measureOf(session, "max_speed"), 1e-3) << viscosity;
  }
}

TEST(TwoFluids, ALightBubbleHasOnlyItsAddedMassAndAHeavyOneFalls) {
  const std::string scene = R"({"parameters": {"resolution": 128, "dt": 0.005}, "items": [
    {"role": "liquid", "shape": "everywhere"}, {"role": "air", "shape": "disc", "x": 0.5, "y": 0.5, "radius": 0.07}]})";
  for (const double air : {0.001, 1000.0}) {
    Session session = sessionAt(0.05, scene, {{"air_density", formatNumber(air)}});
    EXPECT_NEAR(measureOf(session, "air_v") / 0.05, (1 - air) / (1 + air), 0.08) << air;
  }
}

TEST(TwoFluids, AirStaysUnderACupAndAFreeSurfaceFillsIt) {
  const std::string cup = R"({"role": "solid", "shape": "polygon", "x": 0.5, "y": 0.1, "points":
      [[-0.2, 0], [-0.2, 0.3], [0.2, 0.3], [0.2, 0], [0.14, 0], [0.14, 0.24], [-0.14, 0.24], [-0.14, 0]]},
    {"role": "air", "shape": "box", "x": 0.5, "y": 0.29, "width": 0.34, "height": 0.16},
    {"role": "probe", "name": "in", "shape": "line", "x": 0.5, "y": 0.17, "length": 0.34, "angle": 90})";
  EXPECT_NEAR(measureOf(sessionAt(3, layersWith(cup), {{"air_density", "0.001"}}), "in_level"), 0.21, 0.005);
  EXPECT_GT(measureOf(sessionAt(3, layersWith(cup)), "in_level"), 0.3);
}

TEST(TwoFluids, ASpeckOfVoidClosesUnderAFreeSurface) {
  const std::string speck = R"({"role": "air", "shape": "disc", "x": 0.5, "y": 0.25, "radius": 0.02})";
  EXPECT_EQ(at(sessionFrom(layersWith(speck), {}, 1).field("liquid"), 16, 8), 1);
}

TEST(TwoFluids, ATapGivesEitherAndTheToolsAddEither) {
  const auto tapOf = [](const char* fluid) {
    const std::string tap =
        std::format(R"({{"role": "tap", "fluid": "{}", "shape": "box", "x": 0.5, "y": 0.1, "width": 0.125,
                                            "height": 0.125, "v": 0.2}})",
                    fluid);
    Session session = sessionFrom(layersWith(tap, R"("top": "open")"), {{"air_density", "0.1"}});
    const double area = measureOf(session, "liquid_area");
    const double height = measureOf(session, "liquid_y");
    runUntil(session, 0.5);
    return std::pair{measureOf(session, "liquid_area") - area, measureOf(session, "liquid_y") - height};
  };
  EXPECT_NEAR(tapOf("liquid").first, 0.0125, 0.0005);
  EXPECT_NEAR(tapOf("air").first, 0, 1e-4);
  // Liquid goes from the mouth of the tap to the surface.
  EXPECT_NEAR(tapOf("air").second, 0.0125 * 0.3 / 0.484, 0.002);
  const std::string strokes =
      R"("strokes": [[0, 0.3, 0.2, 0.3, 0.2, 0.1, 0, 0, 0, 0, "blow"], [0, 0.7, 0.8, 0.7, 0.8, 0.15, 0, 0, 0, 0, "pour"]],)";
  EXPECT_NEAR(measureOf(sessionAt(2, layersWith("", "", strokes), {{"air_density", "0.1"}}), "liquid_area"),
              0.5 + kPi * (0.0225 - 0.01), 0.001);
}

// Heat is shared by mass, and dye stays in the liquid.
TEST(TwoFluids, KeepTheirHeatAndDyeThroughAnOverturn) {
  const std::string scene =
      R"json({"parameters": {"resolution": 24, "air_density": 0.25, "diffusivity": 0.05, "viscosity": 0.002},
    "initial": {"liquid": "y - 0.5 - 0.05 * cos(pi * x)", "temperature": 300, "smoke": "x"},
    "items": [{"role": "liquid", "shape": "box", "x": 0.5, "y": 0.875, "width": 1, "height": 0.25, "temperature": 310}]})json";
  Session session = sessionFrom(scene);
  const double dye = measureOf(session, "smoke_mass");
  runUntil(session, 14);
  EXPECT_LT(measureOf(session, "liquid_y"), 0.33);
  EXPECT_NEAR(measureOf(session, "smoke_mass") / dye, 1, 0.002);
  EXPECT_NEAR(at(session.field("temperature"), 12, 20), 300 + 10 * 0.25 / (0.5 + 0.25 * 0.5), 0.1);
}

TEST(TwoFluids, ABodyFloatsBetweenThem) {
  const std::string body =
      R"({"role": "solid", "name": "b", "shape": "box", "x": 0.5, "y": 0.5, "width": 0.4, "height": 0.2, "density": 0.875})";
  Session session =
      sessionAt(25, layersWith(body),
                {{"air_density", "0.5"}, {"viscosity", "0.004"}, {"air_viscosity", "0.004"}, {"dt", "0.05"}});
  // Three quarters of it is under a level that it has raised.
  EXPECT_NEAR(measureOf(session, "b_y"), measureOf(session, "liquid_area") + 0.06 - 0.05, 0.006);
}

// Jurin's law between plates: the mean rise is 2 tension cos(angle) / (density g gap).
TEST(Tension, LiftsAWettingLiquidInASlot) {
  const auto plate = [](double x) {
    return std::format(
        R"({{"role": "solid", "shape": "box", "x": {}, "y": 0.7, "width": 0.06, "height": 1, "contact_angle": 50}},)",
        x);
  };
  const std::string probe = R"({"role": "probe", "name": "p", "shape": "point", "x": 0.5, "y": 0.1})";
  Session session =
      sessionAt(14, layersWith(plate(0.37) + plate(0.63) + probe),
                {{"surface_tension", "0.02"}, {"viscosity", "0.004"}, {"dt", "0.1"}, {"resolution", "40"}});
  const Array liquid = session.field("liquid");
  double held = 0;
  for (int cell = 0; cell < 8 * 30; ++cell) held += at(liquid, 16 + cell % 8, 10 + cell / 8) / 1600;
  EXPECT_NEAR(0.25 + held / 0.2 - (0.1 + measureOf(session, "p_pressure")), 0.2 * std::cos(kPi * 50 / 180), 0.001);
}

TEST(Tension, CarriesANeedleThatWouldSink) {
  const std::string needle =
      R"({"role": "solid", "name": "b", "shape": "disc", "x": 0.5, "y": 0.53, "radius": 0.08, "density": 2})";
  const auto run = [&](const char* tension) {
    return sessionAt(10, layersWith(needle),
                     {{"surface_tension", tension}, {"contact_angle", "120"}, {"viscosity", "0.01"}, {"dt", "0.1"}});
  };
  Session held = run("0.03");
  EXPECT_GT(measureOf(held, "b_y"), 0.4);
  EXPECT_NEAR(measureOf(held, "b_tension_force_y") + measureOf(held, "b_pressure_force_y"), 2 * kPi * 0.0064, 0.003);
  EXPECT_LT(measureOf(run("0.003"), "b_y"), 0.15);
}

TEST(Tension, PullsOnASlabOnlyWhereFluidTouchesIt) {
  const std::string scene = R"({"parameters": {"resolution": 30, "gravity": 0, "surface_tension": 0.01}, "items": [
    {"role": "solid", "name": "slab", "shape": "box", "x": 0.5, "y": 0.05, "width": 1, "height": 0.1},
    {"role": "liquid", "shape": "disc", "x": 0.5, "y": 0.1, "radius": 0.25}]})";
  EXPECT_NEAR(measureOf(sessionFrom(scene, {}, 3), "slab_tension_force_y"), 0.02, 1e-4);
}

TEST(TwoFluids, FractionsThatAreWrittenAsTheyWereReadChangeNothing) {
  const std::string body = R"({"role": "solid", "shape": "disc", "x": 0.5, "y": 0.52, "radius": 0.1, "density": 0.6})";
  Session plain = sessionFrom(layersWith(body), {{"air_density", "0.001"}}, 12);
  Session written = sessionFrom(layersWith(body), {{"air_density", "0.001"}}, 6);
  written.setField("liquid", written.field("liquid").data);
  runUntil(written, plain.clock().time);
  EXPECT_EQ(written.hash(), plain.hash());
}

TEST(Tension, LeavesAnInviscidDropWholeAndCalm) {
  const std::string drop =
      R"({"domain": {"width": 32, "height": 32, "left": "periodic", "right": "periodic", "bottom": "periodic", "top": "periodic"},
    "parameters": {"resolution": 32, "dt": 10, "gravity": 0, "surface_tension": 1},
    "items": [{"role": "liquid", "shape": "disc", "x": 16.13, "y": 16.29, "radius": 9}]})";
  Session session = sessionAt(2000, drop);
  EXPECT_LT(std::sqrt(2 * measureOf(session, "kinetic_energy") / measureOf(session, "liquid_area") * 18), 0.1);
  EXPECT_NEAR(measureOf(session, "circularity"), 1, 0.01);
}

TEST(Tension, IsStableAtAnyValueAndSaysWhenItIsHeldBack) {
  const std::string drop = R"({"parameters": {"resolution": 15, "gravity": 0},
    "items": [{"role": "liquid", "shape": "box", "x": 0.5, "y": 0.5, "width": 0.55, "height": 0.4}]})";
  for (const char* air : {"0", "0.001"}) {
    Session session = sessionFrom(drop, {{"surface_tension", "1e12"}, {"air_density", air}}, 1);
    EXPECT_TRUE(mentions(session.notice(), "Surface tension acts as"));
    EXPECT_LT(measureOf(session, "cfl") / measureOf(session, "substeps"), 0.2);
    EXPECT_NEAR(measureOf(session, "liquid_area"), 0.22, 5e-4);
  }
}

TEST(Tension, RestartsALiquidOfParticlesAndThenChangesLive) {
  Session session = sessionFrom("dam-break", {{"resolution", "16"}}, 3);
  EXPECT_EQ(session.scene()->setting("surface_tension").parameter.effect, Effect::restart);
  session.set("surface_tension", "0.01");
  EXPECT_EQ(session.clock().step, 0);
  session.step();
  for (const char* key : {"surface_tension", "air_density", "viscosity"}) session.set(key, "0.02");
  session.step();
  EXPECT_EQ(session.clock().step, 2);
  EXPECT_NEAR(measureOf(session, "liquid_area"), 2, 0.002);
}

}  // namespace
}  // namespace eddy
