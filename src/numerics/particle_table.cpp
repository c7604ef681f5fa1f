#include "numerics/particle_table.hpp"

#include <utility>

namespace eddy {

ParticleTable::ParticleTable(int columns, std::size_t cells, int capacity)
    : columns_(columns), counts_(cells), ends_(cells) {
  reserve(capacity);
}

void ParticleTable::reserve(int capacity) {
  const auto length = std::max(cell_.size(), static_cast<std::size_t>(capacity) + kLanes);
  for (std::vector<float>& column : columns_) column.resize(length);
  sorted_.resize(length);
  order_.resize(length);
  cell_.resize(length);
}

void ParticleTable::setColumns(int columns) {
  columns_.resize(columns);
  reserve(0);
}

void ParticleTable::recount() {
  std::ranges::fill(counts_, 0);
  for (const int cell : std::span(cell_).first(count_)) {
    if (cell >= 0) ++counts_[cell];
  }
}

int ParticleTable::append(int cell) {
  if (count_ == capacity()) return -1;
  for (std::vector<float>& column : columns_) column[count_] = 0;
  cell_[count_] = cell;
  ++counts_[cell];
  return count_++;
}

void ParticleTable::remove(int particle) {
  if (cell_[particle] >= 0) --counts_[std::exchange(cell_[particle], -1)];
}

void ParticleTable::thin(int mostInCell) {
  for (int particle = count_ - 1; particle >= 0; --particle) {
    if (cell_[particle] >= 0 && counts_[cell_[particle]] > mostInCell) remove(particle);
  }
}

// A counting sort, which is stable. Each cell's end starts at its beginning, and moves up as it is filled.
void ParticleTable::sort(ThreadPool& pool) {
  std::exclusive_scan(counts_.begin(), counts_.end(), ends_.begin(), 0);
  for (int particle = 0, count = count_; particle < count; ++particle) {
    if (cell_[particle] >= 0) order_[ends_[cell_[particle]]++] = particle;
  }
  count_ = ends_.back();
  for (std::vector<float>& column : columns_) {
    parallelFor(pool, count_, 1, [from = column.data(), to = sorted_.data(), order = order_.data()](int slot) {
      to[slot] = from[order[slot]];
    });
    std::fill_n(&sorted_[count_], kLanes, 0.0F);
    column.swap(sorted_);
  }
}

}  // namespace eddy
