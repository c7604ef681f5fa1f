#include <numeric>

#include "support/fixtures.hpp"

namespace eddy {
namespace {

// The columns of the "particles" field, after x, y and z.
enum Column : std::uint8_t { kU = 3, kV, kW, kTemperature, kIsSmoke };

std::string volcanoWith(const std::string& curves, const std::string& terrain = "0") {
  return std::format(R"({{"engine": "volcano", "domain": {{"width": 4, "height": 4}}, "curves": {{{}}},
    "parameters": {{"resolution": 48, "air": "stochastic"}}, "initial": {{"terrain": "{}"}}}})",
                     curves, terrain);
}

double totalOf(const Array& array) { return std::accumulate(array.data.begin(), array.data.end(), 0.0); }

double meanOf(const Array& particles, const std::function<double(int)>& valueOf) {
  double sum = 0;
  for (int k = 0; k < particles.shape[0]; ++k) sum += valueOf(k);
  return sum / particles.shape[0];
}

double steepestSlope(const Array& terrain, double dx) {
  return worstOver(terrain.shape[1] - 1, terrain.shape[0],
                   [&](int i, int j) { return at(terrain, i + 1, j) - at(terrain, i, j); }) /
         dx;
}

TEST(Volcano, TheLedgerClosesAndWhatFreezesIsInTheTerrain) {
  Session session = sessionFrom(
      volcanoWith(R"("lava_rate": 400, "smoke_rate": 50, "speed": 2, "spread": 50)", "0.8 * exp(-hypot(x - 2, y - 2))"),
      {{"cooling", "0.3"}, {"grain", "2e-5"}});
  const double before = totalOf(session.field("terrain"));
  for (int step = 0; step < 300; ++step) session.step();
  const double erupted = measureOf(session, "mass_erupted");
  const double solid = measureOf(session, "mass_solid");
  const Array particles = session.field("particles");
  const double moving =
      2e-5 * particles.shape[0] * meanOf(particles, [&](int k) { return 1 - at(particles, kIsSmoke, k); });
  for (const double share : {moving, solid, measureOf(session, "mass_lost")}) EXPECT_GT(share, 0.05 * erupted);
  EXPECT_NEAR(measureOf(session, "mass_moving"), moving, 1e-4 * moving);
  EXPECT_NEAR(moving + solid + measureOf(session, "mass_lost"), erupted, 1e-4 * erupted);
  EXPECT_NEAR((totalOf(session.field("terrain")) - before) * std::pow(session.scene()->cellWidth, 2), solid,
              1e-4 * solid);
}

TEST(Volcano, ALoneParticleFollowsTheExactPathAndNewtonsLawOfCooling) {
  const double gravity = 1.5;
  const double drag = 0.7;
  const double wind = 0.3;
  Session session = sessionFrom(volcanoWith(R"("lava_rate": [[0.02, 40], [0.03, 0]], "smoke_rate": 0)"),
                                {{"drag", "0.7"}, {"wind", "0.3"}, {"cooling", "0.4"}}, 1);
  session.setField("particles", std::vector<float>{1, 3, 0.5F, 0.8F, -0.6F, 2, 1400, 0});
  for (int step = 0; step < 80; ++step) session.step();
  const double t = 2;
  const auto position = [&](double start, double speed, double terminal) {
    return start + terminal * t + (speed - terminal) * (1 - std::exp(-drag * t)) / drag;
  };
  const Array particle = session.field("particles");
  ASSERT_EQ(particle.shape[0], 1);
  EXPECT_NEAR(particle.data[kX], position(1, 0.8, wind), 1e-5);
  EXPECT_NEAR(particle.data[kY], position(3, -0.6, 0), 1e-5);
  EXPECT_NEAR(particle.data[kZ], position(0.5, 2, -gravity / drag), 1e-5);
  EXPECT_NEAR(particle.data[kTemperature], 290 + (1400 - 290) * std::exp(-0.4 * t), 0.01);
}

// The share of the velocities' variance that one pass of the voxels takes away, in a crowd about this hot.
double dampingAt(float temperature) {
  Session session = sessionFrom(volcanoWith(R"("lava_rate": 40000, "smoke_rate": 0)"), {{"voxels", "4"}}, 1);
  while (session.stageNames()[session.nextStage()] != "mix") session.advanceStage();
  Array before = session.field("particles");
  Dice dice(1);
  for (std::size_t first = 0; first < before.data.size(); first += before.shape[1]) {
    for (int column = kX; column <= kW; ++column) before.data[first + column] = dice.between(0, 3);
    before.data[first + kTemperature] = temperature + dice.between(-30, 30);
  }
  session.setField("particles", before.data);
  session.advanceStage();
  const Array after = session.field("particles");
  const auto mean = [](const Array& all, int column) { return meanOf(all, [&](int k) { return at(all, column, k); }); };
  for (const int column : {kU, kV, kW, kTemperature}) EXPECT_NEAR(mean(after, column) / mean(before, column), 1, 1e-7);
  const auto variance = [&](const Array& all) {
    return meanOf(all, [&, centre = mean(all, kU)](int k) { return std::pow(at(all, kU, k) - centre, 2); });
  };
  return 1 - variance(after) / variance(before);
}

TEST(Volcano, VoxelViscosityConservesMomentumAndHeatAndStiffensAsLavaCools) {
  EXPECT_GT(dampingAt(1420), 0.03);
  EXPECT_GT(dampingAt(980), 5 * dampingAt(1420));
}

TEST(Volcano, EmissionIsTheIntegralOfItsCurveInEveryCycle) {
  Session session =
      sessionFrom(volcanoWith(R"("lava_rate": [[0, 0], [1, 310], [1.5, 50]], "smoke_rate": [[0.5, 7], [2, 70]])"),
                  {{"cycle", "2"}, {"grain", "1"}}, 160);
  EXPECT_NEAR(measureOf(session, "mass_erupted"), 2 * (310 / 2.0 + 0.5 * 180 + 0.5 * 50), 1);
  EXPECT_NEAR(measureOf(session, "smoke_particles"), 2 * (0.5 * 7 + 1.5 * 38.5), 1);
}

TEST(Volcano, AtTheParticleLimitEmissionWaitsAndSaysSo) {
  Session session =
      sessionFrom(volcanoWith(R"("lava_rate": 1000, "smoke_rate": 1000)"), {{"particle_limit", "500"}}, 5);
  EXPECT_EQ(session.notice(), "");
  for (int step = 0; step < 20; ++step) session.step();
  EXPECT_EQ(session.field("particles").shape[0], 500);
  EXPECT_TRUE(mentions(std::string(session.notice()), "emission waits"));
  EXPECT_EQ(measureOf(session, "mass_erupted"), measureOf(session, "mass_moving"));
}

TEST(Volcano, NothingSinksThroughGroundThatIsGrowing) {
  Session session = sessionFrom(
      volcanoWith(R"("lava_rate": 300, "smoke_rate": 100, "speed": 1, "spread": 80)", "0.3 * noise(3 * x, 3 * y, 1)"),
      {{"cooling", "0.5"}, {"grain", "1e-4"}, {"buoyancy", "0"}});
  for (int step = 0; step < 150; ++step) {
    session.step();
    const Array terrain = session.field("terrain");
    const Array particles = session.field("particles");
    const auto depthOf = [&](int, int k) {
      const auto inCells = [&](int column) { return std::clamp(at(particles, column, k) * 12 - 0.5F, 0.0F, 46.999F); };
      const auto [x, y] = std::pair{inCells(kX), inCells(kY)};
      const auto inRow = [&](int j) {
        return std::lerp(at(terrain, static_cast<int>(x), j), at(terrain, static_cast<int>(x) + 1, j),
                         x - std::floor(x));
      };
      return std::max(std::lerp(inRow(static_cast<int>(y)), inRow(static_cast<int>(y) + 1), y - std::floor(y)) -
                          at(particles, kZ, k),
                      0.0F);
    };
    ASSERT_LT(worstOver(1, particles.shape[0], depthOf), 1e-4) << step;
  }
  EXPECT_GT(measureOf(session, "mass_solid"), 0);
}

TEST(Volcano, AHeapSlumpsToItsAngleOfRepose) {
  for (const int degrees : {20, 40}) {
    Session session = sessionFrom(volcanoWith(R"("lava_rate": [[2, 100], [2.1, 0]], "smoke_rate": 0, "speed": 0.1)"),
                                  {{"cooling", "20"}, {"grain", "5e-4"}, {"repose", std::to_string(degrees)}}, 400);
    EXPECT_NEAR(std::atan(steepestSlope(session.field("terrain"), session.scene()->cellWidth)) * 180 / kPi, degrees,
                1.5);
  }
}

Session columnInWind(const char* speed, const char* direction) {
  return sessionFrom(volcanoWith(R"("lava_rate": 0, "smoke_rate": 600)", "exp(-2 * hypot(x - 2, y - 2))"),
                     {{"air", "fluid"},
                      {"air_resolution", "16"},
                      {"dt", "0.05"},
                      {"turbulence", "0"},
                      {"wind", speed},
                      {"wind_direction", direction}},
                     70);
}

TEST(Volcano, TheAirHasNoDivergenceAndGoesRoundTheMountain) {
  Session session = columnInWind("0.3", "30");
  const std::array velocity{session.field("u"), session.field("v"), session.field("w")};
  constexpr int kCells = 16;
  constexpr std::array kStride{1, kCells, kCells * kCells};
  for (int layer = 0; layer < kCells - 1; ++layer) {
    const auto outflow = [&](int i, int j) {
      const int cell = layer * kStride[2] + (j + 1) * kCells + i + 1;
      double sum = 0;
      for (int axis = 0; axis < 3; ++axis)
        sum += double{velocity[axis].data[cell + kStride[axis]]} - velocity[axis].data[cell];
      return sum * 0.05 / (4.0 / kCells);
    };
    EXPECT_LE(worstOver(kCells - 2, kCells - 2, outflow), 1.0001e-4) << layer;
  }
  const auto aboveVent = [&](int axis, int layer) { return velocity[axis].data[layer * kStride[2] + 8 * kCells + 8]; };
  EXPECT_EQ(aboveVent(0, 1), 0);
  EXPECT_GT(aboveVent(2, 6), 0.1);
}

TEST(Volcano, TheColumnRisesAndLeansWithTheWind) {
  const auto centreOf = [](Session session) {
    const Array smoke = session.field("particles");
    const auto mean = [&](int column) { return meanOf(smoke, [&](int k) { return at(smoke, column, k); }); };
    EXPECT_GT(mean(kZ), 1.3);
    return Vec2{static_cast<float>(mean(kX) - 2), static_cast<float>(mean(kY) - 2)};
  };
  EXPECT_LT(length(centreOf(columnInWind("0", "0"))), 0.05);
  EXPECT_GT(centreOf(columnInWind("0.3", "0")).x, 0.25);
  EXPECT_LT(centreOf(columnInWind("0.3", "-90")).y, -0.25);
}

}  // namespace
}  // namespace eddy
