// The parallel loops. Blocks depend on the problem's size alone and partial results are combined in block order, so
// every result is the same at any thread count.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "core/grid.hpp"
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

struct RowLayout {
  int columns;
  int stride;

  int rows;

  explicit RowLayout(const Grid& grid) : columns(grid.columns()), stride(grid.stride()), rows(grid.rows()) {}

  // Visits the quads from column `begin`, a multiple of four, until `end` is covered.
  template <class Kernel>
  [[gnu::always_inline]] void visit(int j, int begin, int end, const Kernel& kernel) const {
    int i = begin;
    for (const int whole = std::min(end, columns - kLanes + 1); i < whole; i += kLanes) {
      [[clang::always_inline]] kernel(Quad{i, j, j * stride + i, stride, kAllLanes});
    }
    if (i < end) [[clang::always_inline]]
      kernel(Quad{i, j, j * stride + i, stride, kLaneIndex + i < columns});
  }
  template <class Kernel>
  [[gnu::always_inline]] void visit(int j, const Kernel& kernel) const {
    visit(j, 0, columns, kernel);
  }
};

// The loops below go over anything that has a layout. One may skip quads, or tell the kernel more about each.
inline RowLayout layoutOf(const Grid& shape) { return RowLayout(shape); }

// Calls kernel(quad) over all samples of grids shaped like `shape`.
template <class Shape, class Kernel>
void forEachQuad(ThreadPool& pool, const Shape& shape, const Kernel& kernel) {
  const auto layout = layoutOf(shape);
  parallelFor(pool, layout.rows, layout.columns, [=](int j) { layout.visit(j, kernel); });
}

// The sum of kernel(quad) over all samples: in floats along a row, in doubles across rows.
template <class Shape, class Kernel>
double sumOverQuads(ThreadPool& pool, const Shape& shape, const Kernel& kernel) {
  const auto layout = layoutOf(shape);
  const auto sumOfRow = [=](int j) {
    Float4 sum{};
    layout.visit(j, [&](const Quad& q, const auto&... more) {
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
  const auto maxOfRow = [=](int j) {
    Float4 largest{};
    layout.visit(j, [&](const Quad& q, const auto&... more) {
      [[clang::always_inline]] largest = max(largest, abs(where(q.inside, kernel(q, more...))));
    });
    return maxOfLanes(largest);
  };
  const auto larger = [](double a, double b) { return std::max(a, b); };
  return static_cast<float>(parallelReduce(pool, layout.rows, layout.columns, maxOfRow, larger));
}

// The samples of a grid that lie within some bounds, as half-open ranges.
struct Window {
  int left;
  int right;
  int bottom;
  int top;

  // The bounds are in cells. Ones that are not numbers give an empty window.
  Window(int columns, int rows, Vec2 offset, Bounds bounds)
      : left(limit(std::ceil(bounds.low.x - offset.x), columns)),
        right(limit(std::floor(bounds.high.x - offset.x) + 1, columns)),
        bottom(limit(std::ceil(bounds.low.y - offset.y), rows)),
        top(limit(std::floor(bounds.high.y - offset.y) + 1, rows)) {}
  Window(const Grid& grid, Bounds bounds) : Window(grid.columns(), grid.rows(), grid.offset(), bounds) {}

 private:
  static int limit(float index, int count) {
    return index > 0 ? static_cast<int>(std::min(index, static_cast<float>(count))) : 0;
  }
};

// Calls kernel(quad) for the quads that touch a window.
template <class Kernel>
void forEachQuadIn(ThreadPool& pool, const Grid& shape, const Window& window, const Kernel& kernel) {
  if (window.left >= window.right || window.bottom >= window.top) return;
  const RowLayout row(shape);
  parallelFor(pool, window.top - window.bottom, window.right - window.left,
              [=](int k) { row.visit(window.bottom + k, window.left / kLanes * kLanes, window.right, kernel); });
}

}  // namespace eddy
