#include "scene/painting.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

const Names kRelaxations{"gauss-seidel", "jacobi"};

TEST(Sandbox, DiffusionMatchesBackwardEulerForACosine) {
  for (const std::string& method : kRelaxations) {
    Session session = sessionFrom(R"json({"engine": "stam", "initial": {"smoke": "1 + cos(2 * pi * x)"},
        "parameters": {"resolution": 16, "dt": 0.5, "diffusion": 0.02, "diffusion_iterations": 300}})json",
                                  {{"relaxation", method}}, 1);
    const double eigenvalue = std::pow(2 * 16 * std::sin(kPi / 16), 2);
    EXPECT_NEAR(at(session.field("smoke"), 0, 5), 1 + std::cos(kPi / 16) / (1 + 0.02 * 0.5 * eigenvalue), 1e-5)
        << method;
  }
}

TEST(Sandbox, DiffusionIsStableAtHugeRatesAndConservesDye) {
  for (const std::string& method : kRelaxations) {
    for (const char* rate : {"0.01", "1000", "1e9"}) {
      Session session = sessionFrom(R"json({"engine": "stam", "parameters": {"resolution": 33},
          "initial": {"smoke": "hypot(x - 0.2, y - 0.1) < 0.15"},
          "items": [{"role": "solid", "shape": "disc", "x": 0.4, "y": 0.3, "radius": 0.1}]})json",
                                    {{"relaxation", method}, {"diffusion", rate}});
      const double mass = measureOf(session, "smoke_mass");
      for (int step = 0; step < 30; ++step) session.step();
      const Array smoke = session.field("smoke");
      EXPECT_NEAR(measureOf(session, "smoke_mass") / mass, 1, 1e-5) << method << " " << rate;
      EXPECT_GE(std::ranges::min(smoke.data), 0);
      EXPECT_LT(std::ranges::max(smoke.data), 0.9);
    }
    Session thick = sessionFrom("sandbox", {{"resolution", "24"}, {"viscosity", "1e9"}, {"relaxation", method}});
    const double energy = measureOf(thick, "kinetic_energy");
    for (int step = 0; step < 30; ++step) thick.step();
    EXPECT_LT(measureOf(thick, "kinetic_energy"), 1e-3 * energy);
  }
}

TEST(Sandbox, ViscousFluidSlidesAlongReflectiveEdgesAndStopsAtNoSlipOnes) {
  const auto speedAfter = [](const char* edges) {
    Session session = sessionFrom(R"json({"engine": "stam", "domain": {"left": "periodic", "right": "periodic"},
        "parameters": {"resolution": 32, "dt": 0.01, "viscosity": 0.05, "diffusion_iterations": 60}, "initial": {"u": "sin(pi * y)"}})json",
                                  {{"edges", edges}}, 100);
    double sum = 0;
    for (const float u : session.field("u").data) sum += u;
    return sum / (32 * 32);
  };
  EXPECT_NEAR(speedAfter("reflective"), 2 / kPi, 1e-3);
  EXPECT_NEAR(speedAfter("no-slip"), 2 / kPi * std::exp(-0.05 * kPi * kPi), 2e-3);
}

TEST(Sandbox, ItReportsTheDivergenceThatItReallyLeaves) {
  Session session = sessionFrom("sandbox", {{"resolution", "32"}, {"tolerance", "1e-6"}}, 5);
  const Array u = session.field("u");
  const Array v = session.field("v");
  const double real = worstOver(46, 30, [&](int i, int j) {
    return session.dt() * 32 * (at(u, i + 2, j + 1) - at(u, i, j + 1) + at(v, i + 1, j + 2) - at(v, i + 1, j)) / 2;
  });
  EXPECT_NEAR(measureOf(session, "max_divergence"), real, 1e-6);
  EXPECT_GT(real, 10 * measureOf(session, "pressure_residual"));
}

TEST(LoneCell, VanishesUnlessProjectedFirstOrScatteredForward) {
  EXPECT_EQ(std::ranges::count(sessionFrom("lone-cell").field("u").data, 0.0F), 80);
  EXPECT_LT(largestIn(sessionFrom("lone-cell", {}, 1).field("speed")), 1e-6);
  EXPECT_GT(largestIn(sessionFrom("lone-cell", {{"project_first", "1"}}, 1).field("speed")), 0.1);
  EXPECT_NEAR(at(sessionFrom("lone-cell", {{"advection", "forward"}}, 2).field("u"), 6, 4), 1, 1e-5);
}

// Dye fills one side of a painted wall, and violent currents run on both sides.
void expectNoLeak(const std::string& engine, const Overrides& overrides, const std::vector<Vec2>& wall,
                  const std::string& dyed) {
  const ScenePtr scene =
      sceneFrom(std::format(R"json({{"engine": "{}", "parameters": {{"resolution": 32, "dt": 0.1, "confinement": 3}},
      "initial": {{"smoke": "{}", "u": "3 * noise(5 * x, 5 * y, 1)", "v": "3 * noise(5 * x, 5 * y, 2)"}}}})json",
                            engine, dyed),
                overrides);
  Session session(testPool());
  session.load(withPaint(*scene, wall, 0, 0xFF0000));
  for (const PaintedRun& run : session.scene()->painted) ASSERT_EQ(run.right - run.left, 1);
  for (int step = 0; step < 20; ++step) session.step();
  const Array smoke = session.field("smoke");
  const Formula wasDyed(dyed, {});
  EXPECT_EQ(
      worstOver(smoke,
                [&](int i, int j) { return wasDyed.at((i + 0.5) / 32, (j + 0.5) / 32, 0) != 0 ? 0 : at(smoke, i, j); }),
      0)
      << linkTo(*scene).substr(0, 140);
  EXPECT_GT(measureOf(session, "smoke_mass"), 0.4);
}

TEST(Obstacles, NoDyeCrossesAWallOneCellThickWhetherStraightOrDiagonal) {
  const std::vector<std::pair<std::string, Overrides>> setUps{
      {"stam", {{"diffusion", "1"}}},
      {"stam", {{"advection", "forward"}}},
      {"stam", {{"advection", "maccormack"}, {"interpolation", "cubic"}}},
      {"mac", {}},
      {"mac", {{"advection", "semi-lagrangian"}, {"interpolation", "monotone"}}}};
  for (const auto& [engine, overrides] : setUps) {
    expectNoLeak(engine, overrides, {{0.51F, 0}, {0.51F, 1}}, "x < 0.5");
    expectNoLeak(engine, overrides, {{0, 0}, {1, 1}}, "x < y");
  }
}

TEST(Obstacles, PaintedCellsAndColoursTravelInTheLinkAndSurviveANewResolution) {
  const std::array path{Vec2{0.1F, 0.1F}, Vec2{1.4F, 0.8F}};
  const std::array hole{Vec2{0.75F, 0.45F}};
  const ScenePtr painted =
      withPaint(*withPaint(*sceneFrom("sandbox", {{"resolution", "40"}}), path, 0.03F, 0x12AB34), hole, 0.1F, {});
  const ScenePtr reopened = sceneFrom(linkTo(*painted));
  ASSERT_EQ(reopened->painted.size(), painted->painted.size());
  EXPECT_EQ(reopened->painted.front().color, 0x12AB34U);
  for (const char* resolution : {"40", "17", "93"}) {
    Session session = sessionFrom(linkTo(*painted), {{"resolution", resolution}}, 2);
    const Array speed = session.field("speed");
    const auto speedAt = [&](double x, double y) {
      return at(speed, static_cast<int>(x * speed.shape[0]), static_cast<int>(y * speed.shape[0]));
    };
    EXPECT_EQ(speedAt(0.425, 0.275), 0);
    EXPECT_GT(speedAt(0.75, 0.45), 0);
  }
  EXPECT_EQ(linkTo(*withPaint(*painted, path, 0.2F, {})), "#v=1&scene=sandbox&resolution=40");
}

}  // namespace
}  // namespace eddy
