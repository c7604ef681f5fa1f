// The parallel loops. Blocks depend on the problem's size alone and partial results are combined in block order, so
// every result is the same at any thread count.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "core/geometry.hpp"
#include "core/grid.hpp"
#include "core/pause.hpp"
#include "core/thread_pool.hpp"

namespace eddy {

// Splits `count` items, of `weight` samples' work each, into blocks that are worth a thread's while.
class Blocks {
 public:
  Blocks(int count, int weight)
      : items_(count),
        blocks_(static_cast<int>(
            std::clamp<std::int64_t>(std::int64_t{count} * weight / kSamplesPerBlock, 1, ThreadPool::kMaxBlocks))) {}

  [[nodiscard]] int count() const { return blocks_; }
  [[nodiscard]] int begin(int block) const { return static_cast<int>(std::int64_t{items_} * block / blocks_); }
  [[nodiscard]] int end(int block) const { return begin(block + 1); }

 private:
  static constexpr int kSamplesPerBlock = 8192;
  int items_;
  int blocks_;
};

// Calls body(item) for each item below `count`.
template <class Body>
void parallelFor(ThreadPool& pool, int count, int weight, const Body& body) {
  const Blocks blocks(count, weight);
  pool.run(blocks.count(), [&](int block) __attribute__((flatten)) {
    // A local copy cannot be aliased by the stores that the body makes.
    const Body local = body;
    for (int item = blocks.begin(block), end = blocks.end(block); item < end; ++item) local(item);
  });
}

// Folds body(item) over the items with combine(total, value), starting from zero.
template <class Body, class Combine>
double parallelReduce(ThreadPool& pool, int count, int weight, const Body& body, Combine combine) {
  const Blocks blocks(count, weight);
  std::array<double, ThreadPool::kMaxBlocks> partials{};
  pool.run(blocks.count(), [&](int block) __attribute__((flatten)) {
    const Body local = body;
    double total = 0;
    for (int item = blocks.begin(block), end = blocks.end(block); item < end; ++item) {
      total = combine(total, local(item));
    }
    partials[block] = total;
  });
  return std::accumulate(partials.begin(), partials.begin() + blocks.count(), 0.0, combine);
}

// Neighbouring quads of a row. Long work is done a part at a time over all of them, since the processor overlaps the
// turns of a short loop, but not of a long one.
struct Strip {
  Quad first;
  int quads;
  int columns;

  // Calls kernel(quad, its number).
  template <class Kernel>
  [[gnu::always_inline]] void visit(const Kernel& kernel) const {
    for (int n = 0; n < quads; ++n) {
      Quad q = first.moved(kLanes * n, 0);
      q.inside = kLaneIndex + q.i < columns;
      [[clang::always_inline]] kernel(q, n);
    }
  }
};

// The rows of a grid, numbered through its layers in turn.
template <int D>
struct RowLayout {
  int columns;
  int rowsInLayer;
  int rows;
  int stride;
  int layer;

  explicit RowLayout(const Grid<D>& grid)
      : columns(grid.samples().x),
        rowsInLayer(grid.samples().y),
        rows(rowsInLayer * (D == 3 ? grid.samples()[kZ] : 1)),
        stride(grid.stride(kY)),
        layer(grid.stride(kZ)) {}

  [[nodiscard]] Quad firstIn(int row) const {
    const int k = D == 3 ? row / rowsInLayer : 0;
    const int j = row - k * rowsInLayer;
    return {0, j, k, j * stride + k * layer, stride, layer, kAllLanes};
  }
  // The quad at column i of the row that starts with `first`, which may hang over the end.
  [[nodiscard]] Quad quadAt(const Quad& first, int i) const {
    Quad quad = first.moved(i, 0);
    quad.inside = kLaneIndex + i < columns;
    return quad;
  }

  // Visits the quads from column `begin`, a multiple of four, until `end` is covered.
  template <class Kernel>
  [[gnu::always_inline]] void visit(int row, int begin, int end, const Kernel& kernel) const {
    const Quad first = firstIn(row);
    int i = begin;
    for (const int whole = std::min(end, columns - kLanes + 1); i < whole; i += kLanes) {
      [[clang::always_inline]] kernel(first.moved(i, 0));
    }
    if (i < end) [[clang::always_inline]]
      kernel(quadAt(first, i));
  }
  template <class Kernel>
  [[gnu::always_inline]] void visit(int row, const Kernel& kernel) const {
    visit(row, 0, columns, kernel);
  }
  // The same columns, as strips of at most so many quads.
  template <class Body>
  [[gnu::always_inline]] void visitStrips(int row, int begin, int end, int mostQuads, const Body& body) const {
    for (int i = begin; i < end; i += kLanes * mostQuads) {
      const int quads = std::min((end - i + kLanes - 1) / kLanes, mostQuads);
      [[clang::always_inline]] body(Strip{firstIn(row).moved(i, 0), quads, columns});
    }
  }
};

// The loops below go over anything that has a layout. One may skip quads, or tell the kernel more about each.
template <int D>
RowLayout<D> layoutOf(const Grid<D>& shape) {
  return RowLayout(shape);
}

// Calls kernel(quad) over all samples of grids shaped like `shape`.
template <class Shape, class Kernel>
void forEachQuad(ThreadPool& pool, const Shape& shape, const Kernel& kernel) {
  const auto layout = layoutOf(shape);
  parallelFor(pool, layout.rows, layout.columns, [=](int row) { layout.visit(row, kernel); });
}

// The same in order, on this thread alone.
template <int D, class Kernel>
void forEachQuad(const Grid<D>& shape, const Kernel& kernel) {
  const RowLayout layout(shape);
  for (int row = 0; row < layout.rows; ++row) {
    layout.visit(row, kernel);
    offerPause();
  }
}

// The sum of kernel(quad) over all samples: in floats along a row, in doubles across rows.
template <class Shape, class Kernel>
double sumOverQuads(ThreadPool& pool, const Shape& shape, const Kernel& kernel) {
  const auto layout = layoutOf(shape);
  const auto sumOfRow = [=](int row) {
    Float4 sum{};
    layout.visit(row, [&](const Quad& q, const auto&... more) {
      [[clang::always_inline]] sum += where(q.inside, kernel(q, more...));
    });
    return sumOfLanes(sum);
  };
  return parallelReduce(pool, layout.rows, layout.columns, sumOfRow, [](double a, double b) { return a + b; });
}

// The largest |kernel(quad)| over all samples.
template <class Shape, class Kernel>
float maxAbsOverQuads(ThreadPool& pool, const Shape& shape, const Kernel& kernel) {
  const auto layout = layoutOf(shape);
  const auto maxOfRow = [=](int row) {
    Float4 largest{};
    layout.visit(row, [&](const Quad& q, const auto&... more) {
      [[clang::always_inline]] largest = max(largest, abs(where(q.inside, kernel(q, more...))));
    });
    return maxOfLanes(largest);
  };
  const auto larger = [](double a, double b) { return std::max(a, b); };
  return static_cast<float>(parallelReduce(pool, layout.rows, layout.columns, maxOfRow, larger));
}

// The samples of a grid that lie within some bounds, as half-open ranges.
template <int D>
struct Window {
  Index<D> begin;
  Index<D> end;

  // The bounds are in cells. Ones that are not numbers give an empty window.
  Window(Index<D> cells, Site site, Bounds<D> bounds) {
    for (int axis = 0; axis < D; ++axis) {
      const float offset = offsetOf<D>(site)[axis];
      const auto samples = static_cast<float>(cells[axis] + (offset == 0 ? 1 : 0));
      const auto limit = [&](float index) { return index > 0 ? static_cast<int>(std::min(index, samples)) : 0; };
      begin[axis] = limit(std::ceil(bounds.low[axis] - offset));
      end[axis] = std::max(begin[axis], limit(std::floor(bounds.high[axis] - offset) + 1));
    }
  }

  // Calls visit(j, k).
  template <class Visit>
  void forEachRow(const Visit& visit) const {
    for (int k = zOf(begin); k < (D == 3 ? end[kZ] : 1); ++k) {
      for (int j = begin.y; j < end.y; ++j) {
        visit(j, k);
        offerPause();
      }
    }
  }
};

// Calls kernel(quad) for the quads that touch some bounds, in cells, on this thread alone.
template <int D, class Kernel>
void forEachQuadIn(const Grid<D>& shape, Bounds<D> bounds, const Kernel& kernel) {
  const Window window(shape.cells(), shape.site(), bounds);
  const RowLayout layout(shape);
  window.forEachRow([&](int j, int k) {
    layout.visit(k * layout.rowsInLayer + j, window.begin.x / kLanes * kLanes, window.end.x, kernel);
  });
}

// Calls body(row, begin, end), on the pool, for the columns of each row that touch some bounds. `begin` starts a quad,
// and a sample is `weight` times the usual work.
template <int D, class Body>
void forEachRowIn(ThreadPool& pool, const Grid<D>& shape, Bounds<D> bounds, int weight, const Body& body) {
  const Window window(shape.cells(), shape.site(), bounds);
  const Index<D> size = window.end - window.begin;
  parallelFor(pool, size.x > 0 ? size.y * (D == 3 ? size[kZ] : 1) : 0, weight * size.x,
              [=, rowsInLayer = shape.samples().y](int n) {
                const int layer = D == 3 ? window.begin[kZ] + n / size.y : 0;
                body(layer * rowsInLayer + window.begin.y + (D == 3 ? n % size.y : n), window.begin.x / kLanes * kLanes,
                     window.end.x);
              });
}

template <int D, class Kernel>
void forEachQuadIn(ThreadPool& pool, const Grid<D>& shape, Bounds<D> bounds, const Kernel& kernel) {
  forEachRowIn(pool, shape, bounds, 1,
               [=, layout = RowLayout(shape)](int row, int begin, int end) { layout.visit(row, begin, end, kernel); });
}

}  // namespace eddy
