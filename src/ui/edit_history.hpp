#pragma once

#include <deque>
#include <utility>

#include "scene/scene.hpp"

namespace eddy {

// Earlier and undone scenes. All the changes of one gesture, such as a drag, are undone together.
class EditHistory {
 public:
  void beginGesture() { isNewGesture_ = true; }

  // Call as `before` gives way to another scene.
  void record(const ScenePtr& before) {
    future_.clear();
    if (std::exchange(isNewGesture_, false) || past_.empty()) past_.push_back(before);
    if (past_.size() > kMostKept) past_.pop_front();
  }

  [[nodiscard]] bool canGo(bool back) const { return !(back ? past_ : future_).empty(); }
  ScenePtr go(bool back, const ScenePtr& present) {
    auto& from = back ? past_ : future_;
    (back ? future_ : past_).push_back(present);
    ScenePtr next = std::move(from.back());
    from.pop_back();
    beginGesture();
    return next;
  }

 private:
  static constexpr std::size_t kMostKept = 100;
  std::deque<ScenePtr> past_;
  std::deque<ScenePtr> future_;
  bool isNewGesture_ = true;
};

}  // namespace eddy
