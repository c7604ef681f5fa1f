#include "engines/mac/shedding.hpp"
#include "support/fixtures.hpp"

namespace eddy {
namespace {

Shedding::Summary summaryOf(const std::function<double(double)>& lift) {
  Shedding shedding;
  for (int step = 0; step < 6000; ++step) {
    const double t = 0.013 * step;
    shedding.add(t, 1.3 + 0.1 * std::cos(4 * kPi * t / 5.7), lift(t));
  }
  return shedding.summary();
}

TEST(Shedding, FindsThePeriodOfAGrowingSwingAboutAnyMean) {
  for (const double mean : {0.0, 2.0}) {
    const Shedding::Summary found =
        summaryOf([=](double t) { return mean + 0.3 * std::tanh(t / 8) * std::sin(2 * kPi * t / 5.7); });
    EXPECT_NEAR(found.period, 5.7, 0.01);
    EXPECT_GE(found.cycles, 5);
    EXPECT_LT(found.cycles, 13);
    EXPECT_NEAR(found.meanDrag, 1.3, 1e-3);
    EXPECT_NEAR(found.peakDrag, 1.4, 1e-3);
    EXPECT_NEAR(found.peakLift, mean + 0.3, 1e-3);
  }
}

TEST(Shedding, ReportsNoneForASteadyOrDyingWake) {
  EXPECT_EQ(summaryOf([](double t) { return 0.5 + 1e-7 * std::sin(40 * t); }).cycles, 0);
  EXPECT_EQ(summaryOf([](double t) { return std::exp(-t / 10) * std::sin(t); }).cycles, 0);
}

}  // namespace
}  // namespace eddy
