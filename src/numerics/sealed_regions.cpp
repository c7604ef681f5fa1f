#include "numerics/sealed_regions.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace eddy {
namespace {

// Room for a well-stirred scene, so that one whose walls move need not allocate.
constexpr std::size_t kUsualRunsPerRow = 32;

float sumOfRange(const float* row, int begin, int end) {
  Float4 sum{};
  int i = begin;
  for (; i + kLanes <= end; i += kLanes) sum += load(row + i);
  return sumOfLanes(sum + where(kLaneIndex + i < end, load(row + i)));
}

}  // namespace

SealedRegions::SealedRegions(const PoissonOperator& a) : a_(&a), rowStart_(a.ny() + 1) {
  runs_.reserve(kUsualRunsPerRow * a.ny());
}

void SealedRegions::update() {
  findRuns();
  for (int j = 0; j < a_->ny(); ++j) {
    if (a_->weightX(0, j) > 0) join(rowStart_[j], rowStart_[j + 1] - 1);
    if (j > 0 || a_->periodicY()) joinRows((j + a_->ny() - 1) % a_->ny(), j);
  }
  const int count = static_cast<int>(runs_.size());
  for (int index = 0; index < count; ++index) {
    Run& run = runs_[index];
    run.region = regionOf(index);
    runs_[run.region].tied |= run.tied;
    runs_[run.region].cells += run.end - run.begin;
  }
  anySealed_ = false;
  for (Run& run : runs_) {
    run.tied = runs_[run.region].tied;
    anySealed_ |= !run.tied;
  }
}

void SealedRegions::findRuns() {
  runs_.clear();
  const PoissonLayout layout = layoutOf(*a_);
  for (int j = 0; j < a_->ny(); ++j) {
    const float* weight = a_->weightX.row(j);
    const float* diagonal = a_->diagonal.row(j);
    // A stretch that is not general is all alike, so it is crossed in one go.
    const auto after = [&](int i) {
      const Stretch stretch = layout.stretchAt(i, j);
      return stretch.kind == Stretch::Kind::general ? i + 1 : std::min(kLanes * stretch.end, layout.columns);
    };
    for (int i = 0; i < a_->nx();) {
      Run run{.j = j, .begin = i, .region = static_cast<int>(runs_.size()), .tied = diagonal[i] > 0};
      for (i = after(i); i < a_->nx() && weight[i] > 0; i = after(i)) run.tied |= diagonal[i] > 0;
      run.end = i;
      if (a_->isActive(run.begin, j)) runs_.push_back(run);
    }
    rowStart_[j + 1] = static_cast<int>(runs_.size());
  }
}

void SealedRegions::joinRows(int lowerRow, int upperRow) {
  const float* weight = a_->weightY.row(upperRow);
  int lower = rowStart_[lowerRow];
  int upper = rowStart_[upperRow];
  while (lower < rowStart_[lowerRow + 1] && upper < rowStart_[upperRow + 1]) {
    const int begin = std::max(runs_[lower].begin, runs_[upper].begin);
    const int end = std::min(runs_[lower].end, runs_[upper].end);
    if (begin < end && std::any_of(weight + begin, weight + end, [](float w) { return w > 0; })) join(lower, upper);
    ++(runs_[lower].end < runs_[upper].end ? lower : upper);
  }
}

void SealedRegions::join(int first, int second) {
  const int a = regionOf(first);
  const int b = regionOf(second);
  runs_[std::max(a, b)].region = std::min(a, b);
}

int SealedRegions::regionOf(int run) {
  while (runs_[run].region != run) {
    runs_[run].region = runs_[runs_[run].region].region;
    run = runs_[run].region;
  }
  return run;
}

void SealedRegions::removeMeans(ThreadPool& pool, Grid& values) {
  if (!anySealed_) return;
  const int count = static_cast<int>(runs_.size());
  const int meanLength = a_->nx() * a_->ny() / count;
  parallelFor(pool, count, meanLength, [&](int index) {
    Run& run = runs_[index];
    run.sum = run.tied ? 0 : sumOfRange(values.row(run.j), run.begin, run.end);
  });
  for (int index = 0; index < count; ++index) {
    if (runs_[index].region != index) runs_[runs_[index].region].sum += runs_[index].sum;
  }
  parallelFor(pool, count, meanLength, [&](int index) {
    const Run& run = runs_[index];
    if (run.tied) return;
    const auto mean = static_cast<float>(runs_[run.region].sum / runs_[run.region].cells);
    float* row = values.row(run.j);
    for (int i = run.begin, end = run.end; i < end; ++i) row[i] -= mean;
  });
}

}  // namespace eddy
