#include "support/fixtures.hpp"

namespace eddy {
namespace {

const Names kSolvers{"multigrid", "cg", "gauss-seidel", "jacobi"};

TEST(Projection, EachSolverLeavesDivergenceWithinToleranceAndTheBetterOnesNeedFewerIterations) {
  double fewer = 0;
  for (const std::string& solver : kSolvers) {
    Session session = sessionFrom("projection", {{"pressure", solver}, {"resolution", "37"}, {"tolerance", "1e-5"}});
    ASSERT_GT(worstDivergence(session), 0.1);
    session.step();
    EXPECT_LE(worstDivergence(session), 1.001e-5) << solver;
    EXPECT_NEAR(measureOf(session, "max_divergence"), worstDivergence(session), 1e-7);
    EXPECT_EQ(measureOf(session, "pressure_residual"), measureOf(session, "max_divergence"));
    EXPECT_GT(measureOf(session, "pressure_iterations"), fewer) << solver;
    fewer = measureOf(session, "pressure_iterations");
  }
}

TEST(Projection, EachSolverStopsAtItsIterationLimit) {
  for (const std::string& solver : kSolvers) {
    Session session = sessionFrom("projection", {{"pressure", solver}, {"iterations", "2"}}, 1);
    EXPECT_EQ(measureOf(session, "pressure_iterations"), 2);
    EXPECT_GT(measureOf(session, "pressure_residual"), 1e-4);
  }
}

TEST(Projection, AConstantFieldInAClosedBoxProjectsToZeroWithALinearPressure) {
  for (const std::string& solver : kSolvers) {
    Session session = sessionFrom(R"({"domain": {"width": 1.5}, "initial": {"u": 1, "v": -0.5}, "parameters":
        {"resolution": 14, "dt": 0.05, "self_advection": false, "tolerance": 1e-6, "iterations": 50000}})",
                                  {{"pressure", solver}}, 1);
    EXPECT_LT(measureOf(session, "max_speed"), 1e-4) << solver;
    const Array pressure = session.field("pressure");
    EXPECT_LT(worstOver(pressure,
                        [&](int i, int j) {
                          return at(pressure, i, j) - (((i + 0.5) / 14 - 0.75) - 0.5 * ((j + 0.5) / 14 - 0.5)) / 0.05;
                        }),
              2e-3)
        << solver;
  }
}

TEST(Projection, ReachesAToleranceThatOneSolveInFloatsCannot) {
  Session session = sessionFrom("projection", {{"resolution", "400"}, {"tolerance", "2e-6"}}, 1);
  EXPECT_LE(worstDivergence(session), 2.1e-6);
}

TEST(Projection, HoldsForRandomSizesSidesAndFields) {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"wall", "no-slip"}, {"periodic", "periodic"}, {"open", "wall"}, {"open", "open"}, {"no-slip", "open"}};
  Dice dice(10);
  for (int trial = 0; trial < 40; ++trial) {
    const auto& [left, right] = pairs[dice.below(pairs.size())];
    const auto& [bottom, top] = pairs[dice.below(pairs.size())];
    const std::string scene = std::format(
        R"json({{"domain": {{"width": {}, "left": "{}", "right": "{}", "bottom": "{}", "top": "{}"}},
        "parameters": {{"resolution": {}, "confinement": 1, "interpolation": "monotone", "particles": 9}},
        "initial": {{"u": "noise(9 * x, 9 * y, 1)", "v": "noise(9 * x, 9 * y, 2)"}}}})json",
        dice.between(0.3F, 3), left, right, bottom, top, 4 + dice.below(40));
    Session session = sessionFrom(scene, {}, 3);
    EXPECT_LE(worstDivergence(session), 1.001e-4) << scene;
  }
}

}  // namespace
}  // namespace eddy
