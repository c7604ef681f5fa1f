#include "numerics/particles.hpp"

#include <algorithm>
#include <utility>

namespace eddy {

Particles::Particles(const Domain& domain, int extraColumns, int capacity)
    : domain_(domain),
      firstGradient_(kFirstExtra + extraColumns),
      columns_(firstGradient_),
      counts_(domain.cells()),
      nextSlot_(domain.cells()),
      rowStarts_(domain.ny + 1) {
  reserve(capacity);
}

void Particles::reserve(int capacity) {
  const auto length = std::max(cell_.size(), static_cast<std::size_t>(capacity) + kLanes);
  for (std::vector<float>& column : columns_) column.resize(length);
  sorted_.resize(length);
  order_.resize(length);
  cell_.resize(length);
}

void Particles::setAffine(bool isAffine) {
  columns_.resize(firstGradient_ + (isAffine ? 4 : 0));
  reserve(0);
}

void Particles::tally(ThreadPool& pool) {
  forEachFour(pool, [this](int first) {
    const Vec4x2 at = positions(first);
    const Int4 cells = at.x == kGone ? kAllLanes : wholeToInt(floor(at.y)) * domain_.nx + wholeToInt(floor(at.x));
    std::memcpy(&cell_[first], &cells, sizeof cells);
  });
  std::ranges::fill(counts_, 0);
  for (const int cell : std::span(cell_).first(count_)) {
    if (cell >= 0) ++counts_[cell];
  }
}

int Particles::add(Vec2 position) {
  const bool isInside = position.x >= 0 && position.y >= 0 && position.x < static_cast<float>(domain_.nx) &&
                        position.y < static_cast<float>(domain_.ny);
  if (count_ == capacity() || !isInside) return -1;
  for (std::vector<float>& column : columns_) column[count_] = 0;
  columns_[kX][count_] = position.x;
  columns_[kY][count_] = position.y;
  cell_[count_] = static_cast<int>(position.y) * domain_.nx + static_cast<int>(position.x);
  ++counts_[cell_[count_]];
  return count_++;
}

void Particles::remove(int particle) {
  if (cell_[particle] >= 0) --counts_[std::exchange(cell_[particle], -1)];
}

void Particles::thin(int mostInCell) {
  for (int particle = count_ - 1; particle >= 0; --particle) {
    if (cell_[particle] >= 0 && counts_[cell_[particle]] > mostInCell) remove(particle);
  }
}

// A counting sort, which is stable.
void Particles::sort(ThreadPool& pool) {
  std::exclusive_scan(counts_.begin(), counts_.end(), nextSlot_.begin(), 0);
  for (int j = 0; j < domain_.ny; ++j) rowStarts_[j] = nextSlot_[j * domain_.nx];
  const int kept = rowStarts_.back() = nextSlot_.back() + counts_.back();
  for (int particle = 0, count = count_; particle < count; ++particle) {
    if (cell_[particle] >= 0) order_[nextSlot_[cell_[particle]]++] = particle;
  }
  count_ = kept;
  for (std::vector<float>& column : columns_) {
    parallelFor(pool, kept, 1, [from = column.data(), to = sorted_.data(), order = order_.data()](int slot) {
      to[slot] = from[order[slot]];
    });
    std::fill_n(&sorted_[kept], kLanes, 0.0F);
    column.swap(sorted_);
  }
}

}  // namespace eddy
