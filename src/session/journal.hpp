#pragma once

#include <deque>
#include <functional>

#include "session/session.hpp"

namespace eddy {

// What has been done to a run, and what its scene's past will yet do to it, in order. A cursor divides the two.
class Journal {
 public:
  struct Event : PastEvent {
    // The patch that makes a change.
    std::shared_ptr<const Json> became{};
    // What no document can say, such as a field that a script sets.
    std::function<void(Session&)> other{};
    bool isFromScene = false;
    double bytes = 0;
  };

  Journal() = default;
  // The cursor is at the start.
  Journal(const Json& physicsAtEnd, std::span<const PastEvent> past);

  // At the cursor.
  [[nodiscard]] const Json& physics() const { return *physics_; }
  // How many events are before the cursor, counting those since forgotten.
  [[nodiscard]] std::size_t position() const { return position_; }
  void moveTo(std::size_t position);
  // Null at the end.
  [[nodiscard]] const Event* next() const;
  // Moves the cursor back before all that came after a moment.
  void backTo(Moment moment);

  // Drops from after the cursor whatever `goes` picks.
  void dropAhead(const std::function<bool(const Event&)>& goes);
  // These two add an event before the cursor. No change may be left after one that `change` adds.
  void change(Moment at, const Json& physics);
  void add(Event event) { insert(position_++ - forgotten_, std::move(event)); }
  // Instead of a change at the very start.
  void beginWith(const Json& physics);

  // The step of the last change that is still to come.
  [[nodiscard]] std::optional<std::int64_t> lastChangeAhead() const;
  [[nodiscard]] bool hasUsersChangeAfter(Moment moment) const;

  // Drops the oldest events, which can then be neither replayed nor written down.
  void forgetDownTo(double bytes);
  [[nodiscard]] std::size_t forgotten() const { return forgotten_; }
  [[nodiscard]] double bytes() const { return bytes_; }

  // The strokes and the past of a document that runs the same; none if no document can hold them.
  struct Record {
    std::vector<RecordedStroke> strokes;
    std::vector<PastEvent> past;
  };
  // For a run that began with this scene's strokes.
  [[nodiscard]] std::optional<Record> record(const Scene& first) const;

 private:
  void insert(std::size_t index, Event event);

  std::shared_ptr<Json> physics_;
  std::deque<Event> events_;
  std::size_t forgotten_ = 0;
  std::size_t position_ = 0;
  double bytes_ = 0;
};

}  // namespace eddy
