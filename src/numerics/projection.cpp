#include "numerics/projection.hpp"

#include "core/parallel.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// A large pressure has too few digits left for a small divergence. A further solve, for what remains, finds them.
constexpr int kMaxSolves = 3;

}  // namespace

Projection::Projection(ThreadPool& pool, const Domain& domain)
    : pool_(&pool),
      domain_(domain),
      pressureEdges_(neutralEdges(domain)),
      solver_(pool, domain.nx, domain.ny, domain.periodicX(), domain.periodicY()),
      pressure_(domain.nx, domain.ny) {
  for (const Side side : kSides) {
    if (domain.sides[side] == SideKind::open) pressureEdges_[side].kind = EdgeRule::Kind::pinned;
  }
  solver_.setOperator([&](PoissonOperator& a) { a.describe(domain); });
}

SolveReport Projection::apply(Velocity& velocity, float dt, const ProjectionSettings& settings) {
  const float cellsPerSpeed = dt / domain_.dx;
  if (settings.warmStart) {
    subtractGradient(velocity, pressure_, cellsPerSpeed);
  } else {
    pressure_.fill(0);
  }
  SolveReport total;
  SolverSettings remaining = settings;
  for (int solve = 0;; ++solve) {
    total.residual = computeOutflow(*pool_, velocity, -cellsPerSpeed, solver_.rightHandSide());
    if (total.residual <= settings.tolerance || remaining.iterations == 0 || solve == kMaxSolves) break;
    const int iterations = solver_.solve(remaining).iterations;
    total.iterations += iterations;
    remaining.iterations -= iterations;
    subtractGradient(velocity, solver_.solution(), 1 / cellsPerSpeed);
    addScaled(*pool_, pressure_, 1 / (cellsPerSpeed * cellsPerSpeed), solver_.solution());
  }
  solver_.removeSealedMeans(pressure_);
  return total;
}

// The potential is mirrored in a wall or an inflow, so the faces there do not change.
void Projection::subtractGradient(Velocity& velocity, Grid& potential, float factor) {
  fillHalo(potential, pressureEdges_);
  const GridReader p = potential.reader();
  const GridWriter u = velocity.u.writer();
  const GridWriter v = velocity.v.writer();
  forEachQuad(*pool_, velocity.u, [=](const Quad& q) { u.add(q, factor * (p[q.left()] - p[q])); });
  forEachQuad(*pool_, velocity.v, [=](const Quad& q) { v.add(q, factor * (p[q.down()] - p[q])); });
}

}  // namespace eddy
