#pragma once

#include <cstdint>

#include "numerics/multigrid.hpp"
#include "numerics/poisson_operator.hpp"
#include "numerics/sealed_regions.hpp"

namespace eddy {

template <int D>
class BodyCoupling;

enum class SolverMethod : std::uint8_t { multigrid, conjugateGradient, gaussSeidel, jacobi };

// Undamped Jacobi never removes a chequerboard from a closed box: it only flips its sign.
constexpr float kJacobiWeight = 0.9F;

// One iteration of red-black Gauss-Seidel or of Jacobi on A x = b.
template <int D>
void relaxOnce(ThreadPool& pool, const PoissonOperator<D>& a, SolverMethod method, const Grid<D>& b, Grid<D>& x,
               Grid<D>& work);

struct SolverSettings {
  SolverMethod method = SolverMethod::multigrid;
  // A solve ends when no cell's |b - A x| is above the tolerance, or after this many iterations.
  float tolerance = 1e-4F;
  int iterations = 200;
  int fewestIterations = 0;
};

struct SolveReport {
  int iterations = 0;
  // The largest |b - A x|.
  float residual = 0;
  // Whether b failed to sum to zero in a sealed region, where A x = b then has no solution.
  bool isUnbalanced = false;
};

// Solves A x = b from x = 0. To start from a guess, solve for the guess's error: floats then spend their digits on
// what is left to find.
template <int D>
class PoissonSolver {
 public:
  PoissonSolver(ThreadPool& pool, const Domain& domain);
  PoissonSolver(const PoissonSolver&) = delete;
  PoissonSolver& operator=(const PoissonSolver&) = delete;

  // fill(operator) sets the coefficients.
  template <class Fill>
  void assemble(const Fill& fill) {
    fill(a_);
    adoptOperator();
  }
  [[nodiscard]] const PoissonOperator<D>& matrix() const { return a_; }

  // Fill this before each solve, which overwrites it.
  Grid<D>& rightHandSide() { return b_; }
  Grid<D>& solution() { return x_; }

  SolveReport solve(const SolverSettings& settings);
  // For an operator with a large `mass`: Jacobi sweeps with Chebyshev's weights. The spectral radius is Jacobi's.
  void solveByChebyshev(int sweeps, double spectralRadius);

  // Leaves about A^-1 b in the solution, by a map that is linear and symmetric, and so fit to precondition with.
  void approximate(const Grid<D>& b);

  // `solve`, an iteration at a time. Conjugate gradients can add the term of bodies that yield to x. The V-cycle
  // leaves that out.
  const SolveReport& start(const SolverSettings& settings, BodyCoupling<D>* bodies = nullptr);
  const SolveReport& iterate();
  [[nodiscard]] bool needsMore(const SolverSettings& settings) const;
  [[nodiscard]] const SolveReport& report() const { return report_; }

  void removeSealedMeans(Grid<D>& values);

 private:
  [[nodiscard]] bool relaxes() const { return method_ == SolverMethod::gaussSeidel || method_ == SolverMethod::jacobi; }
  void adoptOperator();
  void coarsen();
  float iterateConjugateGradient();
  float iterateRelaxation();

  ThreadPool* pool_;
  PoissonOperator<D> a_;
  Multigrid<D> multigrid_;
  SealedRegions<D> sealed_;
  bool isCoarsened_ = false;
  SolverMethod method_ = SolverMethod::multigrid;
  Smoothing smoothing_;
  BodyCoupling<D>* bodies_ = nullptr;
  SolveReport report_;
  float firstResidual_ = 0;
  Grid<D> x_;
  // Conjugate gradients turn b into the residual as they go.
  Grid<D> b_;
  Grid<D> preconditioned_;
  Grid<D> direction_;
  Grid<D> relaxed_;
  // r . z of the last iteration.
  double lastRho_ = 0;
};

}  // namespace eddy
