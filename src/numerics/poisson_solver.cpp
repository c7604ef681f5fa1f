#include "numerics/poisson_solver.hpp"

#include <cmath>
#include <utility>

#include <algorithm>
#include <numbers>
#include "core/parallel.hpp"
#include "numerics/body_coupling.hpp"
#include "numerics/fields.hpp"

namespace eddy {

template <int D>
void relaxOnce(ThreadPool& pool, const PoissonOperator<D>& a, SolverMethod method, const Grid<D>& b, Grid<D>& x,
               Grid<D>& work) {
  if (method == SolverMethod::gaussSeidel) {
    a.relax(pool, b, x, work, 1, 0);
    a.relax(pool, b, work, x, 0, 1);
  } else {
    a.relax(pool, b, x, work, kJacobiWeight, kJacobiWeight);
    x.swap(work);
  }
}

template <int D>
PoissonSolver<D>::PoissonSolver(ThreadPool& pool, const Domain& domain)
    : pool_(&pool),
      a_(domain),
      multigrid_(pool, a_),
      sealed_(a_),
      x_(domain),
      b_(domain),
      preconditioned_(domain),
      direction_(domain),
      relaxed_(domain) {}

template <int D>
void PoissonSolver<D>::adoptOperator() {
  a_.prepare(*pool_);
  isCoarsened_ = false;
  // Loops skip the cells that have no equation, and nothing of an earlier solve may be left there.
  for (Grid<D>* grid : {&x_, &preconditioned_, &direction_, &relaxed_}) clear(*pool_, *grid);
}

// A few sweeps need neither of these.
template <int D>
void PoissonSolver<D>::coarsen() {
  if (std::exchange(isCoarsened_, true)) return;
  multigrid_.update();
  sealed_.update();
}

template <int D>
void PoissonSolver<D>::removeSealedMeans(Grid<D>& values) {
  coarsen();
  sealed_.removeMeans(*pool_, values);
}

template <int D>
SolveReport PoissonSolver<D>::solve(const SolverSettings& settings) {
  start(settings);
  while (needsMore(settings)) iterate();
  return report_;
}

template <int D>
bool PoissonSolver<D>::needsMore(const SolverSettings& settings) const {
  // Past the digits of a float, conjugate gradients would follow rounding errors, and in the end blow up.
  const float lowest = relaxes() ? 0 : 1e-7F * firstResidual_;
  return report_.residual > std::max(lowest, report_.iterations < settings.fewestIterations ? 0 : settings.tolerance) &&
         std::isfinite(report_.residual) && report_.iterations < settings.iterations;
}

template <int D>
void PoissonSolver<D>::solveByChebyshev(int sweeps, double spectralRadius) {
  // Roots are taken from alternate ends, which keeps rounding errors small.
  const auto weight = [=](int sweep) {
    const int root = sweep % 2 == 0 ? sweep / 2 : sweeps - 1 - sweep / 2;
    return static_cast<float>(1 / (1 + spectralRadius * std::cos(std::numbers::pi * (root + 0.5) / sweeps)));
  };
  a_.relaxFromZero(*pool_, b_, x_, weight(0));
  for (int sweep = 1; sweep < sweeps; ++sweep) {
    a_.relax(*pool_, b_, x_, relaxed_, weight(sweep), weight(sweep));
    std::swap(x_, relaxed_);
  }
}

// Where the mass outweighs the neighbours, the diagonal alone is close enough.
template <int D>
void PoissonSolver<D>::approximate(const Grid<D>& b) {
  if (a_.mass > 4 * D) return a_.relaxFromZero(*pool_, b, x_, 1);
  coarsen();
  multigrid_.cycle(kLightSmoothing<D>, b, x_, relaxed_);
}

template <int D>
const SolveReport& PoissonSolver<D>::start(const SolverSettings& settings, BodyCoupling<D>* bodies) {
  method_ = settings.method;
  bodies_ = bodies;
  coarsen();
  const bool isUnbalanced = sealed_.removeMeans(*pool_, b_);
  const float residual = maxAbsOverQuads(*pool_, a_, [x = x_.writer(), b = b_.reader()](const Quad& q, const auto&) {
    x.set(q, Float4{});
    return b[q];
  });
  a_.wrap(x_);
  firstResidual_ = residual;
  smoothing_ =
      residual > settings.tolerance && settings.iterations > 1 ? Smoothing(kThoroughSmoothing) : kLightSmoothing<D>;
  report_ = {0, residual, isUnbalanced};
  return report_;
}

template <int D>
const SolveReport& PoissonSolver<D>::iterate() {
  report_.residual = relaxes() ? iterateRelaxation() : iterateConjugateGradient();
  ++report_.iterations;
  return report_;
}

// Hestenes and Stiefel 1952. With z = M r and rho = r.z:  d = z + (rho / last rho) d,  x += alpha d,
// r -= alpha A d,  where alpha = rho / d.Ad. M is one multigrid cycle, or nothing.
template <int D>
float PoissonSolver<D>::iterateConjugateGradient() {
  const bool isFirst = report_.iterations == 0;
  // Rounding gives a sealed region's residual a mean, which no x can remove. It counts once the rest has shrunk.
  if (!isFirst && (bodies_ != nullptr || report_.residual < 1e-3F * firstResidual_)) sealed_.removeMeans(*pool_, b_);
  const bool preconditions = method_ == SolverMethod::multigrid;
  if (preconditions) multigrid_.cycle(smoothing_, b_, preconditioned_, relaxed_);
  // A body would feel the arbitrary constant in a pocket that it helps to seal.
  if (preconditions && bodies_ != nullptr) sealed_.removeMeans(*pool_, preconditioned_);

  const GridReader z = (preconditions ? preconditioned_ : b_).reader();
  const GridWriter r = b_.writer();
  const GridWriter d = direction_.writer();
  const GridWriter x = x_.writer();

  const double rho = sumOverQuads(*pool_, a_, [=](const Quad& q, const auto&) { return r[q] * z[q]; });
  const auto beta = static_cast<float>(isFirst || lastRho_ == 0 ? 0 : rho / lastRho_);
  lastRho_ = rho;
  forEachQuad(*pool_, a_, [=](const Quad& q, const auto&) { d.set(q, isFirst ? z[q] : z[q] + beta * d[q]); });
  a_.wrap(direction_);

  const GridWriter product = relaxed_.writer();
  double curvature = sumOverQuads(*pool_, a_, [=](const Quad& q, const auto& a) {
    const Float4 applied = a.apply(d, q);
    product.set(q, applied);
    return d[q] * applied;
  });
  const double cellVolume = std::pow(a_.domain().dx, D);
  if (bodies_ != nullptr) curvature += cellVolume * bodies_->respond({}, direction_.reader(), a_.rows().inverseCentre);
  const auto alpha = static_cast<float>(curvature == 0 ? 0 : rho / curvature);
  if (bodies_ != nullptr) bodies_->spread(BodyCoupling<D>::kCells, -alpha * cellVolume, r, a_.rows().inverseCentre);
  const float residual = maxAbsOverQuads(*pool_, a_, [=](const Quad& q, const auto&) {
    const Float4 remaining = r[q] - alpha * product[q];
    x.add(q, alpha * d[q]);
    r.set(q, remaining);
    return remaining;
  });
  a_.wrap(x_);
  return residual;
}

template <int D>
float PoissonSolver<D>::iterateRelaxation() {
  relaxOnce(*pool_, a_, method_, b_, x_, relaxed_);
  return maxAbsOverQuads(
      *pool_, a_, [b = b_.reader(), x = x_.reader()](const Quad& q, const auto& a) { return b[q] - a.apply(x, q); });
}

template void relaxOnce(ThreadPool&, const PoissonOperator<2>&, SolverMethod, const Grid<2>&, Grid<2>&, Grid<2>&);
template class PoissonSolver<2>;
template class PoissonSolver<3>;

}  // namespace eddy
