#include "numerics/poisson_solver.hpp"

#include <cmath>
#include <utility>

#include <numbers>
#include "core/parallel.hpp"
#include "numerics/fields.hpp"

namespace eddy {

void relaxOnce(ThreadPool& pool, const PoissonOperator& a, SolverMethod method, const Grid& b, Grid& x, Grid& work) {
  if (method == SolverMethod::gaussSeidel) {
    a.relax(pool, b, x, work, 1, 0);
    a.relax(pool, b, work, x, 0, 1);
  } else {
    a.relax(pool, b, x, work, kJacobiWeight, kJacobiWeight);
    std::swap(x, work);
  }
}

PoissonSolver::PoissonSolver(ThreadPool& pool, int nx, int ny, bool periodicX, bool periodicY)
    : pool_(&pool),
      a_(nx, ny, periodicX, periodicY),
      multigrid_(pool, a_),
      sealed_(a_),
      x_(nx, ny),
      b_(nx, ny),
      preconditioned_(nx, ny),
      direction_(nx, ny),
      relaxed_(nx, ny) {}

void PoissonSolver::adoptOperator() {
  a_.prepare(*pool_);
  multigrid_.update();
  sealed_.update();
  // Loops skip the cells that have no equation, and nothing of an earlier solve may be left there.
  for (Grid* grid : {&x_, &preconditioned_, &direction_, &relaxed_}) clear(*pool_, *grid);
}

SolveReport PoissonSolver::solve(const SolverSettings& settings) {
  start(settings.method);
  while (needsMore(settings)) iterate();
  return report_;
}

bool PoissonSolver::needsMore(const SolverSettings& settings) const {
  return report_.residual > (report_.iterations < settings.fewestIterations ? 0 : settings.tolerance) &&
         std::isfinite(report_.residual) && report_.iterations < settings.iterations;
}

void PoissonSolver::solveByChebyshev(int sweeps, double spread) {
  // Roots are taken from alternate ends, which keeps rounding errors small.
  const auto weight = [=](int sweep) {
    const int root = sweep % 2 == 0 ? sweep / 2 : sweeps - 1 - sweep / 2;
    return static_cast<float>(1 / (1 + spread * std::cos(std::numbers::pi * (root + 0.5) / sweeps)));
  };
  a_.relaxFromZero(*pool_, b_, x_, weight(0));
  for (int sweep = 1; sweep < sweeps; ++sweep) {
    a_.relax(*pool_, b_, x_, relaxed_, weight(sweep), weight(sweep));
    std::swap(x_, relaxed_);
  }
}

const SolveReport& PoissonSolver::start(SolverMethod method) {
  method_ = method;
  sealed_.removeMeans(*pool_, b_);
  const float residual = maxAbsOverQuads(*pool_, a_, [x = x_.writer(), b = b_.reader()](const Quad& q, const auto&) {
    x.set(q, Float4{});
    return b[q];
  });
  a_.wrap(x_);
  report_ = {0, residual};
  return report_;
}

const SolveReport& PoissonSolver::iterate() {
  const bool relaxes = method_ == SolverMethod::gaussSeidel || method_ == SolverMethod::jacobi;
  report_.residual = relaxes ? iterateRelaxation() : iterateConjugateGradient();
  ++report_.iterations;
  return report_;
}

// Hestenes and Stiefel 1952. With z = M r:  d = z + (r.z / previous r.z) d,  x += alpha d,  r -= alpha A d,  where
// alpha = r.z / d.Ad. M is one multigrid cycle, or nothing.
float PoissonSolver::iterateConjugateGradient() {
  const bool isFirst = report_.iterations == 0;
  if (!isFirst) sealed_.removeMeans(*pool_, b_);
  const bool preconditions = method_ == SolverMethod::multigrid;
  if (preconditions) multigrid_.cycle(b_, preconditioned_, relaxed_);

  const GridReader z = (preconditions ? preconditioned_ : b_).reader();
  const GridWriter r = b_.writer();
  const GridWriter d = direction_.writer();
  const GridWriter x = x_.writer();

  const double alignment = sumOverQuads(*pool_, a_, [=](const Quad& q, const auto&) { return r[q] * z[q]; });
  const auto beta = static_cast<float>(isFirst || lastAlignment_ == 0 ? 0 : alignment / lastAlignment_);
  lastAlignment_ = alignment;
  forEachQuad(*pool_, a_, [=](const Quad& q, const auto&) { d.set(q, isFirst ? z[q] : z[q] + beta * d[q]); });
  a_.wrap(direction_);

  const double curvature = sumOverQuads(*pool_, a_, [=](const Quad& q, const auto& a) { return d[q] * a.apply(d, q); });
  const auto alpha = static_cast<float>(curvature == 0 ? 0 : alignment / curvature);
  const float residual = maxAbsOverQuads(*pool_, a_, [=](const Quad& q, const auto& a) {
    const Float4 remaining = r[q] - alpha * a.apply(d, q);
    x.add(q, alpha * d[q]);
    r.set(q, remaining);
    return remaining;
  });
  a_.wrap(x_);
  return residual;
}

float PoissonSolver::iterateRelaxation() {
  relaxOnce(*pool_, a_, method_, b_, x_, relaxed_);
  return maxAbsOverQuads(
      *pool_, a_, [b = b_.reader(), x = x_.reader()](const Quad& q, const auto& a) { return b[q] - a.apply(x, q); });
}

}  // namespace eddy
