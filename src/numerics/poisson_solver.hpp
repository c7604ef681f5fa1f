#pragma once

#include <cstdint>

#include "numerics/multigrid.hpp"
#include "numerics/poisson_operator.hpp"
#include "numerics/sealed_regions.hpp"

namespace eddy {

enum class SolverMethod : std::uint8_t { multigrid, conjugateGradient, gaussSeidel, jacobi };

// Undamped Jacobi never removes a chequerboard from a closed box: it only flips its sign.
constexpr float kJacobiWeight = 0.9F;

// One iteration of red-black Gauss-Seidel or of Jacobi on A x = b.
void relaxOnce(ThreadPool& pool, const PoissonOperator& a, SolverMethod method, const Grid& b, Grid& x, Grid& work);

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
};

// Solves A x = b from x = 0. To start from a guess, solve for the guess's error: floats then spend their digits on
// what is left to find.
class PoissonSolver {
 public:
  PoissonSolver(ThreadPool& pool, int nx, int ny, bool periodicX, bool periodicY);
  PoissonSolver(const PoissonSolver&) = delete;
  PoissonSolver& operator=(const PoissonSolver&) = delete;

  // change(operator) sets the coefficients.
  template <class Change>
  void setOperator(const Change& change) {
    change(a_);
    adoptOperator();
  }
  [[nodiscard]] const PoissonOperator& matrix() const { return a_; }

  // Fill this before each solve, which overwrites it.
  Grid& rightHandSide() { return b_; }
  Grid& solution() { return x_; }

  SolveReport solve(const SolverSettings& settings);
  // For an operator with a large `mass`: this many Jacobi sweeps, weighted for eigenvalues of D^-1 A within `spread` of
  // one.
  void solveByChebyshev(int sweeps, double spread);

  // The same solve, an iteration at a time.
  const SolveReport& start(SolverMethod method);
  const SolveReport& iterate();
  [[nodiscard]] bool needsMore(const SolverSettings& settings) const;
  [[nodiscard]] const SolveReport& report() const { return report_; }

  void removeSealedMeans(Grid& values) { sealed_.removeMeans(*pool_, values); }

 private:
  void adoptOperator();
  float iterateConjugateGradient();
  float iterateRelaxation();

  ThreadPool* pool_;
  PoissonOperator a_;
  Multigrid multigrid_;
  SealedRegions sealed_;
  SolverMethod method_ = SolverMethod::multigrid;
  SolveReport report_;
  Grid x_;
  // Conjugate gradients turn b into the residual as they go.
  Grid b_;
  Grid preconditioned_;
  Grid direction_;
  Grid relaxed_;
  double lastAlignment_ = 0;
};

}  // namespace eddy
