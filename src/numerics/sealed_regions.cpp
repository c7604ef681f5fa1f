#include "numerics/sealed_regions.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"

namespace eddy {
namespace {

// Room for a well-stirred scene, so that one whose walls move need not allocate.
// Most rows of a 3D grid meet no solid.
template <int D>
constexpr std::size_t kUsualRunsPerRow = D == 2 ? 32 : 2;
// In cells.
constexpr int kLargestPocket = 32;

float sumOfRange(const float* row, int begin, int end) {
  Float4 sum{};
  int i = begin;
  for (; i + kLanes <= end; i += kLanes) sum += load(row + i);
  return sumOfLanes(sum + where(kLaneIndex + i < end, load(row + i)));
}

}  // namespace

template <int D>
SealedRegions<D>::SealedRegions(const PoissonOperator<D>& a) : a_(&a), rowStart_(layoutOf(a).rows + 1) {
  runs_.reserve(kUsualRunsPerRow<D> * layoutOf(a).rows);
}

template <int D>
void SealedRegions<D>::update() {
  findRuns();
  const RowLayout layout(a_->diagonal);
  for (int row = 0; row < layout.rows; ++row) {
    const Index<D> first = layout.firstIn(row).template sample<D>(0);
    if (a_->weight[kX][first] > 0) join(rowStart_[row], rowStart_[row + 1] - 1);
    for (int axis = kY; axis < D; ++axis) {
      if (first[axis] == 0 && !a_->domain().isPeriodic(axis)) continue;
      const int back = first[axis] > 0 ? 1 : 1 - a_->diagonal.cells()[axis];
      joinRows(row - back * (axis == kY ? 1 : layout.rowsInLayer), row, &a_->weight[axis][first]);
    }
  }
  const int count = static_cast<int>(runs_.size());
  for (int index = 0; index < count; ++index) {
    Run& run = runs_[index];
    run.region = regionOf(index);
    runs_[run.region].isPinned |= run.isPinned;
    runs_[run.region].cells += run.end - run.begin;
  }
  anySealed_ = false;
  for (Run& run : runs_) {
    run.isPinned = runs_[run.region].isPinned;
    anySealed_ |= !run.isPinned;
  }
}

template <int D>
void SealedRegions<D>::findRuns() {
  runs_.clear();
  const PoissonLayout<D> layout = layoutOf(*a_);
  for (int row = 0; row < layout.rows; ++row) {
    const Index<D> first = layout.firstIn(row).template sample<D>(0);
    const float* weight = &a_->weight[kX][first];
    const float* diagonal = &a_->diagonal[first];
    // A segment that is not general is all alike, so it is crossed in one go.
    const auto after = [&](int i) {
      const Segment segment = layout.segmentAt(i, row);
      return segment.kind == Segment::Kind::general ? i + 1 : std::min(kLanes * segment.end, layout.columns);
    };
    for (int i = 0; i < layout.columns;) {
      Run run{.row = row, .begin = i, .region = static_cast<int>(runs_.size()), .isPinned = diagonal[i] > 0};
      for (i = after(i); i < layout.columns && weight[i] > 0; i = after(i)) run.isPinned |= diagonal[i] > 0;
      run.end = i;
      if (a_->isActive(first + along<D>(kX, run.begin))) runs_.push_back(run);
    }
    rowStart_[row + 1] = static_cast<int>(runs_.size());
  }
}

template <int D>
void SealedRegions<D>::joinRows(int lowerRow, int upperRow, const float* weight) {
  int lower = rowStart_[lowerRow];
  int upper = rowStart_[upperRow];
  while (lower < rowStart_[lowerRow + 1] && upper < rowStart_[upperRow + 1]) {
    const int begin = std::max(runs_[lower].begin, runs_[upper].begin);
    const int end = std::min(runs_[lower].end, runs_[upper].end);
    if (begin < end && std::any_of(weight + begin, weight + end, [](float w) { return w > 0; })) join(lower, upper);
    ++(runs_[lower].end < runs_[upper].end ? lower : upper);
  }
}

template <int D>
void SealedRegions<D>::join(int first, int second) {
  const int a = regionOf(first);
  const int b = regionOf(second);
  runs_[std::max(a, b)].region = std::min(a, b);
}

template <int D>
int SealedRegions<D>::regionOf(int run) {
  while (runs_[run].region != run) {
    runs_[run].region = runs_[runs_[run].region].region;
    run = runs_[run].region;
  }
  return run;
}

template <int D>
bool SealedRegions<D>::removeMeans(ThreadPool& pool, Grid<D>& values) {
  if (!anySealed_) return false;
  const int count = static_cast<int>(runs_.size());
  const int meanLength = static_cast<int>(a_->domain().cells()) / count;
  const auto rowOf = [origin = values.row(0), layout = RowLayout(values)](const Run& run) {
    return origin + layout.firstIn(run.row).index;
  };
  parallelFor(pool, count, meanLength, [&](int index) {
    Run& run = runs_[index];
    run.sum = run.isPinned ? 0 : sumOfRange(rowOf(run), run.begin, run.end);
  });
  for (int index = 0; index < count; ++index) {
    if (runs_[index].region != index) runs_[runs_[index].region].sum += runs_[index].sum;
  }
  parallelFor(pool, count, meanLength, [&](int index) {
    const Run& run = runs_[index];
    if (run.isPinned) return;
    const auto mean = static_cast<float>(runs_[run.region].sum / runs_[run.region].cells);
    float* row = rowOf(run);
    for (int i = run.begin, end = run.end; i < end; ++i) row[i] -= mean;
  });
  return std::ranges::any_of(runs_, [](const Run& run) {
    return !run.isPinned && run.cells >= kLargestPocket && std::abs(run.sum) > std::max(1e-3, 1e-6 * run.cells);
  });
}

template class SealedRegions<2>;
template class SealedRegions<3>;

}  // namespace eddy
