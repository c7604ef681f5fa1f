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

  [[nodiscard]] Float4 atFaces(Int4 face) const {
    return ((face == 0) | (face == cells)) ? splat(wrappedFace) : (face == cells - 1 ? splat(lastFace) : splat(0.5F));
  }
  [[nodiscard]] Float4 atCells(Int4 cell) const {
    return cell == cells - 1 ? splat(std::max(lastCell, 0.5F)) : splat(0.5F);
  }
};

}  // namespace

PoissonOperator::PoissonOperator(int nx, int ny, bool periodicX, bool periodicY)
    : weightX(nx, ny, Site::xFace),
      weightY(nx, ny, Site::yFace),
      diagonal(nx, ny),
      periodicX_(periodicX),
      periodicY_(periodicY),
      inverseCentre_(nx, ny),
      stretches_(static_cast<std::size_t>(ny) * diagonal.stride() / kLanes) {}

// Summing the fine equations of each 2x2 block gives a coarse one. A coefficient is an area over a distance, so each
// sum is then scaled by the fine distance over the coarse. Past an odd size the fine grids read as zero.
void PoissonOperator::coarsen(ThreadPool& pool, const PoissonOperator& fine) {
  const Halving across(fine.nx(), fine.lastCell_.x);
  const Halving up(fine.ny(), fine.lastCell_.y);
  lastCell_ = {across.lastWidth, up.lastWidth};
  mass = 4 * fine.mass;
  plainWeight = fine.plainWeight;
  const int stride = fine.diagonal.stride();
  const auto children = [=](const Quad& q) {
    return Quad{2 * q.i, 2 * q.j, 2 * (q.j * stride + q.i), stride, q.inside};
  };
  const auto sumOfPairs = [](GridReader values, const Quad& at) {
    return evens(values[at], values[at.moved(kLanes, 0)]) + odds(values[at], values[at.moved(kLanes, 0)]);
  };
  const GeneralRows from = fine.rows();
  forEachQuad(pool, weightX, [=, out = weightX.writer()](const Quad& q) {
    const auto column = [&](const Quad& at) { return from.weightX[at] + from.weightX[at.up()]; };
    out.set(q, across.atFaces(kLaneIndex + q.i) * evens(column(children(q)), column(children(q).moved(kLanes, 0))));
  });
  // Past an odd size, the last coarse face is the last fine one.
  for (int j = 0; j < ny(); ++j)
    weightX(nx(), j) = across.wrappedFace * (fine.weightX(fine.nx(), 2 * j) + fine.weightX(fine.nx(), 2 * j + 1));
  forEachQuad(pool, weightY, [=, top = fine.ny(), out = weightY.writer()](const Quad& q) {
    out.set(q, up.atFaces(Int4{} + q.j) * sumOfPairs(from.weightY, children(q).moved(0, std::min(top - 2 * q.j, 0))));
  });
  forEachQuad(pool, diagonal, [=, whole = mass, out = diagonal.writer()](const Quad& q) {
    const Float4 sum = sumOfPairs(from.diagonal, children(q)) + sumOfPairs(from.diagonal, children(q).up());
    const Float4 massPart = clamp(sum, 0, whole);
    out.set(q, massPart + max(across.atCells(kLaneIndex + q.i), up.atCells(Int4{} + q.j)) * (sum - massPart));
  });
  prepare(pool);
}

void PoissonOperator::prepare(ThreadPool& pool) {
  const PoissonLayout a = layoutOf(*this);
  const auto classify = [=, inverse = inverseCentre_.writer()](const Quad& q) {
    const Float4 left = a.general.weightX[q];
    const Float4 right = a.general.weightX[q.right()];
    const Float4 down = a.general.weightY[q];
    const Float4 up = a.general.weightY[q.up()];
    const Float4 centre = (left + right) + (down + up) + a.general.diagonal[q];
    inverse.set(q, where(centre > 0.0F, 1.0F / centre));
    if (!any(centre > 0.0F)) return Stretch::Kind::idle;
    const Float4 usual = a.plain.weight;
    const Int4 isPlain =
        (left == usual) & (right == usual) & (down == usual) & (up == usual) & (a.general.diagonal[q] == a.plain.mass);
    return all(isPlain & q.inside) ? Stretch::Kind::plain : Stretch::Kind::general;
  };
  parallelFor(pool, a.rows, a.columns, [=, stretches = stretches_.data()](int j) {
    Stretch stretch;
    for (int quad = (a.columns - 1) / kLanes; quad >= 0; --quad) {
      const int i = kLanes * quad;
      const Stretch::Kind kind = classify({i, j, j * a.stride + i, a.stride, kLaneIndex + i < a.columns});
      if (kind != stretch.kind || stretch.end == 0) stretch = {kind, static_cast<std::uint16_t>(quad + 1)};
      stretches[j * a.stride / kLanes + quad] = stretch;
    }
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
  const GridReader rhs = b.reader();
  const GridReader x = from.reader();
  const GridWriter next = to.writer();
  const Float4 onEvenRows{evenWeight, oddWeight, evenWeight, oddWeight};
  const Float4 onOddRows{oddWeight, evenWeight, oddWeight, evenWeight};
  forEachQuad(pool, *this, [=](const Quad& q, const auto& a) {
    next.set(q, a.relaxed(x, rhs[q], q.j % 2 == 0 ? onEvenRows : onOddRows, q));
  });
  wrap(to);
}

void PoissonOperator::relaxFromZero(ThreadPool& pool, const Grid& b, Grid& to, float weight) const {
  forEachQuad(pool, *this, [=, rhs = b.reader(), next = to.writer()](const Quad& q, const auto& a) {
    next.set(q, weight * a.inverse(q) * rhs[q]);
  });
  wrap(to);
}

}  // namespace eddy
