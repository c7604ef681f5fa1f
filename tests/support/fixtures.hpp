// What the C++ tests share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <numbers>
#include <string>

#include "core/errors.hpp"
#include "core/grid.hpp"
#include "core/random.hpp"
#include "scene/link.hpp"
#include "session/catalog.hpp"
#include "session/session.hpp"

namespace eddy {

constexpr double kPi = std::numbers::pi;

inline ThreadPool& testPool() {
  // Never destroyed: WebAssembly ends its workers before static destructors could join them.
  static ThreadPool& pool = *new ThreadPool(2);
  return pool;
}

inline ScenePtr sceneFrom(const std::string& source, const Overrides& overrides = {}) {
  return openScene(source, engineSchemas(), overrides);
}

inline Session sessionFrom(const std::string& source, const Overrides& overrides = {}, int steps = 0) {
  Session session(testPool());
  session.load(sceneFrom(source, overrides));
  for (int step = 0; step < steps; ++step) session.step();
  return session;
}

inline void runUntil(Session& session, double time) {
  while (session.clock().time < time - 1e-9) session.step();
}

inline Session sessionAt(double time, const std::string& source, const Overrides& overrides = {}) {
  Session session = sessionFrom(source, overrides);
  runUntil(session, time);
  return session;
}

inline double measureOf(Session& session, std::string_view name) {
  const std::vector<Measure> all = session.measures();
  const auto found = std::ranges::find(all, name, &Measure::name);
  return found == all.end() ? std::nan("") : found->value;
}

inline double measureOf(Session&& session, std::string_view name) { return measureOf(session, name); }

inline float at(const Array& array, int i, int j) { return array.data[j * array.shape[1] + i]; }

// The largest |error(i, j)| over an array or a grid.
inline double worstOver(int columns, int rows, const std::function<double(int, int)>& error) {
  double worst = 0;
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) {
      const double size = std::abs(error(i, j));
      worst = std::isnan(size) ? INFINITY : std::max(worst, size);
    }
  }
  return worst;
}

inline double worstOver(const Array& array, const std::function<double(int, int)>& error) {
  return worstOver(array.shape[1], array.shape[0], error);
}

inline double largestIn(const Array& array) {
  return worstOver(array, [&](int i, int j) { return at(array, i, j); });
}

// Of the cell (i, j), worked out here rather than by the code under test.
inline double worstDivergence(Session& session) {
  const Array u = session.field("u");
  const Array v = session.field("v");
  const double scale = session.dt() / session.scene()->cellWidth;
  return worstOver(v.shape[1], u.shape[0], [&](int i, int j) {
    return scale * (double{at(u, i + 1, j)} - at(u, i, j) + at(v, i, j + 1) - at(v, i, j));
  });
}

// Sets each sample to value(x, y), with x and y in cells times dx.
inline void fillGrid(Grid<2>& grid, double dx, const std::function<double(double, double)>& value) {
  for (int j = 0; j < grid.samples().y; ++j) {
    for (int i = 0; i < grid.samples().x; ++i) {
      grid(i, j) = static_cast<float>(value((i + double{grid.offset().x}) * dx, (j + double{grid.offset().y}) * dx));
    }
  }
}

// Seeded, so a property test fails the same way every time.
class Dice {
 public:
  explicit Dice(int seed) : random_(seed) {}
  float between(float low, float high) { return low + (high - low) * random_.uniform(rolls_++); }
  int below(std::size_t count) { return static_cast<int>(between(0, static_cast<float>(count))); }

 private:
  Random random_;
  std::int64_t rolls_ = 0;
};

// The message of the InputError that the action must throw.
inline std::string errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(no error)";
}

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << text << "\" does not mention \"" << part << '"';
}

}  // namespace eddy
