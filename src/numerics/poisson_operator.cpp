#include "numerics/poisson_operator.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace eddy {
namespace {

// Fine distances over coarse ones along one axis: a half, except where odd sizes have left the last cell narrow.
struct Halving {
  int cells;
  float lastWidth;
  float lastFace;
  float wrappedFace;
  float lastCell;

  Halving(int fineCells, float fineLastWidth)
      : cells((fineCells + 1) / 2),
        lastWidth((fineLastWidth + (fineCells % 2 == 0 ? 1.0F : 0.0F)) / 2),
        lastFace((fineCells % 2 == 0 ? 1 : (1 + fineLastWidth) / 2) / (1 + lastWidth)),
        wrappedFace((1 + fineLastWidth) / 2 / (1 + lastWidth)),
        lastCell(fineLastWidth / 2 / lastWidth) {}

  [[nodiscard]] float atFace(int face) const {
    if (face == 0 || face == cells) return wrappedFace;
    return face == cells - 1 ? lastFace : 0.5F;
  }
  [[nodiscard]] float atCell(int cell) const { return cell == cells - 1 ? std::max(lastCell, 0.5F) : 0.5F; }
};

}  // namespace

PoissonOperator::PoissonOperator(int nx, int ny, bool periodicX, bool periodicY)
    : weightX(nx, ny, Site::xFace),
      weightY(nx, ny, Site::yFace),
      diagonal(nx, ny),
      periodicX_(periodicX),
      periodicY_(periodicY),
      inverseCentre_(nx, ny),
      plainQuads_(static_cast<std::size_t>(ny) * diagonal.stride() / kLanes) {}

// Summing the fine equations of each 2x2 block gives a coarse one. A coefficient is an area over a distance, so each
// sum is then scaled by the fine distance over the coarse. Past an odd size the fine grids read as zero.
void PoissonOperator::coarsen(ThreadPool& pool, const PoissonOperator& fine) {
  const Halving across(fine.nx(), fine.lastCell_.x);
  const Halving up(fine.ny(), fine.lastCell_.y);
  lastCell_ = {across.lastWidth, up.lastWidth};
  mass = 4 * fine.mass;
  parallelFor(pool, ny() + 1, 4 * nx(), [&](int j) {
    const int below = std::min(2 * j, fine.ny());
    for (int i = 0; i < nx(); ++i) {
      weightY(i, j) = up.atFace(j) * (fine.weightY(2 * i, below) + fine.weightY(2 * i + 1, below));
    }
    if (j == ny()) return;
    for (int i = 0; i <= nx(); ++i) {
      const int left = std::min(2 * i, fine.nx());
      weightX(i, j) = across.atFace(i) * (fine.weightX(left, 2 * j) + fine.weightX(left, 2 * j + 1));
    }
    const auto pair = [&](int i, int row) { return fine.diagonal(2 * i, row) + fine.diagonal(2 * i + 1, row); };
    for (int i = 0; i < nx(); ++i) {
      const float sum = pair(i, 2 * j) + pair(i, 2 * j + 1);
      const float massPart = std::clamp(sum, 0.0F, mass);
      diagonal(i, j) = massPart + std::max(across.atCell(i), up.atCell(j)) * (sum - massPart);
    }
  });
  prepare(pool);
}

void PoissonOperator::prepare(ThreadPool& pool) {
  const Rows a = rows();
  const GridWriter inverse = inverseCentre_.writer();
  std::uint8_t* plain = plainQuads_.data();
  forEachQuad(pool, diagonal, [=](const Quad& q) {
    const Float4 left = a.weightX[q];
    const Float4 right = a.weightX[q.right()];
    const Float4 down = a.weightY[q];
    const Float4 up = a.weightY[q.up()];
    const Float4 centre = (left + right) + (down + up) + a.diagonal[q];
    inverse.set(q, where(centre > 0.0F, 1.0F / centre));
    const Int4 isPlain =
        (left == 1.0F) & (right == 1.0F) & (down == 1.0F) & (up == 1.0F) & (a.diagonal[q] == a.plainDiagonal);
    plain[q.index / kLanes] = all(isPlain & q.inside) ? 1 : 0;
  });
}

void PoissonOperator::wrap(Grid& x) const {
  for (int j = 0; periodicX_ && j < ny(); ++j) {
    x(-1, j) = x(nx() - 1, j);
    x(nx(), j) = x(0, j);
  }
  if (periodicY_) {
    std::copy_n(x.row(ny() - 1), nx(), x.row(-1));
    std::copy_n(x.row(0), nx(), x.row(ny()));
  }
}

void PoissonOperator::relax(ThreadPool& pool, const Grid& b, const Grid& from, Grid& to, float evenWeight,
                            float oddWeight) const {
  const Rows a = rows();
  const GridReader rhs = b.reader();
  const GridReader x = from.reader();
  const GridWriter next = to.writer();
  const Float4 onEvenRows{evenWeight, oddWeight, evenWeight, oddWeight};
  const Float4 onOddRows{oddWeight, evenWeight, oddWeight, evenWeight};
  forEachQuad(pool, b, [=](const Quad& q) {
    const Float4 weight = q.j % 2 == 0 ? onEvenRows : onOddRows;
    next.set(q, x[q] + weight * a.inverse(q) * (rhs[q] - a.apply(x, q)));
  });
  wrap(to);
}

void PoissonOperator::relaxFromZero(ThreadPool& pool, const Grid& b, Grid& to, float weight) const {
  forEachQuad(pool, b, [=, a = rows(), rhs = b.reader(), next = to.writer()](const Quad& q) {
    next.set(q, weight * a.inverse(q) * rhs[q]);
  });
  wrap(to);
}

}  // namespace eddy
