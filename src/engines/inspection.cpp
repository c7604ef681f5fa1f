#include "engines/inspection.hpp"

#include <cmath>

#include "engines/flow.hpp"

namespace eddy {

namespace {

Backtrack explainAdvection(Flow& flow, Index<2> cell) {
  const Fluid& fluid = flow.fluid;
  const AdvectionMethod method = flow.settings.method();
  const Advector paths(flow.work, flow.obstacles(), fluid.velocity, Site::centre, flow.dt, method);
  const Grid<2>& field = fluid["smoke"];
  const Vec2 start = centreOf(cell);
  const Vec2 here = laneOf(VelocitySampler(fluid.domain, fluid.velocity)(splat(start)), 0);
  Backtrack track{start - (flow.dt / fluid.domain.dx / 2) * here, paths.departureOf(cell), {}};
  const auto add = [&](Index<2> sample, float weight) {
    track.stencil.push_back({sample.x, sample.y, weight, field[sample]});
  };
  if (paths.isNearSolid(cell)) {
    for (const auto& [sample, weight] : NearSolids(flow.obstacles()).blendAt(Site::centre, track.departure).terms)
      add(sample, weight);
    return track;
  }
  // The weights of the four samples along an axis are what the interpolant makes of four lone ones.
  const bool isLinear = method.interpolation == Interpolation::linear;
  const auto weightsAt = [&](float position) {
    const std::array lone{Float4{1, 0, 0, 0}, Float4{0, 1, 0, 0}, Float4{0, 0, 1, 0}, Float4{0, 0, 0, 1}};
    const Float4 t = splat(position - std::floor(position));
    return isLinear ? lerp(lone[1], lone[2], t) : interpolateCubic<Interpolation::cubic>(lone, t);
  };
  const Vec2 local = track.departure - field.offset();
  const int skipped = isLinear ? 1 : 0;
  for (int up = skipped; up < kLanes - skipped; ++up) {
    for (int across = skipped; across < kLanes - skipped; ++across)
      add(cellOf(local) + Index<2>{across - 1, up - 1}, weightsAt(local.x)[across] * weightsAt(local.y)[up]);
  }
  return track;
}

}  // namespace

std::optional<CellReport> inspectCell(Flow& flow, int i, int j) {
  if (i < 0 || j < 0 || i >= flow.fluid.domain.nx || j >= flow.fluid.domain.ny) return std::nullopt;
  const Grid<2>& u = flow.fluid.velocity[kX];
  const Grid<2>& v = flow.fluid.velocity[kY];
  const int back = u.site() == Site::centre ? 1 : 0;
  Lease divergence = flow.work.lease();
  flow.computeDivergence(divergence);
  CellReport cell{.i = i,
                  .j = j,
                  .flow = {u(i - back, j), u(i + 1, j), v(i, j - back), v(i, j + 1)},
                  .isStaggered = back == 0,
                  .divergence = divergence(i, j),
                  .pressure = flow.pressure()(i, j),
                  .smoke = flow.fluid["smoke"](i, j),
                  .track = explainAdvection(flow, {i, j})};
  if (flow.projection) {
    const PoissonOperator<2>& a = flow.projection->matrix();
    cell.neighbours = {-a.weight[kX](i, j), -a.weight[kX](i + 1, j), -a.weight[kY](i, j), -a.weight[kY](i, j + 1)};
    cell.centre = a.diagonal(i, j);
    for (const float neighbour : cell.neighbours) cell.centre -= neighbour;
  }
  return cell;
}

// Once the pressure has acted, the divergence that it removed is A p.
std::vector<std::vector<float>> raceSolvers(Flow& flow, bool isProjected) {
  constexpr double kCellUpdates = 2e7;
  constexpr float kRoundingLevel = 1e-6F;
  const Domain& domain = flow.fluid.domain;
  PoissonSolver<2> solver(flow.pool, domain);
  solver.assemble([&](PoissonOperator<2>& a) {
    if (!flow.projection) return assemblePressure(flow.pool, a, flow.obstacles());
    a = flow.projection->matrix();
  });
  Lease b = flow.work.lease();
  flow.computeDivergence(b);
  Grid<2> found = flow.pressure();
  solver.matrix().wrap(found);
  const float cellsPerSpeed = isProjected ? flow.dt / domain.dx : 0;
  forEachQuad(flow.pool, b, [=, a = solver.matrix().rows(), p = found.reader(), out = b.writer()](const Quad& q) {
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
