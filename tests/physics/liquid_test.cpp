#include "support/fixtures.hpp"

namespace eddy {
namespace {

TEST(Liquid, PressureIsZeroOnTheSurfaceOrInTheFirstEmptyCell) {
  constexpr const char* kPool =
      R"({"parameters": {"resolution": 8, "gravity": 3, "advection": "flip", "tolerance": 1e-7},
      "domain": {"width": 8, "height": 8}, "initial": {"liquid": "2.8 - y"}})";
  EXPECT_NEAR(at(sessionFrom(kPool, {}, 1).field("pressure"), 3, 0), 3 * (2.8 - 0.5), 1e-3);
  EXPECT_NEAR(at(sessionFrom(kPool, {{"surface", "cells"}}, 1).field("pressure"), 3, 0), 3 * (3.5 - 0.5), 1e-3);
  Session session = sessionFrom(kPool);
  EXPECT_NEAR(measureOf(session, "liquid_area"), 8 * 2.8, 1e-4);
}

TEST(Liquid, ADropFallsFreelyWhereverGravityPointsWithEveryScheme) {
  for (const char* advection : {"flip", "apic", "maccormack"}) {
    Session session = sessionFrom(R"({"parameters": {"resolution": 40, "dt": 0.01, "gravity": 2, "tilt": 30},
        "items": [{"role": "liquid", "shape": "disc", "x": 0.3, "y": 0.8, "radius": 0.1}]})",
                                  {{"advection", advection}}, 60);
    const Array particles = session.field("particles");
    std::array<double, 2> centre{};
    for (int k = 0; k < 2 * particles.shape[0]; ++k)
      centre[k % 2] += double{at(particles, k % 2, k / 2)} / particles.shape[0];
    // Each step moves with the speed that the last one left.
    const double fallen = 2 * 0.6 * 0.59 / 2;
    EXPECT_NEAR(centre[0], 0.3 + fallen / 2, 2e-3) << advection;
    EXPECT_NEAR(centre[1], 0.8 - fallen * std::sqrt(0.75), 2e-3) << advection;
  }
}

// On a grid that halves evenly, so that the one cycle of the volume correction is symmetric too.
TEST(Liquid, ACentredDropStartsOutSymmetric) {
  Session session = sessionFrom("drop", {{"resolution", "64"}, {"tolerance", "1e-6"}});
  runUntil(session, 1.1);
  const Array liquid = session.field("liquid");
  EXPECT_GT(largestIn(session.field("u")), 0.3) << "the splash has begun";
  EXPECT_LT(worstOver(liquid, [&](int i, int j) { return at(liquid, i, j) - at(liquid, 95 - i, j); }), 0.002);
}

TEST(Liquid, SubstepsFollowTheCflNumber) {
  const auto after = [](const char* cfl) {
    return sessionFrom("dam-break", {{"resolution", "24"}, {"dt", "0.5"}, {"cfl", cfl}}, 2);
  };
  Session fine = after("0.5");
  const double cellsInStep = std::max(largestIn(fine.field("u")), largestIn(fine.field("v"))) * 0.5 * 8;
  fine.step();
  EXPECT_GE(measureOf(fine, "substeps"), cellsInStep / 0.5);
  EXPECT_DOUBLE_EQ(fine.clock().time, 1.5);
  Session whole = after("100");
  EXPECT_EQ(measureOf(whole, "substeps"), 1);
}

TEST(Liquid, VolumeDriftsOnlyWithoutTheCorrection) {
  const auto drift = [](const char* corrects) {
    Session session = sessionFrom("dam-break", {{"resolution", "48"}, {"volume_correction", corrects}});
    runUntil(session, 25);
    return std::abs(measureOf(session, "liquid_area") / 2 - 1);
  };
  EXPECT_LT(drift("1"), 0.03);
  EXPECT_GT(drift("0"), 0.06);
}

TEST(Liquid, PouringAddsWhatTheSpoutCovers) {
  Session session = sessionFrom("still-pool");
  const double before = measureOf(session, "liquid_area");
  session.stroke({.from = {0.5F, 0.8F}, .to = {0.5F, 0.8F}, .radius = 0.1F, .act = Act::pour});
  runUntil(session, 6);
  EXPECT_NEAR(measureOf(session, "liquid_area") - before, kPi * 0.01, 0.006);
}

}  // namespace
}  // namespace eddy
