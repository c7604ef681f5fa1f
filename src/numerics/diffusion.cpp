#include "numerics/diffusion.hpp"

#include "numerics/fields.hpp"

namespace eddy {

void describeDiffusion(PoissonOperator<2>& a, const Obstacles& obstacles, float strength, Diffused quantity,
                       bool solidsGrip) {
  const Domain& domain = obstacles.domain;
  // Of the face on one side of a cell: its weight, and its tie to the zero on a wall half a cell away.
  const auto face = [&](int i, int j, Side side) -> std::pair<float, float> {
    const int ni = i + stepTowards<2>(side)[0];
    const int nj = j + stepTowards<2>(side)[1];
    const bool isEdge =
        (ni < 0 || nj < 0 || ni == domain.nx || nj == domain.ny) && domain.sides[side] != SideKind::periodic;
    if (obstacles.isSolid(i, j) || (isEdge && !domain.isWall(side))) return {0, 0};
    if (!isEdge && !obstacles.isSolid(ni, nj)) return {strength, 0};
    const bool isAcross = (quantity == Diffused::u) == isVertical(side);
    const bool grips = isEdge ? domain.sides[side] == SideKind::noSlip : solidsGrip;
    return {0, quantity != Diffused::dye && (isAcross || grips) ? 2 * strength : 0};
  };
  for (int j = 0; j < domain.ny; ++j) {
    for (int i = 0; i < domain.nx; ++i) {
      a.weight[kX](i, j) = face(i, j, kLeft).first;
      a.weight[kX](i + 1, j) = face(i, j, kRight).first;
      a.weight[kY](i, j) = face(i, j, kBottom).first;
      a.weight[kY](i, j + 1) = face(i, j, kTop).first;
      a.diagonal(i, j) = 1;
      for (const Side side : kSides<2>) a.diagonal(i, j) += face(i, j, side).second;
    }
  }
}

Diffusion::Diffusion(ThreadPool& pool, const Domain& domain, Diffused quantity)
    : pool_(&pool), quantity_(quantity), a_(domain), before_(domain), relaxed_(domain) {}

void Diffusion::describe(const Obstacles& obstacles, float strength, bool solidsGrip) {
  describeDiffusion(a_, obstacles, strength, quantity_, solidsGrip);
  a_.mass = 1;
  a_.plainWeight = strength;
  a_.prepare(*pool_);
}

void Diffusion::apply(Grid<2>& field, SolverMethod method, int iterations) {
  copy(*pool_, field, before_);
  for (int iteration = 0; iteration < iterations; ++iteration) relaxOnce(*pool_, a_, method, before_, field, relaxed_);
  if (quantity_ != Diffused::dye) return;
  // An unfinished solve gains or loses dye. Scaling puts that right, and leaves clear fluid clear.
  const double ratio = sumOf(*pool_, before_) / sumOf(*pool_, field);
  scale(*pool_, field, ratio > 0 && ratio < 1e30 ? static_cast<float>(ratio) : 1);
}

}  // namespace eddy
