#pragma once

#include <array>
#include <atomic>

namespace eddy {

// Hands values from one thread to another. Neither ever waits: the reader gets the newest, and older ones are dropped.
template <class T>
class TripleBuffer {
 public:
  // The writer's side.
  T& back() { return slots_[back_]; }
  void publish() { back_ = middle_.exchange(back_ | kFresh) & ~kFresh; }
  [[nodiscard]] bool hasUnread() const { return (middle_ & kFresh) != 0; }

  // The reader's side. Returns whether `front` changed.
  bool refresh() {
    if (!hasUnread()) return false;
    front_ = middle_.exchange(front_) & ~kFresh;
    return true;
  }
  [[nodiscard]] const T& front() const { return slots_[front_]; }

 private:
  static constexpr unsigned kFresh = 4;

  std::array<T, 3> slots_{};
  unsigned back_ = 0;
  std::atomic<unsigned> middle_{1};
  unsigned front_ = 2;
};

}  // namespace eddy
