#include "support/fixtures.hpp"

namespace eddy {
namespace {

TEST(MovingSolids, ATowedDiscFeelsWhatAHeldOneDoesInAStream) {
  constexpr const char* kDisc = R"({"variables": {"tow": {"value": 1, "min": 0, "max": 1}},
      "domain": {"left": "periodic", "right": "periodic"}, "initial": {"u": "tow - 1"},
      "parameters": {"resolution": 64, "dt": "0.32 * dx", "advection": "flux", "viscosity": 0.01},
      "items": [{"role": "solid", "name": "d", "shape": "disc", "x": "0.5 + tow * t", "y": 0.5, "radius": 0.125}]})";
  std::array runs{sessionFrom(kDisc, {{"tow", "0"}}, 40), sessionFrom(kDisc, {}, 40)};
  double meanRatio = 0;
  for (int step = 0; step < 50; ++step) {
    const auto next = [](Session& run) {
      run.step();
      return measureOf(run, "d_pressure_force_x") + measureOf(run, "d_viscous_force_x");
    };
    const double ratio = next(runs[1]) / next(runs[0]);
    EXPECT_NEAR(ratio, 1, 0.06) << step;
    meanRatio += ratio / 50;
  }
  EXPECT_NEAR(meanRatio, 1, 0.01);
}

constexpr const char* kPaddle =
    R"({"variables": {"edge": {"value": 2, "min": 0, "max": 2}}, "initial": {"smoke": "x < edge"},
    "parameters": {"resolution": 32, "dt": 0.02, "viscosity": 0.01},
    "items": [{"role": "solid", "shape": "box", "x": 0.5, "y": 0.5, "width": 0.6, "height": 0.12, "angle": "60 * t"}]})";

TEST(MovingSolids, AnEvenDensityStaysEven) {
  for (const char* advection : {"semi-lagrangian", "maccormack", "flux", "flip"}) {
    Session stirred = sessionAt(2, kPaddle, {{"advection", advection}});
    const Array smoke = stirred.field("smoke");
    EXPECT_LT(worstOver(smoke, [&](int i, int j) { return at(smoke, i, j) == 0 ? 0 : at(smoke, i, j) - 1; }), 1e-3)
        << advection;
    EXPECT_NEAR(measureOf(stirred, "smoke_mass"), 1 - 0.6 * 0.12, 0.003) << advection;
  }
}

TEST(MovingSolids, TheFluxFormKeepsAnUnevenTotal) {
  Session stirred = sessionFrom(kPaddle, {{"advection", "flux"}, {"edge", "0.4"}});
  const double before = measureOf(stirred, "smoke_mass");
  runUntil(stirred, 4);
  EXPECT_NEAR(measureOf(stirred, "smoke_mass") / before, 1, 1e-3);
  EXPECT_LT(largestIn(stirred.field("smoke")), 1.001);
}

TEST(ThinSolids, AFinOnABlockSealsAtAnyAngleOnAnyGrid) {
  for (const auto& [resolution, angle, solids] :
       {std::tuple{"16", "0", "cut-cell"}, {"45", "17", "cut-cell"}, {"31", "-25", "voxel"}}) {
    Session duct = sessionFrom(
        R"({"variables": {"turn": {"value": 0, "min": -90, "max": 90}}, "domain": {"top": "open", "bottom": "open"},
        "items": [{"role": "solid", "shape": "polygon", "x": 0, "y": 0.503, "angle": "turn",
                   "points": [[-0.2, -0.1], [0.15, -0.1], [0.15, -0.002], [1.3, 0], [0.15, 0.002], [0.15, 0.1], [-0.2, 0.1]]},
                  {"role": "force", "shape": "everywhere", "ay": 1}]})",
        {{"resolution", resolution}, {"turn", angle}, {"solids", solids}}, 10);
    EXPECT_LT(measureOf(duct, "max_speed"), 0.005) << resolution;
  }
}

TEST(ThinSolids, TheSlitToAHoleLeavesNoBump) {
  Session hole = sessionFrom(
      R"({"parameters": {"resolution": 16}, "initial": {"smoke": 1}, "items": [{"role": "solid", "shape": "polygon",
      "points": [[0.75, 0.53], [0.75, 0.75], [0.25, 0.75], [0.25, 0.25], [0.75, 0.25], [0.75, 0.53], [2, 0.53], [2, -1], [-1, -1], [-1, 2], [2, 2], [2, 0.53]]}]})");
  EXPECT_EQ(measureOf(hole, "smoke_mass"), 0.25);
}

TEST(ThinSolids, TheFluxFormMakesNoEnergyInAGapWithoutViscosity) {
  for (int angle = 5; angle < 180; angle += 20) {
    Session gap = sessionFrom(
        R"j({"variables": {"turn": {"value": 0, "min": 0, "max": 180}, "a": "turn * pi / 180", "r": "0.12 + 0.4 * dx"},
        "domain": {"left": "periodic", "right": "periodic"}, "parameters": {"resolution": 32, "advection": "flux"}, "initial": {"u": 1},
        "items": [{"role": "solid", "shape": "box", "x": "0.5 + r * cos(a)", "y": "0.51 + r * sin(a)", "width": 0.24, "height": 0.2, "angle": "turn"},
                  {"role": "solid", "shape": "box", "x": "0.5 - r * cos(a)", "y": "0.51 - r * sin(a)", "width": 0.24, "height": 0.2, "angle": "turn"}]})j",
        {{"turn", std::to_string(angle)}}, 1);
    const double before = measureOf(gap, "kinetic_energy");
    runUntil(gap, 2);
    EXPECT_LT(measureOf(gap, "kinetic_energy"), 1.02 * before) << angle;
  }
}

TEST(ThinSolids, EachOfAHundredIsMeasured) {
  std::string items;
  for (int k = 0; k < 100; ++k)
    items += std::format(R"(, {{"role": "solid", "shape": "disc", "x": {}, "y": {}, "radius": 0.03}})",
                         0.05 + 0.1 * (k % 10), 0.05 + 0.01 * (k - k % 10));
  Session sieve = sessionFrom(std::format(R"({{"parameters": {{"resolution": 200}},
      "items": [{{"role": "force", "shape": "everywhere", "ay": -1}}{}]}})",
                                          items),
                              {}, 1);
  EXPECT_NEAR(measureOf(sieve, "solid100_pressure_force_y") / (kPi * 0.0009), 1, 0.04);
}

}  // namespace
}  // namespace eddy
