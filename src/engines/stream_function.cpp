#include "engines/stream_function.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/parallel.hpp"

namespace eddy {
namespace {

// As a fraction of psi's range. The faintest lines are about this far apart.
constexpr float kUnseenInStream = 1e-4F;

// Through a cell's left or bottom face.
float flowThrough(const Velocity<2>& velocity, const Obstacles<2>& obstacles, int axis, int i, int j) {
  const int back = velocity.isStaggered() ? 0 : 1;
  const Grid<2>& across = velocity[axis];
  const float flow = (across(i, j) + (axis == kX ? across(i - back, j) : across(i, j - back))) / 2;
  const float open = obstacles.opening({i, j}, axis == kX ? kLeft : kBottom);
  return open < 1 ? std::lerp(obstacles.motion[axis](i, j), flow, open) : flow;
}

// Those on the edge are fixed, and have no equation.
std::unique_ptr<PoissonSolver<2>> solverOnCorners(ThreadPool& pool, int columns, int rows) {
  auto solver = std::make_unique<PoissonSolver<2>>(pool, Domain{columns, rows});
  solver->assemble([&](PoissonOperator<2>& a) {
    for (int j = 1; j + 1 < rows; ++j) {
      for (int i = 1; i + 1 < columns; ++i) {
        a.weight[kX](i, j) = i > 1 ? 1 : 0;
        a.weight[kY](i, j) = j > 1 ? 1 : 0;
        for (const bool isByEdge : {i == 1, j == 1, i + 2 == columns, j + 2 == rows})
          a.diagonal(i, j) += isByEdge ? 1 : 0;
      }
    }
  });
  return solver;
}

// The edge keeps to what crosses it, so a wall is a streamline. Any fluid that is made within leaves by the top.
template <class Misfit>
void closeTop(std::span<float> top, const Misfit& misfit) {
  const int faces = static_cast<int>(top.size()) - 1;
  float made = 0;
  for (int i = 0; i < faces; ++i) made += misfit(i);
  for (int i = 0; i + 1 < faces; ++i) top[i + 1] -= misfit(i) - made / static_cast<float>(faces);
}

}  // namespace

void StreamFunction::draw(ThreadPool& pool, const Velocity<2>& velocity, const Obstacles<2>& obstacles, int lines,
                          Picture& picture) {
  const int columns = picture.domain.nx + 1;
  const int rows = picture.domain.ny + 1;
  picture.stream.resize(columns, rows, 1);
  std::vector<float>& values = picture.stream.values;
  const auto psi = [&](int i, int j) -> float& { return values[j * columns + i]; };
  const auto flow = [&](int axis, int i, int j) { return flowThrough(velocity, obstacles, axis, i, j); };
  const auto range = [&] { return std::ranges::max(values) - std::ranges::min(values); };

  // Summed along the floor and then upwards, it fits every u. Any divergence shows as a misfit to v.
  psi(0, 0) = 0;
  for (int i = 1; i < columns; ++i) psi(i, 0) = psi(i - 1, 0) - flow(kY, i - 1, 0);
  for (int j = 1; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) psi(i, j) = psi(i, j - 1) + flow(kX, i, j - 1);
  }
  const auto misfit = [&](int i, int j) { return psi(i + 1, j) - psi(i, j) + flow(kY, i, j); };
  const auto misfitAbove = [&](int i, int j) { return psi(i, j + 1) - psi(i, j) - flow(kX, i, j); };
  float drift = 0;
  for (const int j : {rows / 2, rows - 1}) {
    float sum = 0;
    for (int i = 0; i + 1 < columns; ++i) drift = std::max(drift, std::abs(sum += misfit(i, j)));
  }
  if (const float unseen = kUnseenInStream * range(); drift > unseen) {
    if (!solver_) solver_ = solverOnCorners(pool, columns, rows);
    closeTop(std::span(values).last(columns), [&](int i) { return misfit(i, rows - 1); });
    // Within, it is the best fit by least squares.
    parallelFor(pool, rows - 2, columns, [&](int row) {
      for (int i = 1, j = row + 1; i + 1 < columns; ++i)
        solver_->rightHandSide()(i, j) =
            (misfit(i, j) - misfit(i - 1, j)) + (misfitAbove(i, j) - misfitAbove(i, j - 1));
    });
    solver_->solve({.tolerance = unseen / static_cast<float>(columns + rows), .iterations = 6});
    parallelFor(pool, rows - 2, columns, [&](int row) {
      for (int i = 1; i + 1 < columns; ++i) psi(i, row + 1) += solver_->solution()(i, row + 1);
    });
  }
  const float perGap = range() > 1e-20F ? static_cast<float>(lines) / range() : 0;
  for (float& value : values) value *= perGap;
}

}  // namespace eddy
