#include "numerics/projection.hpp"

#include "core/parallel.hpp"
#include "core/snapshot.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// A large pressure has too few digits left for a small divergence. A further solve, for what remains, finds them.
constexpr int kMaxSolves = 3;
// In cells. It keeps a coefficient finite when the surface passes through a centre.
constexpr float kNearestSurface = 1e-3F;

}  // namespace

void describePressure(ThreadPool& pool, PoissonOperator<2>& a, const Obstacles& obstacles) {
  const Domain& domain = obstacles.domain;
  for (const auto& [weights, open] :
       {std::pair{&a.weight[kX], &obstacles.open[kX]}, std::pair{&a.weight[kY], &obstacles.open[kY]}}) {
    const GridReader fraction = obstacles.any() ? open->reader() : GridReader{nullptr};
    forEachQuad(pool, *weights, [=, out = weights->writer()](const Quad& q) {
      out.set(q, fraction.origin != nullptr ? fraction[q] : splat(1));
    });
  }
  clear(pool, a.diagonal);
  // Zero pressure on an open side is half a cell from the nearest centre, hence a tie of twice the weight.
  const auto close = [&](Side side, float& weight, float& diagonal) {
    if (domain.sides[side] == SideKind::open) diagonal += 2 * weight;
    if (domain.sides[side] != SideKind::periodic) weight = 0;
  };
  for (int j = 0; j < domain.ny; ++j) {
    close(kLeft, a.weight[kX](0, j), a.diagonal(0, j));
    close(kRight, a.weight[kX](domain.nx, j), a.diagonal(domain.nx - 1, j));
  }
  for (int i = 0; i < domain.nx; ++i) {
    close(kBottom, a.weight[kY](i, 0), a.diagonal(i, 0));
    close(kTop, a.weight[kY](i, domain.ny), a.diagonal(i, domain.ny - 1));
  }
}

// The pressure is mirrored in a wall or an inflow, so the faces there do not change.
EdgeRules pressureEdges(const Domain& domain) {
  EdgeRules edges = neutralEdges(domain);
  for (const Side side : kSides<2>) {
    if (domain.sides[side] == SideKind::open) edges[side].kind = EdgeRule::Kind::pinned;
  }
  return edges;
}

Projection::Projection(ThreadPool& pool, const Obstacles& obstacles)
    : pool_(&pool), obstacles_(&obstacles), solver_(pool, obstacles.domain), pressure_(obstacles.domain) {
  describe();
}

void Projection::describe() {
  solver_.assemble([&](PoissonOperator<2>& a) {
    describePressure(*pool_, a, *obstacles_);
    if (level_ != nullptr) describeSurface(a);
  });
  clearIdleCells(pressure_);
}

void Projection::setSurface(const Grid<2>& level, bool usesGhostFluid) {
  if (level_ == nullptr) gain_ = Velocity<2>(obstacles_->domain);
  level_ = &level;
  usesGhostFluid_ = usesGhostFluid;
}

// If the surface cuts the line between two centres a fraction theta from the liquid one, the pressure falls to zero
// over theta cells. That face then ties the liquid cell to zero with weight / theta.
void Projection::describeSurface(PoissonOperator<2>& a) {
  const GridReader phi = level_->reader();
  const auto findGain = [&](Grid<2>& gain, const Grid<2>& open, int di, int dj) {
    const GridReader fraction = obstacles_->any() ? open.reader() : GridReader{nullptr};
    forEachQuad(*pool_, gain, [=, ghosts = usesGhostFluid_, out = gain.writer()](const Quad& q) {
      const Float4 wetter = min(phi[q], phi[q.moved(-di, -dj)]);
      const Float4 drier = max(phi[q], phi[q.moved(-di, -dj)]);
      const Float4 overTheta =
          ghosts ? min((wetter - max(drier, Float4{})) / wetter, splat(1 / kNearestSurface)) : splat(1);
      out.set(q, where((wetter < 0.0F) & (fraction.origin != nullptr ? fraction[q] > 0.0F : kAllLanes), overTheta));
    });
  };
  findGain(gain_[kX], obstacles_->open[kX], 1, 0);
  findGain(gain_[kY], obstacles_->open[kY], 0, 1);
  forEachQuad(*pool_, a.diagonal,
              [=, rows = a.rows(), gainX = gain_[kX].reader(), gainY = gain_[kY].reader(),
               out = a.diagonal.writer()](const Quad& q) {
                const auto tie = [&](const Quad& other, Float4 weight) { return where(phi[other] >= 0.0F, weight); };
                const Float4 across = tie(q.left(), rows.weight[kX][q] * gainX[q]) +
                                      tie(q.right(), rows.weight[kX][q.right()] * gainX[q.right()]);
                const Float4 up =
                    tie(q.down(), rows.weight[kY][q] * gainY[q]) + tie(q.up(), rows.weight[kY][q.up()] * gainY[q.up()]);
                out.set(q, where(phi[q] < 0.0F, out[q] + (across + up)));
              });
  for (const auto& [weights, di, dj] : {std::tuple{&a.weight[kX], 1, 0}, std::tuple{&a.weight[kY], 0, 1}}) {
    forEachQuad(*pool_, *weights, [=, out = weights->writer()](const Quad& q) {
      out.set(q, where(max(phi[q], phi[q.moved(-di, -dj)]) < 0.0F, out[q]));
    });
  }
}

void Projection::spreadExcess(const SolverSettings& settings, float factor, Velocity<2>& velocity) {
  clearIdleCells(excess());
  solver_.solve(settings);
  clearIdleCells(solver_.solution());
  subtractGradient(velocity, solver_.solution(), factor);
}

SolveReport Projection::apply(Velocity<2>& velocity, float dt, const ProjectionSettings& settings) {
  begin(velocity, dt, settings);
  while (iterate()) {
  }
  return report();
}

void Projection::begin(Velocity<2>& velocity, float dt, const ProjectionSettings& settings) {
  if (!settings.isGuessApplied) settings.warmStart ? applyLastPressure(velocity, dt) : clear(*pool_, pressure_);
  job_ = {&velocity, dt / obstacles_->domain.dx, static_cast<const SolverSettings&>(settings)};
  startSolve();
}

void Projection::startSolve() {
  const SolverSettings& remaining = job_.remaining;
  job_.total.residual = computeOutflow(*job_.velocity, -job_.cellsPerSpeed, solver_.rightHandSide());
  const bool isMet = job_.total.residual <= remaining.tolerance && remaining.fewestIterations == 0;
  job_.isSolving = !isMet && remaining.iterations > 0 && job_.solves++ < kMaxSolves;
  if (job_.isSolving) {
    solver_.start(remaining.method);
  } else {
    solver_.removeSealedMeans(pressure_);
  }
}

bool Projection::iterate() {
  while (job_.isSolving && !solver_.needsMore(job_.remaining)) {
    job_.remaining.iterations -= solver_.report().iterations;
    job_.remaining.fewestIterations = 0;
    applySolution(solver_.solution());
    startSolve();
  }
  if (!job_.isSolving) return false;
  job_.total.residual = solver_.iterate().residual;
  ++job_.total.iterations;
  return true;
}

void Projection::applySolution(Grid<2>& solution) {
  clearIdleCells(solution);
  subtractGradient(*job_.velocity, solution, 1 / job_.cellsPerSpeed);
  addScaled(*pool_, pressure_, 1 / (job_.cellsPerSpeed * job_.cellsPerSpeed), solution);
}

void Projection::peek(const std::function<void()>& read) {
  const Undo undo(*job_.velocity, pressure_);
  Grid<2> solution = solver_.solution();
  applySolution(solution);
  solver_.removeSealedMeans(pressure_);
  read();
}

void Projection::addViscousPressure(const Velocity<2>& velocity, float viscosity) {
  computeOutflow(velocity, -viscosity / obstacles_->domain.dx, solver_.rightHandSide());
  addScaled(*pool_, pressure_, 1, solver_.rightHandSide());
}

// A cell that is in no equation has no pressure.
void Projection::clearIdleCells(Grid<2>& cells) const {
  if (!hasIdleCells()) return;
  forEachQuad(*pool_, cells, [a = solver_.matrix().rows(), values = cells.writer()](const Quad& q) {
    values.set(q, where(a.inverse(q) > 0.0F, values[q]));
  });
}

float Projection::computeOutflow(const Velocity<2>& velocity, float factor, Grid<2>& outflow) const {
  const GridReader u = velocity[kX].reader();
  const GridReader v = velocity[kY].reader();
  const auto sweep = [&](const auto& netAt) {
    return maxAbsOverQuads(
        *pool_, outflow,
        [=, a = solver_.matrix().rows(), masks = hasIdleCells(), out = outflow.writer()](const Quad& q) {
          const Float4 net = where(masks ? a.inverse(q) > 0.0F : kAllLanes, factor * netAt(q));
          out.set(q, net);
          return net;
        });
  };
  if (!obstacles_->any()) return sweep([=](const Quad& q) { return (u[q.right()] - u[q]) + (v[q.up()] - v[q]); });

  const auto flux = [](GridReader fluid, const Grid<2>& solid, const Grid<2>& open) {
    return
        [=, solid = solid.reader(), open = open.reader()](const Quad& q) { return lerp(solid[q], fluid[q], open[q]); };
  };
  const auto across = flux(u, obstacles_->motion[kX], obstacles_->open[kX]);
  const auto up = flux(v, obstacles_->motion[kY], obstacles_->open[kY]);
  return sweep([=](const Quad& q) { return (across(q.right()) - across(q)) + (up(q.up()) - up(q)); });
}

void Projection::subtractGradient(Velocity<2>& velocity, Grid<2>& potential, float factor) const {
  fillHalo(potential, pressureEdges(obstacles_->domain));
  const GridReader p = potential.reader();
  const auto subtract = [&](Grid<2>& faces, const Grid<2>& open, const Grid<2>& gain, int di, int dj) {
    const auto sweep = [&](const auto& scaled) {
      forEachQuad(*pool_, faces, [=, values = faces.writer()](const Quad& q) {
        values.add(q, scaled(q, factor * (p[q.moved(-di, -dj)] - p[q])));
      });
    };
    if (level_ != nullptr) return sweep([by = gain.reader()](const Quad& q, Float4 change) { return by[q] * change; });
    if (!obstacles_->any()) return sweep([](const Quad&, Float4 change) { return change; });
    sweep([fraction = open.reader()](const Quad& q, Float4 change) { return where(fraction[q] > 0.0F, change); });
  };
  subtract(velocity[kX], obstacles_->open[kX], gain_[kX], 1, 0);
  subtract(velocity[kY], obstacles_->open[kY], gain_[kY], 0, 1);
}

}  // namespace eddy
