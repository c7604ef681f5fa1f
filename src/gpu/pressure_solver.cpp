#include "gpu/pressure_solver.hpp"

#include <vector>

#include "gpu/relaxation.hpp"
#include "numerics/projection.hpp"

namespace eddy::gpu {

PressureSolver::Level::Level(int nx, int ny, const Domain& domain)
    : a(nx, ny, domain.periodicX(), domain.periodicY()),
      b(nx, ny, 1, Quantity::plain),
      x(nx, ny, 1, Quantity::pressure) {}

PressureSolver::PressureSolver(Device& device, Slabs& slabs, const Domain& domain) : device_(&device), slabs_(&slabs) {
  for (int nx = domain.nx, ny = domain.ny;; nx = (nx + 1) / 2, ny = (ny + 1) / 2) {
    levels_.emplace_back(nx, ny, domain);
    if (std::min(nx, ny) <= 2) break;
  }
}

void PressureSolver::describe(ThreadPool& pool, const Obstacles& obstacles) {
  std::vector<Float4> texels;
  const PoissonOperator* finer = nullptr;
  for (Level& level : levels_) {
    PoissonOperator& a = level.a;
    finer != nullptr ? a.coarsen(pool, *finer) : describePressure(pool, a, obstacles);
    finer = &a;
    texels.clear();
    for (int j = 0; j <= a.ny(); ++j) {
      for (int i = 0; i <= a.nx(); ++i) texels.push_back(Float4{a.weightX(i, j), a.weightY(i, j), a.diagonal(i, j), 0});
    }
    level.coefficients.assign(a.nx() + 1, a.ny() + 1, gl::floats(4), texels.data());
  }
}

void PressureSolver::pass(Level& level, Vec2 parityWeights, bool fromZero) {
  relax(*slabs_, device_->relax.use().set("coefficients", level.coefficients), level.b, level.x, level.x, parityWeights,
        fromZero);
}

void PressureSolver::solve(SolverMethod method, int iterations) {
  if (method == SolverMethod::multigrid) {
    for (int done = 0; done < iterations; ++done) cycle(0, done == 0);
  } else {
    forEachRelaxation(method, iterations, [&](Vec2 weights, bool isFirst) { pass(levels_.front(), weights, isFirst); });
  }
}

void PressureSolver::cycle(std::size_t depth, bool fromZero) {
  Level& level = levels_[depth];
  const auto smooth = [&](bool isFirst) {
    pass(level, {kGentleWeight, kGentleWeight}, isFirst);
    pass(level, {kBoldWeight, kBoldWeight}, false);
  };
  smooth(fromZero);
  if (depth + 1 == levels_.size()) {
    for (int sweep = 0; sweep < std::max(level.a.nx(), level.a.ny()); ++sweep) smooth(false);
    return;
  }
  Level& coarse = levels_[depth + 1];
  slabs_->run(device_->restriction.use()
                  .set("coefficients", level.coefficients)
                  .set("unknown", level.x.texture())
                  .set("rightHandSide", level.b.texture()),
              coarse.b);
  cycle(depth + 1, true);
  slabs_->run(device_->prolongation.use()
                  .set("coefficients", coarse.coefficients)
                  .set("unknown", level.x.texture())
                  .set("coarse", coarse.x.texture()),
              level.x);
  smooth(false);
}

}  // namespace eddy::gpu
