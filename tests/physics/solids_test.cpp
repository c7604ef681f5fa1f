#include "numerics/distance.hpp"
#include "scene/edits.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

std::string inflowAllRound(const std::string& velocity) {
  return std::format(R"("domain": {{"left": {0}, "right": {0}, "bottom": {0}, "top": {0}}})",
                     R"({"type": "inflow", )" + velocity + "}");
}

float distanceTo(const Shape& shape, double x, double y) {
  return signedDistance(shape, Vec4x2{splat(static_cast<float>(x)), splat(static_cast<float>(y))})[0];
}

TEST(Shapes, HaveTheDistancesThatGeometryGives) {
  const auto shapeIn = [](const std::string& keys) {
    return sceneFrom(R"({"items": [{"role": "solid", )" + keys + "}]}");
  };
  const std::vector<std::tuple<std::string, double, double, double>> cases{
      {R"("shape": "box", "x": 1, "y": 1, "width": 4, "height": 2, "angle": 90)", 5, 7, 5},
      {R"("shape": "capsule", "x": 0, "y": 0, "length": 2, "radius": 0.5)", 4, 4, 4.5},
      {R"("shape": "polygon", "points": [[0, 0], [4, 0], [4, 4], [2, 1], [0, 4]])", 2, 0.25, -0.25},
      {R"("shape": "polygon", "points": [[0, 0], [0, 3], [4, 0]], "x": 1)", 5, 3, 2.4},
      // A 0012 is 12% thick at 30% of its chord, and a 4412's mean line is 4% high at 40%.
      {R"("shape": "airfoil", "naca": "0012", "chord": 10, "x": 2.5, "y": 0)", 3, 0, -0.6},
      {R"("shape": "airfoil", "naca": 4412, "chord": 10, "x": 2.5, "y": 0)", 4, 0.4, -0.58}};
  for (const auto& [keys, x, y, expected] : cases) {
    const ScenePtr scene = shapeIn(keys);
    EXPECT_NEAR(distanceTo(scene->items[0].shape.atTime(0), x, y), expected, 3e-3) << keys;
  }
}

// The largest departure from uniform flow, at centres a cell or more inside a channel that rises at 20 degrees.
double disturbanceInChannel(const char* solids, const char* advection) {
  const std::string flow = R"json("u": "cos(pi / 9)", "v": "sin(pi / 9)")json";
  Session session = sessionFrom(
      std::format(R"({{{}, "initial": {{{}}}, "parameters": {{"resolution": 40, "dt": 0.03, "tolerance": 1e-6}},
      "items": [{{"role": "solid", "shape": "box", "x": 0.5, "y": 1.2, "width": 5, "height": 1, "angle": 20}},
                {{"role": "solid", "shape": "box", "x": 0.5, "y": -0.2, "width": 5, "height": 1, "angle": 20}}]}})",
                  inflowAllRound(flow), flow),
      {{"solids", solids}, {"advection", advection}}, 15);
  const Array speed = session.field("speed");
  return worstOver(speed, [&](int i, int j) {
    const auto isClear = [&](const Item& wall) {
      return distanceTo(wall.shape.atTime(0), (i + 0.5) / 40, (j + 0.5) / 40) > 1.0 / 40;
    };
    return std::ranges::all_of(session.scene()->items, isClear) ? at(speed, i, j) - 1 : 0;
  });
}

TEST(Solids, FlowAlongASlopedChannelStaysUniformWithCutCellsAndNotWithVoxels) {
  for (const char* advection : {"maccormack", "flip"}) {
    EXPECT_LT(disturbanceInChannel("cut-cell", advection), 1e-3) << advection;
    EXPECT_GT(disturbanceInChannel("voxel", advection), 0.1) << advection;
  }
}

// The root mean square error in u, once a uniform stream has been projected round a disc of radius 0.2.
double potentialFlowError(int n, const char* solids) {
  const std::string u = "1 - 0.04 * ((x - 0.5)^2 - (y - 0.5)^2) / hypot(x - 0.5, y - 0.5)^4";
  const std::string exact =
      std::format(R"json("u": "{}", "v": "-0.08 * (x - 0.5) * (y - 0.5) / hypot(x - 0.5, y - 0.5)^4")json", u);
  Session session = sessionFrom(
      std::format(
          R"({{{}, "initial": {{"u": 1}}, "parameters": {{"dt": "dx", "tolerance": 1e-6, "self_advection": false}},
      "items": [{{"role": "solid", "shape": "disc", "x": 0.5, "y": 0.5, "radius": 0.2}}]}})",
          inflowAllRound(exact)),
      {{"resolution", std::to_string(n)}, {"solids", solids}}, 1);
  const Array found = session.field("u");
  const Formula expected(u, {});
  double sum = 0;
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i <= n; ++i) {
      const double x = static_cast<double>(i) / n;
      const double y = (j + 0.5) / n;
      if (std::hypot(x - 0.5, y - 0.5) > 0.2 + 0.5 / n) sum += std::pow(at(found, i, j) - expected.at(x, y, 0), 2);
    }
  }
  return std::sqrt(sum) / n;
}

TEST(Solids, PotentialFlowRoundADiscConvergesToTheExactSolution) {
  const double fine = potentialFlowError(128, "cut-cell");
  EXPECT_GT(std::log2(potentialFlowError(32, "cut-cell") / fine) / 2, 1.4);
  EXPECT_LT(fine, potentialFlowError(128, "voxel") / 10);
}

TEST(Solids, AMovingPistonPushesTheFluidAtItsOwnSpeedAndSoDoesADraggedOne) {
  const auto channel = [](const char* x) {
    return std::format(
        R"({{"domain": {{"width": 3, "left": "open", "right": "open"}}, "parameters": {{"resolution": 12, "dt": 0.1, "tolerance": 1e-6}},
        "items": [{{"role": "solid", "shape": "box", "x": {}, "y": 0.5, "width": 0.4, "height": 2}}]}})",
        x);
  };
  for (const char* solids : {"cut-cell", "voxel"}) {
    Session driven = sessionFrom(channel(R"("1 + 0.3 * t")"), {{"solids", solids}}, 7);
    const Array u = driven.field("u");
    EXPECT_LT(worstOver(u, [&](int i, int j) { return at(u, i, j) - 0.3; }), 1e-3) << solids;
  }
  Session dragged = sessionFrom(channel("1"), {}, 1);
  dragged.update(withItemReshaped(*dragged.scene(), 0, {{-0.05F, 0}}));
  dragged.step();
  EXPECT_NEAR(at(dragged.field("u"), 30, 4), -0.5, 1e-3);
  dragged.step();
  EXPECT_LT(measureOf(dragged, "max_speed"), 1e-3);
}

TEST(Solids, NoSmokeCrossesAThinTiltedWall) {
  for (const char* advection : {"maccormack", "flip"}) {
    for (const char* solids : {"cut-cell", "voxel"}) {
      Session session = sessionFrom(R"json({"parameters": {"resolution": 32, "dt": 0.08},
          "initial": {"smoke": "y - 0.5 < (x - 0.5) * tan(0.6)", "u": "3 * noise(5 * x, 5 * y, 1)", "v": "3 * noise(5 * x, 5 * y, 2)"},
          "items": [{"role": "solid", "shape": "box", "x": 0.5, "y": 0.5, "width": 2, "height": 0.001, "angle": "0.6 * 180 / pi"}]})json",
                                    {{"advection", advection}, {"solids", solids}}, 20);
      const Array smoke = session.field("smoke");
      EXPECT_EQ(
          worstOver(smoke, [&](int i, int j) { return j - 15.5 > (i - 15.5) * std::tan(0.6) ? at(smoke, i, j) : 0; }),
          0)
          << advection << solids;
      EXPECT_GT(measureOf(session, "smoke_mass"), 0.4);
    }
  }
}

// Any solids, any scheme, smoke or liquid, with a sealed pocket among them.
std::string randomScene(Dice& dice, bool isLiquid) {
  const Names shapes{R"("disc", "radius": 0.13)", R"("box", "width": 0.4, "height": 0.1)",
                     R"("capsule", "length": 0.3, "radius": 0.07)", R"("airfoil", "naca": "2430", "chord": 0.5)"};
  std::string items = isLiquid
                          ? R"({"role": "liquid", "shape": "box", "x": 0.4, "y": 0.6, "width": 0.8, "height": 0.6})"
                          : R"({"role": "source", "shape": "box", "x": 0.5, "y": 0.3, "width": 0.7, "height": 0.4})";
  for (const double x : {0.27, 0.73}) {
    items += std::format(R"(, {{"role": "solid", "shape": {}, "x": {}, "y": {}, "angle": "{} + {} * t"}})",
                         shapes[dice.below(shapes.size())], x, dice.between(0.4F, 0.7F), dice.between(0, 180),
                         dice.below(2) * 20);
  }
  return std::format(R"({{"parameters": {{"resolution": {}, "dt": 0.04, "buoyancy": 2, "particles": 50}}, "items": [{}],
      "painted": {{"columns": 16, "rows": 16, "runs": [[2, 0, 3, "#ffffff"], [1, 2, 1, "#ffffff"], [0, 2, 1, "#ffffff"]]}}}})",
                     28 + dice.below(12), items);
}

void expectNothingInSolids(Session& session) {
  const Scene& scene = *session.scene();
  const double dx = scene.cellWidth;
  const auto depthAt = [&](double x, double y) {
    const auto depthIn = [&](std::size_t item) {
      return -distanceTo(scene.items[item].shape.atTime(session.clock().time), x, y) / dx;
    };
    return std::max({depthIn(1), depthIn(2), 0.0});
  };
  const Array smoke = session.field("smoke");
  EXPECT_EQ(
      worstOver(smoke,
                [&](int i, int j) { return depthAt((i + 0.5) * dx, (j + 0.5) * dx) > 0.01 ? at(smoke, i, j) : 0; }),
      0);
  // A voxel stands for its centre, so a corner of the next cell can lie inside the shape.
  const Array particles = session.field("particles");
  EXPECT_LT(
      worstOver(1, particles.shape[0], [&](int, int k) { return depthAt(at(particles, 0, k), at(particles, 1, k)); }),
      scene.value("solids") == 0 ? 0.35 : 0.71);
}

double topSpeedOver(int steps, Session session) {
  double top = 0;
  for (int step = 0; step < steps && top < 100; ++step) {
    session.step();
    top = std::max(top, measureOf(session, "max_speed"));
  }
  return top;
}

// Smoke that rose through the whole box without loss would reach sqrt(2 buoyancy) = 0.8.
TEST(Solids, GapsOfLessThanACellMakeNoEnergy) {
  for (const auto& [resolution, angle] : {std::pair{"16", "-50"}, std::pair{"24", "28"}, std::pair{"32", "0"}}) {
    for (const char* advection : {"semi-lagrangian", "maccormack"}) {
      const Overrides keys{{"resolution", resolution}, {"angle", angle}, {"advection", advection}};
      EXPECT_LT(topSpeedOver(300, sessionFrom("plume-slope", keys)), 1.2) << resolution << advection;
    }
  }
}

// A fall through the whole box gives sqrt(2 g) = 1.4, and a jet squeezed out of a corner somewhat more.
TEST(Solids, ADropWedgedBetweenTwoGathersNoSpeed) {
  EXPECT_LT(topSpeedOver(200, sessionFrom(R"json({
      "parameters": {"resolution": 20, "dt": 0.03, "gravity": 1, "advection": "flip"},
      "items": [{"role": "liquid", "shape": "box", "x": 0.2, "y": 0.45, "width": 0.4, "height": 0.9},
        {"role": "solid", "shape": "box", "x": 0.4601, "y": 0.4862, "width": 0.1765, "height": 0.0886, "angle": 156.2},
        {"role": "solid", "shape": "box", "x": 0.3893, "y": 0.3518, "width": 0.2558, "height": 0.0674, "angle": 162.5}]})json")),
            2.8);
}

TEST(Solids, NoSmokeOrParticleEndsUpInOneInAnyCombination) {
  const Names schemes{"semi-lagrangian", "maccormack", "flip", "apic"};
  Dice dice(12);
  for (unsigned trial = 0; trial < 32; ++trial) {
    const Overrides methods{{"advection", schemes[trial % 4]},
                            {"solids", (trial & 4U) != 0 ? "voxel" : "cut-cell"},
                            {"surface", (trial & 16U) != 0 ? "cells" : "ghost-fluid"}};
    Session session = sessionFrom(randomScene(dice, (trial & 8U) != 0), methods, 25);
    SCOPED_TRACE(trial);
    expectNothingInSolids(session);
    EXPECT_LE(measureOf(session, "pressure_iterations"), 12);
    EXPECT_LT(measureOf(session, "max_speed"), 8);
  }
}

}  // namespace
}  // namespace eddy
