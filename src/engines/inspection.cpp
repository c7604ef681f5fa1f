#include "engines/inspection.hpp"

#include <cmath>

#include "engines/flow.hpp"

namespace eddy {

namespace {

template <int D>
Backtrack explainAdvection(Flow<D>& flow, const Slice<D>& slice, Index<D> cell) {
  const Fluid<D>& fluid = flow.fluid;
  const AdvectionMethod method = flow.settings.method();
  const Advector paths(flow.work, flow.obstacles(), fluid.velocity, Site::centre, flow.dt, method);
  const Grid<D>& field = fluid["smoke"];

  const Vec<D> departure = paths.departureOf(cell);
  Backtrack track{slice.within(departure), {}};
  const auto add = [&](Index<D> sample, float weight) {
    const auto [i, j] = cellOf(slice.within(cornerOf(sample)));
    const auto same =
        std::ranges::find_if(track.stencil, [&](const auto& other) { return other.i == i && other.j == j; });
    if (same == track.stencil.end()) return track.stencil.push_back({i, j, weight, field[sample]});
    same->weight += weight;
    if (same->weight != 0) same->value = std::lerp(same->value, field[sample], weight / same->weight);
  };
  if (paths.isNearSolid(cell)) {
    for (const auto& [sample, weight] : NearSolids(flow.obstacles()).blendAt(Site::centre, departure).terms)
      add(sample, weight);
    return track;
  }
  // The weights of the four samples along an axis are what the interpolant makes of four lone ones.
  const bool isLinear = method.interpolation == Interpolation::linear;
  const Vec<D> local = departure - field.offset();
  const Vec4<D> weights = perAxis<D>([&](int axis) {
    const std::array lone{Float4{1, 0, 0, 0}, Float4{0, 1, 0, 0}, Float4{0, 0, 1, 0}, Float4{0, 0, 0, 1}};
    const Float4 t = splat(local[axis] - std::floor(local[axis]));
    return isLinear ? lerp(lone[1], lone[2], t) : interpolateCubic<Interpolation::cubic>(lone, t);
  });
  forEachInBlock<D>({}, isLinear ? 0 : -1, isLinear ? 1 : 2, [&](const Quad&, Index<D> steps) {
    add(cellOf(local) + steps,
        foldAxes<D>([&](int axis) -> float { return weights[axis][steps[axis] + 1]; }, std::multiplies()));
  });
  return track;
}

}  // namespace

template <int D>
[[clang::minsize]] std::optional<CellReport> inspectCell(Flow<D>& flow, const ViewSettings& view) {
  const Slice<D> slice(flow.fluid.domain, view.space);
  const auto [i, j] = Index<2>{view.cellI, view.cellJ};
  if (i < 0 || j < 0 || i >= slice.domain.nx || j >= slice.domain.ny) return std::nullopt;
  const Index<D> at = slice.cellAt(i, j);
  const Velocity<D>& u = flow.fluid.velocity;
  Lease divergence = flow.work.lease();
  flow.computeDivergence(divergence);
  CellReport cell{.i = i,
                  .j = j,
                  .isStaggered = u.isStaggered(),
                  .divergence = divergence[at],
                  .pressure = flow.pressure()[at],
                  .smoke = flow.fluid["smoke"][at],
                  .track = explainAdvection(flow, slice, at),
                  .axes = slice.axes};
  const auto read = [&](int axis, float* flows, float* neighbours) {
    const Index<D> step = along<D>(axis, 1);
    flows[0] = u[axis][u.isStaggered() ? at : at - step];
    flows[1] = u[axis][at + step];
    for (int end = 0; flow.projection && end < 2; ++end)
      cell.centre -= neighbours[end] = -flow.projection->matrix().weight[axis][end == 0 ? at : at + step];
  };
  if (flow.projection) cell.centre = flow.projection->matrix().diagonal[at];
  for (const int own : {kX, kY}) read(slice.axes[own], &cell.flow[2 * own], &cell.neighbours[2 * own]);
  if (D == 3) read(3 - slice.axes.x - slice.axes.y, cell.flowAcross.emplace().data(), cell.neighboursAcross.data());
  return cell;
}

// Once the pressure has acted, the divergence that it removed is A p.
template <int D>
std::vector<std::vector<float>> raceSolvers(Flow<D>& flow, bool isProjected) {
  constexpr double kCellUpdates = 2e7;
  constexpr float kRoundingLevel = 1e-6F;
  const Domain& domain = flow.fluid.domain;
  PoissonSolver<D> solver(flow.pool, domain);
  solver.assemble([&](PoissonOperator<D>& a) {
    if (!flow.projection) return assemblePressure(flow.pool, a, flow.obstacles());
    a = flow.projection->matrix();
  });
  Lease b = flow.work.lease();
  flow.computeDivergence(b);
  Grid<D> found = flow.pressure();
  solver.matrix().wrap(found);
  const float cellsPerSpeed = isProjected ? flow.dt / domain.dx : 0;
  const float density = flow.projection ? flow.projection->density() : 1;
  forEachQuad(flow.pool, b, [=, a = solver.matrix().rows(), p = found.reader(), out = b.writer()](const Quad& q) {
    out.set(q, cellsPerSpeed * cellsPerSpeed / density * a.apply(p, q) - out[q]);
  });

  const auto iterations = static_cast<int>(std::clamp(kCellUpdates / static_cast<double>(domain.cells()), 10.0, 200.0));
  std::vector<std::vector<float>> races;
  for (const SolverMethod method :
       {SolverMethod::multigrid, SolverMethod::conjugateGradient, SolverMethod::gaussSeidel, SolverMethod::jacobi}) {
    solver.rightHandSide() = b;
    std::vector<float>& residuals = races.emplace_back(1, solver.start({.method = method, .tolerance = 0}).residual);
    const SolverSettings settings{method, kRoundingLevel * residuals[0], iterations};
    while (solver.needsMore(settings)) residuals.push_back(solver.iterate().residual);
  }
  return races;
}

EDDY_IN_2D_AND_3D(inspectCell);
EDDY_IN_2D_AND_3D(raceSolvers);

}  // namespace eddy
