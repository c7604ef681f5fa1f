#include "support/fixtures.hpp"

namespace eddy {
namespace {

// The path of a particle in the test vortex, by many small Runge-Kutta steps in doubles.
std::array<double, 2> exactPath(double x, double y, double time) {
  constexpr int kSteps = 2000;
  const auto u = [](double a, double b) { return std::sin(kPi * a) * std::cos(kPi * b); };
  const double h = time / kSteps;
  for (int step = 0; step < kSteps; ++step) {
    const double midX = x + h / 2 * u(x, y);
    const double midY = y - h / 2 * u(y, x);
    x += h * u(midX, midY);
    y -= h * u(midY, midX);
  }
  return {x, y};
}

double tracerError(int steps) {
  Session session = sessionFrom("vortex-box", {{"dt", formatNumber(1.0 / steps)}, {"particles", "21"}});
  const Array start = session.field("particles");
  for (int step = 0; step < steps; ++step) session.step();
  const Array end = session.field("particles");
  return worstOver(
      end, [&](int axis, int k) { return at(end, axis, k) - exactPath(at(start, 0, k), at(start, 1, k), 1)[axis]; });
}

TEST(Advection, TracersConvergeAtSecondOrder) { EXPECT_NEAR(std::log2(tracerError(10) / tracerError(20)), 2, 0.15); }

TEST(Advection, TracersKeepToTheirStreamlines) {
  Session session = sessionFrom("vortex-box", {{"resolution", "64"}, {"particles", "200"}});
  const auto stream = [](const Array& all, int k) {
    return std::sin(kPi * at(all, 0, k)) * std::sin(kPi * at(all, 1, k));
  };
  const Array start = session.field("particles");
  for (int step = 0; step < 100; ++step) session.step();
  const Array end = session.field("particles");
  EXPECT_LT(worstOver(1, 200, [&](int, int k) { return stream(end, k) - stream(start, k); }), 3e-3);
}

// The mean error in a smooth pattern that the test vortex has wound up.
double fieldError(const char* scheme, const char* interpolation, int n) {
  const auto pattern = [](double x, double y) { return std::cos(kPi * x) + std::cos(kPi * y) / 2; };
  Session session = sessionFrom(
      "vortex-box", {{"advection", scheme}, {"interpolation", interpolation}, {"resolution", std::to_string(n)}});
  std::vector<float> smoke;
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i < n; ++i) smoke.push_back(static_cast<float>(pattern((i + 0.5) / n, (j + 0.5) / n)));
  }
  session.setField("smoke", smoke);
  for (int step = 0; step < n / 4; ++step) session.step();
  const Array result = session.field("smoke");
  double sum = 0;
  for (int j = 0; j < 8; ++j) {
    for (int i = 0; i < 8; ++i) {
      const int column = (2 * i + 1) * n / 16;
      const int row = (2 * j + 1) * n / 16;
      const auto [x, y] = exactPath((column + 0.5) / n, (row + 0.5) / n, -0.5);
      sum += std::abs(at(result, column, row) - pattern(x, y));
    }
  }
  return sum / 64;
}

TEST(Advection, LinearIsFirstOrderAndMacCormackAndCubicsAreSecond) {
  const auto order = [](const char* scheme, const char* kind) {
    return std::log2(fieldError(scheme, kind, 64) / fieldError(scheme, kind, 128));
  };
  EXPECT_NEAR(order("semi-lagrangian", "linear"), 1, 0.35);
  EXPECT_GT(order("maccormack", "linear"), 1.8);
  EXPECT_GT(order("semi-lagrangian", "monotone"), 1.8);
}

double contrast(const char* scheme, const char* interpolation) {
  Session session =
      sessionFrom("vortex-box", {{"advection", scheme}, {"interpolation", interpolation}, {"resolution", "64"}}, 100);
  const Array smoke = session.field("smoke");
  EXPECT_GE(std::ranges::min(smoke.data), -1e-6);
  EXPECT_LE(std::ranges::max(smoke.data), 1 + 1e-6);
  double sum = 0;
  for (const float value : smoke.data) sum += (2 * value - 1) * (2 * value - 1);
  return sum / static_cast<double>(smoke.data.size());
}

TEST(Advection, LimitedSchemesKeepMoreContrastWithoutOvershooting) {
  const double blurred = contrast("semi-lagrangian", "linear");
  EXPECT_GT(contrast("semi-lagrangian", "monotone"), 1.3 * blurred);
  EXPECT_GT(contrast("maccormack", "linear"), 1.3 * blurred);
}

}  // namespace
}  // namespace eddy
