#pragma once

#include <vector>

#include "numerics/diffusion_links.hpp"
#include "numerics/halo.hpp"
#include "numerics/poisson_solver.hpp"

namespace eddy {

// Solves  q_new - rate dt laplacian q_new = q  for one field of a staggered grid, which is stable at any rate.
// Divided by the strength, rate dt / dx^2, this is the Poisson operator with a `mass` of 1 / strength.
template <int D>
class ImplicitDiffusion {
 public:
  // The edges' values may change; their kinds may not.
  ImplicitDiffusion(ThreadPool& pool, const Domain& domain, Site site, const EdgeRules& edges);

  void forgetSolids() { assembledFor_.reset(); }
  // `spread` is the rate times dt. The nearer the guess, which may be the field itself and whose halo must be filled,
  // the less error is left. The field's halo is stale afterwards.
  void apply(Grid<D>& field, const Grid<D>& guess, const DiffusionLinks<D>& links, double spread);

  // The parts of that, for a solver that couples several fields. A sample's mass is divided by `lightness`, if given.
  void assemble(const DiffusionLinks<D>& links, double spread, const Grid<D>* lightness = nullptr);
  // Beyond this spread, floats would lose the field's mean. It is uniform long before.
  [[nodiscard]] double largestSpread(const DiffusionLinks<D>& links) const;
  // What the guess leaves unbalanced, on the samples that have an equation.
  void findResidual(const Grid<D>& field, const Grid<D>& guess, Grid<D>& residual) const;
  // Makes up the residual that is in the solver's right-hand side.
  void solve(Grid<D>& field, const Grid<D>& guess);
  PoissonSolver<D>& solver() { return solver_; }
  [[nodiscard]] const EdgeRules& edges() const { return edges_; }

 private:
  void relaxOpenFaces(Grid<D>& field) const;
  void assembleSample(PoissonOperator<D>& a, const DiffusionLinks<D>& links, const Grid<D>* lightness, Index<D> at);
  [[nodiscard]] bool isHeld(Side side, int line) const;
  [[nodiscard]] bool isOnEdge(Index<D> at, Side side) const;
  // What the values on a side give the outermost unknowns.
  void addEdgeValues(Side side, Grid<D>& residual) const;

  ThreadPool* pool_;
  Domain domain_;
  Site site_;
  EdgeRules edges_;
  PoissonSolver<D> solver_;
  // The part of each sample's diagonal that is its mass, and the sum of its links' sources.
  Grid<D> mass_;
  Grid<D> source_;
  PerSide<std::vector<float>> edgeWeights_;
  // Of the Jacobi iteration, or a bound on it.
  double spectralRadius_ = 0;
  // The spread. The equation is assembled again only when it has changed.
  std::optional<double> assembledFor_;
};

}  // namespace eddy
