// Scenes with a depth. Their flows against 2D and against published figures are in `eddy validate`.
#include "scene/mesh_reader.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

constexpr const char* kAllPeriodic =
    R"("left": "periodic", "right": "periodic", "bottom": "periodic", "top": "periodic", "back": "periodic", "front": "periodic")";

std::string boxWith(const std::string& items, const std::string& parameters = R"("resolution": 24)") {
  return R"({"domain": {"depth": 1}, "parameters": {)" + parameters + R"(}, "items": [)" + items + "]}";
}

double solidVolumeIn(const std::string& shape) {
  Session session = sessionFrom(
      boxWith(R"({"role": "solid", "x": 0.51, "y": 0.48, "z": 0.5, )" + shape + "}", R"("resolution": 32)"));
  double covered = 0;
  for (const float open : session.field("open_u").data) covered += 1 - open;
  return covered / std::pow(32, 3);
}

// A ball of radius one. `change` may spoil each triangle, and returns whether to keep it.
std::string ballMesh(const std::function<bool(Triangle&, int number)>& change) {
  constexpr int kBands = 24;
  const auto point = [](int band, int turn) {
    const Vec2 down = directionOf(kPi * band / kBands);
    const Vec2 round = directionOf(kPi * turn / kBands);
    return Vec3{down.y * round.x, down.x, down.y * round.y};
  };
  std::vector<float> corners;
  for (int number = 0; number < 4 * kBands * kBands; ++number) {
    const int band = number / (4 * kBands);
    const int turn = number / 2 % (2 * kBands);
    Triangle triangle = number % 2 == 0 ? Triangle{point(band, turn), point(band, turn + 1), point(band + 1, turn + 1)}
                                        : Triangle{point(band, turn), point(band + 1, turn + 1), point(band + 1, turn)};
    if (!change(triangle, number)) continue;
    for (const Vec3 corner : triangle) corners.insert(corners.end(), {corner.x, corner.y, corner.z});
  }
  return R"("shape": "mesh", "size": 0.6, "mesh": ")" + packMesh(corners) + '"';
}

TEST(Space, EachShapeCoversItsVolumeHoweverItIsTurned) {
  const std::string turned = R"(, "angle_x": 25, "angle_y": -40, "angle": 70, "axis": [1, 2, 3])";
  EXPECT_NEAR(solidVolumeIn(R"("shape": "sphere", "radius": 0.3)") / (4 * kPi / 3 * 0.027), 1, 0.01);
  EXPECT_NEAR(solidVolumeIn(R"("shape": "disc", "radius": 0.25, "depth": 0.5)" + turned) / (kPi / 32), 1, 0.02);
  EXPECT_NEAR(solidVolumeIn(R"("shape": "box", "width": 0.5, "height": 0.4, "depth": 0.3)" + turned) / 0.06, 1, 0.03);
  EXPECT_NEAR(solidVolumeIn(R"("shape": "disc", "radius": 0.25)") / (kPi / 16), 1, 0.01);
}

TEST(Space, AShapeTurnsAboutXThenYThenItsAxis) {
  const auto ownXOf = [](const std::string& turn) {
    return sceneFrom(boxWith(R"({"role": "probe", "shape": "line", "x": 0, "y": 0, "length": 1, )" + turn + "}"))
        ->items[0]
        .shape.atTime(0)
        .axes[kX];
  };
  EXPECT_LT(length(ownXOf(R"("angle": 90)") - Vec3{0, 1, 0}), 1e-6);
  EXPECT_LT(length(ownXOf(R"("angle_x": 90, "angle_y": 90)") - Vec3{0, 0, -1}), 1e-6);
  EXPECT_LT(length(ownXOf(R"("angle_y": 90, "angle": 90, "axis": "X")") - Vec3{0, 1, 0}), 1e-6);
  EXPECT_LT(length(ownXOf(R"("angle": 120, "axis": [1, 1, 1])") - Vec3{0, 1, 0}), 1e-6);
}

TEST(Space, AMeshIsSolidThoughItHasHolesAndTrianglesThatFaceInwards) {
  const double volume = solidVolumeIn(ballMesh([](Triangle& triangle, int number) {
    if (number % 7 == 0) std::swap(triangle[0], triangle[1]);
    return number % 101 != 50;
  }));
  EXPECT_NEAR(volume / (4 * kPi / 3 * 0.027), 1, 0.02);
}

TEST(Space, WhatItCannotDoIsRefusedByName) {
  const std::string ball = R"("shape": "sphere", "x": 0.5, "y": 0.5, "radius": 0.1)";
  for (const auto& [source, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"items": [{"role": "solid", )" + ball + "}]}", "has a depth"},
           {R"({"initial": {"u": "z"}})", "has a depth"},
           {R"({"initial": {"w": 1}})", "has a depth"},
           {R"({"engine": "stam", "domain": {"depth": 1}})", "mac and spectral"},
           {R"({"domain": {"depth": 1, "back": "periodic"}})", "domain.front"},
           {boxWith(R"({"role": "solid", "axis": [0, 0, 0], )" + ball + "}"), "direction"},
           {boxWith(R"({"role": "solid", "shape": "mesh", "x": 0, "y": 0, "mesh": "AAAA"})"), "damaged"},
           {boxWith(R"({"role": "solid", "shape": "mesh", "x": 0, "y": 0, "file": "a.stl"})"), "Drop the file"}})
    EXPECT_TRUE(mentions(errorOf([&] { sceneFrom(source); }), cause));
  EXPECT_TRUE(mentions(errorOf([] { packMesh(std::vector<float>(9 * (kMostTriangles + 1))); }), "limit is 100000"));
}

TEST(Space, AVariableHidesTheNamesOfDepth) {
  const ScenePtr scene =
      sceneFrom(R"({"variables": {"z": 3, "depth": 5}, "domain": {"depth": 1}, "initial": {"smoke": "z + depth"}})");
  EXPECT_EQ(scene->initialInMiddle("smoke"), 8);
}

TEST(Space, ASizePastTheMemoryNamesOneThatFits) {
  const std::string message = errorOf([] { kPageLimits.check(*sceneFrom("plume-3d", {{"resolution", "2000"}})); });
  const int fitting = std::stoi(message.substr(message.rfind(' ')));
  EXPECT_GE(fitting, 128);
  EXPECT_LE(kPageLimits.check(*sceneFrom("plume-3d", {{"resolution", std::to_string(fitting)}})), kPageLimits.bytes);
  EXPECT_LE(Limits().check(*sceneFrom("plume-3d", {{"resolution", "256"}})), Limits().bytes);
}

// In a periodic box, a steady flow's drag is all the force on the fluid.
TEST(Space, ABallTakesTheWholeForceOnTheFluid) {
  Session session = sessionAt(3, std::format(R"({{"domain": {{"depth": 1, {}}},
      "parameters": {{"resolution": 16, "viscosity": 1, "dt": 0.03, "advection": "flux", "density": 2, "tolerance": 1e-7}},
      "items": [{{"role": "solid", "name": "b", "shape": "sphere", "x": 0.03, "y": 0.5, "z": 0.97, "radius": 0.25}},
                {{"role": "force", "shape": "everywhere", "az": 1}}]}})",
                                             kAllPeriodic));
  const double force = measureOf(session, "b_pressure_force_z") + measureOf(session, "b_viscous_force_z");
  EXPECT_NEAR(force / 2, 1 - kPi / 48, 0.003);
  EXPECT_NEAR(measureOf(session, "reference_area"), kPi / 16, 0.002);
}

// Stokes: the torque is 8 pi viscosity radius^3 spin, over 1 - (radius / R)^3 in a round box of radius R. A cube's lies
// between those of the round boxes inside and around it.
TEST(Space, ATurningBallFeelsStokessTorque) {
  Session session =
      sessionAt(0.3, R"({"domain": {"depth": 1, "left": "no-slip", "right": "no-slip", "bottom": "no-slip",
                                                 "top": "no-slip", "back": "no-slip", "front": "no-slip"},
      "parameters": {"resolution": 36, "viscosity": 1, "dt": 0.02, "advection": "flux"},
      "items": [{"role": "solid", "name": "b", "shape": "sphere", "x": 0.5, "y": 0.5, "radius": 0.2,
                 "angle": "t * 180 / pi", "axis": [0.6, 0.8, 0]}]})");
  const auto torqueWithin = [](double radius) { return 8 * kPi * 0.008 / (1 - 0.008 / std::pow(radius, 3)); };
  for (const double torque : {-measureOf(session, "b_torque_x") / 0.6, -measureOf(session, "b_torque_y") / 0.8}) {
    EXPECT_GT(torque, torqueWithin(std::sqrt(0.75)));
    EXPECT_LT(torque, torqueWithin(0.5));
  }
}

TEST(Space, SaysWhatNeedsADepthAndWhenADepthIsTooThin) {
  EXPECT_TRUE(mentions(errorOf([] { sceneFrom(R"({"domain": {"front": "open"}})"); }), "has a depth"));
  EXPECT_TRUE(mentions(sessionFrom(R"({"domain": {"depth": 0.01}, "parameters": {"resolution": 16}})").notice(),
                       "depth is 0.25 and not 0.01"));
}

// This flow's vorticity is 2 pi times its velocity, so all its energy is in the first shell, and it only decays.
TEST(Space, TheSpectralSolverProjectsAndDampsEachModeExactly) {
  Session session = sessionFrom(R"json({"engine": "spectral", "domain": {"width": 2, "depth": 1},
      "parameters": {"resolution": 10, "viscosity": 0.1, "dt": 0.05, "self_advection": false},
      "initial": {"u": "sin(2 * pi * z) + cos(pi * x + 4 * pi * z)", "v": "cos(2 * pi * z) + sin(2 * pi * x)",
                  "w": "cos(2 * pi * x) + 4 * cos(pi * x + 4 * pi * z)"}})json",
                                {}, 4);
  const double energy = 2 * std::exp(-2 * 0.1 * 4 * kPi * kPi * 0.2);
  EXPECT_NEAR(measureOf(session, "kinetic_energy"), energy, 1e-5);
  EXPECT_NEAR(at(session.field("spectrum"), 1, 1), energy, 1e-5);
  EXPECT_LT(measureOf(session, "max_divergence"), 1e-6);
}

TEST(Space, ARigidTurnHasItsVorticityAndItsQ) {
  Session session = sessionFrom(R"({"domain": {"depth": 0.5}, "parameters": {"resolution": 12},
      "initial": {"v": "-3 * z", "w": "3 * y"}, "items": [{"role": "probe", "name": "p", "shape": "point", "x": 0.5, "y": 0.4, "z": 0.3}]})");
  const auto inMiddle = [&](const char* name) { return session.field(name).data[(3 * 12 + 6) * 12 + 6]; };
  EXPECT_EQ(session.field("w").shape, (std::vector{7, 12, 12}));
  EXPECT_NEAR(inMiddle("vorticity_x"), 6, 1e-4);
  EXPECT_NEAR(inMiddle("vorticity"), 6, 1e-4);
  EXPECT_NEAR(inMiddle("q_criterion"), 9, 1e-3);
  EXPECT_NEAR(measureOf(session, "p_w"), 1.2, 1e-5);
}

// Smoke that is too faint to matter fills the second box, so no row of it is skipped.
TEST(Space, SkippingEmptyRowsChangesNothing) {
  const auto smokeWith = [](const char* faint) {
    return sessionFrom(
               std::format(R"({{"domain": {{"width": 0.25, "depth": 1, "back": "periodic", "front": "periodic"}},
        "parameters": {{"resolution": 40, "dt": 0.1, "interpolation": "cubic"}}, "initial": {{"w": 1, "smoke": "hypot(y - 0.3, z - 0.6) < 0.06 ? 1 : {}"}}}})",
                           faint),
               {}, 6)
        .field("smoke")
        .data;
  };
  const std::vector<float> skipped = smokeWith("0");
  EXPECT_GT(std::ranges::max(skipped), 0.9);
  EXPECT_TRUE(std::ranges::equal(skipped, smokeWith("1e-15"), [](float a, float b) { return std::abs(a - b) < 1e-7; }));
}

TEST(Space, SmokeShadesWhatLiesAwayFromTheSun) {
  Session session =
      sessionFrom(boxWith(R"({"role": "source", "shape": "sphere", "x": 0.3, "y": 0.7, "radius": 0.15})"), {}, 1);
  Pane pane{session.scene()};
  session.draw(pane);
  const auto sunAt = [&](Vec3 place) {
    const Index<3> cell = cellOf(24 * place);
    return pane.picture.volume.air.cells[(cell.z * 24 + cell.y) * 24 + cell.x] & 0xFFU;
  };
  EXPECT_LT(sunAt(Vec3{0.3F, 0.7F, 0.5F} - 0.5F * Volume::kSun), 40);
  EXPECT_EQ(sunAt({0.1F, 0.2F, 0.5F}), 255);
}

}  // namespace
}  // namespace eddy
