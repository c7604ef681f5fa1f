#include "numerics/interpolation.hpp"

#include "support/fixtures.hpp"

namespace eddy {
namespace {

template <Interpolation kKind>
float cubicAt(const std::array<float, 4>& f, float t) {
  return interpolateCubic<kKind>({splat(f[0]), splat(f[1]), splat(f[2]), splat(f[3])}, splat(t))[0];
}

// How far outside its end points the cubic strays, at worst, over random data.
template <Interpolation kKind>
float worstOvershoot() {
  Dice dice(6);
  float worst = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const std::array f{dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1)};
    EXPECT_EQ(cubicAt<kKind>(f, 0), f[1]);
    EXPECT_NEAR(cubicAt<kKind>(f, 1), f[2], 2e-6);
    const float value = cubicAt<kKind>(f, dice.between(0, 1));
    worst = std::max({worst, value - std::max(f[1], f[2]), std::min(f[1], f[2]) - value});
  }
  return worst;
}

TEST(Interpolation, EveryCubicHitsBothEndsAndOnlyMonotoneNeverOvershoots) {
  EXPECT_GT(worstOvershoot<Interpolation::cubic>(), 0.1);
  EXPECT_GT(worstOvershoot<Interpolation::fedkiw>(), 0.01);
  EXPECT_LT(worstOvershoot<Interpolation::monotone>(), 1e-6);
}

TEST(Interpolation, ReproducesPolynomialsAtEverySiteForScatteredAndNeighbouringPoints) {
  const auto bilinear = [](double x, double y) { return 1 + 2 * x - y + x * y / 4; };
  const auto quadratic = [](double x, double y) { return x * x / 8 - y * y / 4 + x * y / 2; };
  Dice dice(7);
  for (const Site site : {Site::centre, Site::xFace, Site::yFace}) {
    Grid<2> flat({13, 11}, site);
    Grid<2> curved({13, 11}, site);
    fillGrid(flat, 1, bilinear);
    fillGrid(curved, 1, quadratic);
    for (int trial = 0; trial < 50; ++trial) {
      const auto scattered = [&] { return Float4{dice.between(2, 9), dice.between(2, 9), dice.between(2, 9), 5}; };
      const Vec4x2 inRow{toFloat(kLaneIndex) + dice.between(2, 6), splat(dice.between(2, 9))};
      const Vec4x2 points = trial % 2 == 0 ? inRow : Vec4x2{scattered(), scattered()};
      for (int lane = 0; lane < kLanes; ++lane) {
        EXPECT_NEAR(Sampler(flat).at(points)[lane], bilinear(points.x[lane], points.y[lane]), 2e-5);
        EXPECT_NEAR(Sampler(curved).at<Interpolation::cubic>(points)[lane], quadratic(points.x[lane], points.y[lane]),
                    5e-5);
      }
    }
  }
}

}  // namespace
}  // namespace eddy
