#pragma once

#include <algorithm>
#include <array>
#include <span>

namespace eddy {

// What lies along one side of a domain: a kind for each stretch of its samples. It never allocates.
template <class Kind>
class Stretches {
 public:
  static constexpr int kMost = 17;

  // Most sides are of one kind from end to end.
  constexpr Stretches(Kind whole = {}) { kinds_[0] = whole; }  // NOLINT(google-explicit-constructor)

  void append(int begin, Kind kind) {
    begins_[count_] = begin;
    kinds_[count_++] = kind;
  }

  [[nodiscard]] int count() const { return count_; }
  Kind operator[](int stretch) const { return kinds_[stretch]; }
  // A stretch's half-open range, on a side with this many samples.
  [[nodiscard]] int begin(int stretch, int samples) const { return std::min(begins_[stretch], samples); }
  [[nodiscard]] int end(int stretch, int samples) const {
    return stretch + 1 < count_ ? begin(stretch + 1, samples) : samples;
  }
  [[nodiscard]] Kind at(int sample) const {
    int stretch = count_ - 1;
    while (stretch > 0 && begins_[stretch] > sample) --stretch;
    return kinds_[stretch];
  }
  [[nodiscard]] bool has(Kind kind) const { return std::ranges::count(std::span(kinds_).first(count_), kind) > 0; }

  // The same stretches, each of kindOf(its kind).
  template <class KindOf>
  [[nodiscard]] auto map(const KindOf& kindOf) const {
    Stretches<decltype(kindOf(kinds_[0]))> mapped(kindOf(kinds_[0]));
    for (int stretch = 1; stretch < count_; ++stretch) mapped.append(begins_[stretch], kindOf(kinds_[stretch]));
    return mapped;
  }

  bool operator==(const Stretches&) const = default;

 private:
  int count_ = 1;
  std::array<int, kMost> begins_{};
  std::array<Kind, kMost> kinds_{};
};

}  // namespace eddy
