#include "support/fixtures.hpp"

namespace eddy {
namespace {

constexpr const char* kHalfFull =
    R"({"role": "liquid", "shape": "box", "x": 0.5, "y": 0.25, "width": 1, "height": 0.5},)";

// The last item is the body "b", with these keys.
std::string sceneWith(const std::string& keys, const std::string& others = "", const std::string& more = "") {
  return std::format(R"({{{} "parameters": {{"resolution": 32, "dt": 0.02}},
                     "items": [{} {{"role": "solid", "name": "b", {}}}]}})",
                     more, others, keys);
}

std::string disc(const std::string& keys) { return R"("shape": "disc", "radius": 0.1, )" + keys; }
std::string box(const std::string& keys) { return R"("shape": "box", "width": 0.3, "height": 0.16, )" + keys; }

TEST(Bodies, OfAnyDensityComeToRestOnTheFloorOrTheCeiling) {
  for (const auto& [advection, viscosity] : {std::pair{"maccormack", "0"}, {"flux", "0.002"}}) {
    for (const double density : {0.01, 3.0, 1000.0}) {
      Session session =
          sessionAt(8, sceneWith(box(std::format(R"("x": 0.5, "y": 0.5, "angle": 20, "density": {})", density))),
                    {{"advection", advection}, {"viscosity", viscosity}});
      EXPECT_NEAR(measureOf(session, "b_y"), density < 1 ? 0.92 : 0.08, 0.003) << advection << density;
      EXPECT_NEAR(measureOf(session, "b_v"), 0, 1e-3) << advection << density;
    }
  }
}

TEST(Bodies, FloatUpFromTheFloorToArchimedesLevel) {
  for (const char* viscosity : {"0", "0.003"}) {
    Session session = sessionAt(15, sceneWith(box(R"("x": 0.5, "y": 0.08, "density": 300)"), kHalfFull),
                                {{"advection", "apic"}, {"density", "1000"}, {"viscosity", viscosity}});
    double mean = 0;
    for (int step = 0; step < 400; ++step) {
      session.step();
      mean += measureOf(session, "b_y") / 400;
    }
    // The level is that of the liquid and what the box displaces.
    EXPECT_NEAR(mean, measureOf(session, "liquid_area") + 0.3 * 0.048 + 0.08 - 0.3 * 0.16, 0.01) << viscosity;
  }
}

// A body a million times as dense as the fluid hardly feels it.
TEST(Bodies, SwingAtThePeriodsOfAPendulumAndASpring) {
  const double length = 0.4 + 0.005 / 0.4;
  const std::vector<std::tuple<std::string, double>> cases{
      {R"json("x": "0.5 + 0.4 * sin(0.1)", "y": "0.9 - 0.4 * cos(0.1)", "hinge": [0.5, 0.9])json",
       1 / std::sqrt(length)},
      {R"("x": 0.5, "y": 0.5, "u": 0.1, "free": ["x"], "spring": "4e6 * pi * 0.01")", 2}};
  for (const auto& [keys, frequency] : cases) {
    for (const char* advection : {"maccormack", "flux"}) {
      Session session = sessionFrom(sceneWith(disc(R"("density": 1e6, )" + keys)), {{"advection", advection}});
      const bool isSpring = frequency == 2;
      for (const double time : {3.0, 8.0}) {
        runUntil(session, time);
        const double exact = isSpring ? 0.05 * std::sin(frequency * time) : 0.04 * std::cos(frequency * time);
        EXPECT_NEAR(measureOf(session, "b_x") - 0.5, exact, 0.001) << keys << advection;
      }
    }
  }
}

TEST(Bodies, BounceByTheirRestitutionAndGainNothing) {
  for (const double restitution : {0.5, 1.0}) {
    Session session = sessionAt(
        1.1, sceneWith(disc(std::format(R"("x": 0.5, "y": 0.6, "density": 1e6, "restitution": {})", restitution))),
        {{"dt", "0.005"}});
    double highest = 0;
    while (session.clock().time < 8) {
      session.step();
      highest = std::max(highest, measureOf(session, "b_y") - 0.1);
    }
    EXPECT_NEAR(highest, 0.5 * restitution * restitution, 0.008);
    EXPECT_LE(highest, 0.5);
  }
}

// Friction holds a box if it is above the tangent of the slope. A disc rolls at two thirds of a free slide.
TEST(Bodies, SlideStickAndRollAsCoulombHasIt) {
  const std::string painted =
      R"("painted": {"columns": 8, "rows": 8, "runs": [[0, 0, 4, "#ffffff"], [0, 4, 4, "#000000"]]},)";
  const double sine = std::sin(kPi / 9);
  const auto speedOf = [&](const std::string& keys) {
    return measureOf(sessionAt(1, sceneWith(keys + R"(, "x": 0.4, "density": 1e6)", "", painted), {{"tilt", "20"}}),
                     "b_u");
  };
  EXPECT_NEAR(speedOf(box(R"("y": 0.206, "friction": 0.5)")), 0, 0.002);
  EXPECT_NEAR(speedOf(box(R"("y": 0.206, "friction": 0.1)")), sine - 0.1 * std::cos(kPi / 9), 0.005);
  EXPECT_NEAR(speedOf(disc(R"("y": 0.226, "friction": 1)")), 2 * sine / 3, 0.005);
}

TEST(Bodies, NeverPassThroughAThinWall) {
  const std::string wall = R"({"role": "solid", "shape": "box", "x": 0.6, "y": 0.5, "width": 0.001, "height": 2},)";
  for (const std::string& shape : {disc(R"("spin": 0)"), box(R"("spin": 900)")}) {
    Session session = sessionFrom(sceneWith(shape + R"(, "x": 0.25, "y": 0.5, "u": 40, "density": 1000)", wall));
    for (int step = 0; step < 20; ++step) {
      session.step();
      ASSERT_NEAR(measureOf(session, "b_x"), 0.29, 0.22);
    }
  }
}

TEST(Bodies, PileUpWithoutOverlapAndComeToRest) {
  std::string others;
  for (int k = 0; k < 11; ++k)
    others += std::format(R"({{"role": "solid", {}}},)",
                          disc(std::format(R"("x": {}, "y": {}, "density": 3)",
                                           0.13 + 0.23 * (k % 4) + 0.02 * (k / 4 % 2), 0.85 - 0.25 * (k / 4 % 3))));
  Session session =
      sessionAt(25, sceneWith(disc(R"("x": 0.85, "y": 0.3, "density": 3)"), others), {{"viscosity", "0.001"}});
  const auto placeOf = [&](int k, const char* part) {
    return measureOf(session, std::format("{}_{}", k == 12 ? "b" : std::format("solid{}", k), part));
  };
  for (int k = 1; k <= 12; ++k) {
    EXPECT_LT(std::hypot(placeOf(k, "u"), placeOf(k, "v")), 1e-3);
    for (int other = 1; other < k; ++other)
      EXPECT_GT(std::hypot(placeOf(k, "x") - placeOf(other, "x"), placeOf(k, "y") - placeOf(other, "y")), 0.198);
  }
}

TEST(Bodies, FollowAHandAndAreThrownAndDropped) {
  const std::string strokes = R"("strokes": [[0, 0.3, 0.5, 0.3, 0.5, 0.04, 0, 0, 0, 0, "grab"],
    [0, 0.3, 0.5, 0.3, 0.8, 0.04, 0, 0, 0, 0, "grab"], [50, 0.3, 0.5, 0.6, 0.8, 0.04, 0, 0, 0, 0, "grab"],
    [52, 0.3, 0.5, 0.6, 0.8, 0.04, 0, 0, 0, 0, "release"], [52, 0, 0, 0.8, 0.3, 0.08, 0, 0, 5, 1, "drop"]],)";
  Session session = sessionFrom(sceneWith(disc(R"("x": 0.3, "y": 0.5, "density": 20)"), "", strokes), {}, 50);
  EXPECT_NEAR(measureOf(session, "b_y"), 0.8, 0.005);
  runUntil(session, 1.08);
  EXPECT_GT(measureOf(session, "b_u"), 1);
  runUntil(session, 6);
  EXPECT_LT(measureOf(session, "dropped1_y"), 0.1);
  EXPECT_LT(measureOf(session, "b_y"), 0.35);
}

TEST(Bodies, ScaleWithTheFluidsDensity) {
  const auto run = [](double density) {
    return sessionAt(
        0.5, sceneWith(box(std::format(R"("x": 0.5, "y": 0.45, "angle": 20, "density": {})", density / 2)), kHalfFull),
        {{"density", std::format("{}", density)}, {"viscosity", "0.003"}});
  };
  Session light = run(1);
  Session dense = run(1024);
  for (const char* name : {"b_pressure_force_y", "b_viscous_force_y", "b_torque", "kinetic_energy"})
    EXPECT_NEAR(measureOf(dense, name) / measureOf(light, name), 1024, 1) << name;
  EXPECT_NEAR(measureOf(dense, "b_y"), measureOf(light, "b_y"), 1e-5);
}

// Its thin hull has air, water and solid in neighbouring cells.
TEST(Bodies, ABoatOnACoarseGridLeavesThePressureEasyToFind) {
  for (const char* resolution : {"27", "40", "53"}) {
    Session session = sessionFrom("floating", {{"resolution", resolution}, {"iterations", "40"}});
    for (int step = 0; step < 150; ++step) {
      session.step();
      ASSERT_LT(measureOf(session, "pressure_iterations"), 40) << resolution << ", step " << step;
    }
  }
}

// Small plump ones are not traced round, and the fields are carried on under them instead.
TEST(Bodies, ThatArePebblesKeepAnEvenSmokeEvenAndLetNonePastAWall) {
  const std::string wall = R"({"role": "solid", "shape": "box", "x": 0.6, "y": 0.5, "width": 0.01, "height": 2},)";
  Session session = sessionAt(
      2, sceneWith(disc(R"("x": 0.45, "y": 0.8, "u": 1, "density": 3)"), wall, R"("initial": {"smoke": "x < 0.6"},)"));
  const Array smoke = session.field("smoke");
  const Vec2 body{static_cast<float>(measureOf(session, "b_x")), static_cast<float>(measureOf(session, "b_y"))};
  EXPECT_LT(body.y, 0.4);
  EXPECT_LT(worstOver(smoke,
                      [&](int i, int j) {
                        const Vec2 point = (1.0F / 32) * centreOf<2>({i, j});
                        if (length(point - body) < 0.11F || std::abs(point.x - 0.6F) < 0.03F) return 0.0F;
                        return at(smoke, i, j) - (point.x < 0.6F ? 1.0F : 0.0F);
                      }),
            1e-4);
}

TEST(Bodies, MeasureArchimedesForceWhereverTheGridFalls) {
  for (const char* resolution : {"27", "32", "48"}) {
    for (const char* surface : {"ghost-fluid", "vof"}) {
      Session session = sessionFrom(sceneWith(box(R"("x": 0.5, "y": 0.25)"), kHalfFull),
                                    {{"resolution", resolution}, {"surface", surface}}, 5);
      EXPECT_NEAR(measureOf(session, "b_pressure_force_y") / 0.048, 1, 0.02) << resolution << surface;
    }
  }
}

TEST(Bodies, LeaveTheFloorOfAPoolAtOnce) {
  EXPECT_GT(measureOf(sessionAt(1.6, sceneWith(box(R"("x": 0.5, "y": 0.08, "density": 0.2)"), kHalfFull),
                                {{"advection", "apic"}}),
                      "b_y"),
            0.2);
}

TEST(Bodies, RestOnOnesFarLighter) {
  const std::string light = std::format(R"({{"role": "solid", {}}},)", box(R"("x": 0.5, "y": 0.08, "density": 2)"));
  Session session = sessionAt(20, sceneWith(box(R"("x": 0.5, "y": 0.24, "density": 1000)"), light));
  EXPECT_NEAR(measureOf(session, "solid1_x"), 0.5, 0.002);
  EXPECT_NEAR(measureOf(session, "b_v"), 0, 1e-3);
}

TEST(Walls, CarryThePoolsWeightAndTheChannelsDrive) {
  Session pool =
      sessionAt(0.1, R"({"parameters": {"resolution": 32, "density": 1000}, "initial": {"liquid": "0.5 - y"}})");
  EXPECT_NEAR(measureOf(pool, "bottom_pressure_force_y"), -500, 2);
  EXPECT_NEAR(measureOf(pool, "right_pressure_force_x"), 125, 2);
  Session channel = sessionAt(3, R"({"parameters": {"resolution": 16, "viscosity": 0.5, "density": 3},
    "domain": {"left": "periodic", "right": "periodic", "bottom": "no-slip", "top": "no-slip"},
    "items": [{"role": "force", "shape": "everywhere", "ax": 2}]})");
  EXPECT_NEAR(measureOf(channel, "top_viscous_force_x"), 3, 0.01);
  EXPECT_NEAR(at(channel.field("surface_bottom"), 3, 5), 2, 0.01);
}

TEST(Bodies, ThatCannotBeSayWhy) {
  const auto says = [](const std::string& message, const char* words) {
    return message.find(words) != std::string::npos;
  };
  const auto errorIn = [](const std::string& keys) { return errorOf([&] { sceneFrom(sceneWith(keys)); }); };
  EXPECT_PRED2(says, errorIn(R"("shape": "polygon", "points": [[0, 0], [1, 1], [2, 2]], "density": 1)"), "no area");
  EXPECT_PRED2(says, errorIn(disc(R"("x": 0.5, "y": 0.5, "spring": 1)")), "Give the solid a density");
  EXPECT_PRED2(says, errorIn(disc(R"("x": 0.5, "y": 0.5, "density": 0)")), "density");
  EXPECT_PRED2(says, errorIn(disc(R"("x": 0.5, "y": 0.5, "density": 1, "hinge": [0, 0], "free": ["x"])")), "only turn");
  EXPECT_PRED2(says, sessionFrom(sceneWith(disc(R"("x": "0.5 + t", "y": 0.5, "density": 1)"))).notice(),
               "is free in x");
  const std::string peg = R"({"role": "solid", "name": "peg", "shape": "disc", "x": 0.55, "y": 0.5, "radius": 0.1},)";
  EXPECT_PRED2(says, sessionFrom(sceneWith(disc(R"("x": 0.5, "y": 0.5, "density": 1)"), peg)).notice(),
               "inside \"peg\"");
  EXPECT_PRED2(says,
               sessionFrom(sceneWith(R"("shape": "disc", "x": 0.5, "y": 0.5, "radius": 0.005, "density": 1)")).notice(),
               "thinner");
}

}  // namespace
}  // namespace eddy
