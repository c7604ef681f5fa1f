#include "numerics/multigrid.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

void smoothFromZero(ThreadPool& pool, const PoissonOperator& a, const Grid& b, Grid& x, Grid& work) {
  a.relaxFromZero(pool, b, work, kGentleWeight);
  a.relax(pool, b, work, x, kBoldWeight, kBoldWeight);
}

void smooth(ThreadPool& pool, const PoissonOperator& a, const Grid& b, Grid& x, Grid& work) {
  a.relax(pool, b, x, work, kBoldWeight, kBoldWeight);
  a.relax(pool, b, work, x, kGentleWeight, kGentleWeight);
}

// Each coarse cell gets the sum of b - A x over its four children.
void restrictResidual(ThreadPool& pool, const PoissonOperator& a, const Grid& b, const Grid& x, Grid& coarse) {
  parallelFor(pool, coarse.ny(), 2 * b.nx(),
              [&coarse, fine = layoutOf(a), rhs = b.reader(), values = x.reader()](int j) {
                float* sums = coarse.row(j);
                std::fill_n(sums, coarse.nx(), 0.0F);
                for (int line = 2 * j; line < std::min(2 * j + 2, fine.rows); ++line) {
                  fine.visit(line, [&](const Quad& q, const auto& rows) {
                    const Float4 residual = where(q.inside, rhs[q] - rows.apply(values, q));
                    float* pair = sums + static_cast<unsigned>(q.i) / 2;
                    const Float4 total = loadPairs(pair, pair) + (evens(residual, residual) + odds(residual, residual));
                    std::memcpy(pair, &total, 2 * sizeof(float));
                  });
                }
              });
}

// Each fine cell takes its parent's correction.
void prolongAndAdd(ThreadPool& pool, const PoissonOperator& a, const Grid& coarse, Grid& x) {
  const int coarseStride = coarse.stride();
  const float* coarseOrigin = coarse.row(0);
  forEachQuad(pool, a, [=, values = x.writer()](const Quad& q, const auto&) {
    const Float4 parents = load(coarseOrigin + q.j / 2 * coarseStride + static_cast<unsigned>(q.i) / 2);
    values.add(q, __builtin_shufflevector(parents, parents, 0, 0, 1, 1));
  });
}

}  // namespace

Multigrid::Multigrid(ThreadPool& pool, const PoissonOperator& finest) : pool_(&pool), finest_(&finest) {
  for (int nx = finest.nx(), ny = finest.ny(); std::min(nx, ny) > 2;) {
    nx = (nx + 1) / 2;
    ny = (ny + 1) / 2;
    coarser_.push_back({{nx, ny, finest.periodicX(), finest.periodicY()}, {nx, ny}, {nx, ny}, {nx, ny}});
  }
}

void Multigrid::update() {
  const PoissonOperator* finer = finest_;
  for (Level& level : coarser_) {
    level.a.coarsen(*pool_, *finer);
    clear(*pool_, level.x);
    clear(*pool_, level.work);
    finer = &level.a;
  }
}

void Multigrid::cycle(const Grid& b, Grid& x, Grid& work) { descend(0, *finest_, b, x, work); }

void Multigrid::descend(std::size_t depth, const PoissonOperator& a, const Grid& b, Grid& x, Grid& work) {
  smoothFromZero(*pool_, a, b, x, work);
  if (depth == coarser_.size()) {
    // At most two cells across: smoothing alone solves it, in a time that grows with its length.
    for (int sweep = 0; sweep < 2 * std::max(a.nx(), a.ny()); ++sweep) smooth(*pool_, a, b, x, work);
    return;
  }
  Level& coarse = coarser_[depth];
  restrictResidual(*pool_, a, b, x, coarse.b);
  descend(depth + 1, coarse.a, coarse.b, coarse.x, coarse.work);
  prolongAndAdd(*pool_, a, coarse.x, x);
  a.wrap(x);
  smooth(*pool_, a, b, x, work);
}

}  // namespace eddy
