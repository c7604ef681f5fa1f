#include "numerics/diffusion.hpp"

#include "numerics/fields.hpp"

namespace eddy {

void assembleDiffusion(PoissonOperator<2>& a, const Obstacles<2>& obstacles, float strength, Diffused quantity,
                       bool solidsGrip) {
  const Domain& domain = obstacles.domain;
  // Of the face on one side of a cell: its weight, and what it adds to the diagonal for a zero on a wall half a cell
  // away.
  const auto face = [&](int i, int j, Side side) -> std::pair<float, float> {
    const int ni = i + stepTowards<2>(side)[0];
    const int nj = j + stepTowards<2>(side)[1];
    const bool isEdge = (ni < 0 || nj < 0 || ni == domain.nx || nj == domain.ny) && !domain.isPeriodic(axisOf(side));
    if (obstacles.isSolid({i, j}) || (isEdge && !isWall(domain.kindAt<2>(side, {i, j})))) return {0, 0};
    if (!isEdge && !obstacles.isSolid({ni, nj})) return {strength, 0};
    const bool isAcross = (quantity == Diffused::u) == isVertical(side);
    const bool grips = isEdge ? domain.kindAt<2>(side, {i, j}) == SideKind::noSlip : solidsGrip;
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

Diffusion::Diffusion(Workspace<2>& work, Diffused quantity) : work_(&work), quantity_(quantity), a_(work.domain) {}

void Diffusion::assemble(const Obstacles<2>& obstacles, float strength, bool solidsGrip) {
  assembleDiffusion(a_, obstacles, strength, quantity_, solidsGrip);
  a_.mass = 1;
  a_.plainWeight = strength;
  a_.prepare(work_->pool);
}

void Diffusion::apply(Grid<2>& field, SolverMethod method, int iterations) {
  Lease before = work_->lease();
  Lease relaxed = work_->lease();
  copy(work_->pool, field, before);
  // A weight of zero hides the ghosts beyond a wall only if they are finite.
  clear(work_->pool, relaxed);
  for (int iteration = 0; iteration < iterations; ++iteration)
    relaxOnce(work_->pool, a_, method, before, field, relaxed);
  if (quantity_ != Diffused::dye) return;
  // An unfinished solve gains or loses dye. Scaling puts that right, and leaves clear fluid clear.
  const double ratio = sumOf(work_->pool, before) / sumOf(work_->pool, field);
  scale(work_->pool, field, ratio > 0 && ratio < 1e30 ? static_cast<float>(ratio) : 1);
}

}  // namespace eddy
