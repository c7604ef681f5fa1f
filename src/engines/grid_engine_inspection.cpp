// What a grid engine can show of its own workings.
#include <algorithm>

#include "engines/grid_engine.hpp"
#include "numerics/poisson_solver.hpp"

namespace eddy {

void GridEngine::describePressureIn(PoissonOperator<2>& a) {
  if (projection() == nullptr) return describePressure(pool_, a, obstacles());
  const PoissonOperator<2>& own = projection()->matrix();
  a.weight = own.weight;
  a.diagonal = own.diagonal;
}

std::optional<CellReport> GridEngine::inspect(int i, int j) {
  if (i < 0 || j < 0 || i >= fluid_.domain.nx || j >= fluid_.domain.ny) return std::nullopt;
  const Grid<2>& u = fluid_.velocity[kX];
  const Grid<2>& v = fluid_.velocity[kY];
  const int back = u.site() == Site::centre ? 1 : 0;
  CellReport cell{.i = i,
                  .j = j,
                  .flow = {u(i - back, j), u(i + 1, j), v(i, j - back), v(i, j + 1)},
                  .isStaggered = back == 0,
                  .divergence = gridNamed("divergence")(i, j),
                  .pressure = pressure()(i, j),
                  .smoke = fluid_.smoke[0](i, j),
                  .track = advector_.explain(fluid_.velocity, fluid_.smoke[0], i, j, flow_.dt, flow_.method())};
  if (projection() != nullptr) {
    const PoissonOperator<2>& a = projection()->matrix();
    cell.neighbours = {-a.weight[kX](i, j), -a.weight[kX](i + 1, j), -a.weight[kY](i, j), -a.weight[kY](i, j + 1)};
    cell.centre = a.diagonal(i, j);
    for (const float neighbour : cell.neighbours) cell.centre -= neighbour;
  }
  return cell;
}

// Once the pressure has acted, the divergence that it removed is A p.
std::vector<std::vector<float>> GridEngine::raceSolvers(bool isProjected) {
  constexpr double kCellUpdates = 2e7;
  constexpr float kRoundingLevel = 1e-6F;
  const Domain& domain = fluid_.domain;
  PoissonSolver<2> solver(pool_, domain);
  solver.assemble([&](PoissonOperator<2>& a) { describePressureIn(a); });
  Grid<2> b = gridNamed("divergence");
  Grid<2> found = pressure();
  solver.matrix().wrap(found);
  const float cellsPerSpeed = isProjected ? flow_.dt / domain.dx : 0;
  forEachQuad(pool_, b, [=, a = solver.matrix().rows(), p = found.reader(), out = b.writer()](const Quad& q) {
    out.set(q, cellsPerSpeed * cellsPerSpeed * a.apply(p, q) - out[q]);
  });

  const auto iterations = static_cast<int>(std::clamp(kCellUpdates / static_cast<double>(domain.cells()), 10.0, 200.0));
  std::vector<std::vector<float>> races;
  for (const SolverMethod method :
       {SolverMethod::multigrid, SolverMethod::conjugateGradient, SolverMethod::gaussSeidel, SolverMethod::jacobi}) {
    solver.rightHandSide() = b;
    std::vector<float>& residuals = races.emplace_back(1, solver.start(method).residual);
    const SolverSettings settings{method, kRoundingLevel * residuals[0], iterations};
    while (solver.needsMore(settings)) residuals.push_back(solver.iterate().residual);
  }
  return races;
}

}  // namespace eddy
