#include "session/journal.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

namespace eddy {
namespace {

// In memory, for each character of a patch's text; and in a document, for each stroke.
constexpr double kBytesForLetter = 8;
constexpr double kLettersInStroke = 110;

std::shared_ptr<const Json> shared(Json json) { return std::make_shared<const Json>(std::move(json)); }

}  // namespace

Journal::Journal(const Json& physicsAtEnd, std::span<const PastEvent> past)
    : physics_(std::make_shared<Json>(physicsAtEnd)) {
  for (const PastEvent& event : std::views::reverse(past))
    insert(0, {event, event.was ? shared(applyPatch(*physics_, *event.was)) : nullptr, {}, true});
}

void Journal::insert(std::size_t index, Event event) {
  event.bytes += sizeof event;
  if (event.was)
    event.bytes += kBytesForLetter * static_cast<double>(event.was->dump().size() + event.became->dump().size());
  bytes_ += event.bytes;
  events_.insert(events_.begin() + static_cast<std::ptrdiff_t>(index), std::move(event));
}

const Journal::Event* Journal::next() const {
  return position_ - forgotten_ < events_.size() ? &events_[position_ - forgotten_] : nullptr;
}

void Journal::moveTo(std::size_t position) {
  for (; position_ < position; ++position_) {
    if (next()->became) applyPatch(*physics_, *next()->became);
  }
  while (position_ > position) {
    --position_;
    if (next()->was) applyPatch(*physics_, *next()->was);
  }
}

void Journal::backTo(Moment moment) {
  while (position_ > forgotten_ && events_[position_ - forgotten_ - 1].at > moment) moveTo(position_ - 1);
}

void Journal::dropAhead(const std::function<bool(const Event&)>& goes) {
  const auto ahead = events_.begin() + static_cast<std::ptrdiff_t>(position_ - forgotten_);
  std::for_each(ahead, events_.end(), [&](const Event& event) { bytes_ -= goes(event) ? event.bytes : 0; });
  events_.erase(std::remove_if(ahead, events_.end(), goes), events_.end());
}

void Journal::change(Moment at, const Json& physics) {
  Json patch = patchBetween(*physics_, physics);
  if (patch.empty()) return;
  const std::shared_ptr<const Json> was = shared(applyPatch(*physics_, patch));
  insert(position_++ - forgotten_, {{at, was}, shared(std::move(patch))});
}

void Journal::beginWith(const Json& physics) { *physics_ = physics; }

std::optional<std::int64_t> Journal::lastChangeAhead() const {
  for (std::size_t k = events_.size(); k-- > position_ - forgotten_;) {
    if (events_[k].was) return events_[k].at.step;
  }
  return std::nullopt;
}

bool Journal::hasUsersChangeAfter(Moment moment) const {
  return std::ranges::any_of(events_,
                             [&](const Event& event) { return event.was && !event.isFromScene && event.at > moment; });
}

void Journal::forgetDownTo(double bytes) {
  for (; bytes_ > bytes && forgotten_ < position_; events_.pop_front(), ++forgotten_) bytes_ -= events_.front().bytes;
}

std::optional<Journal::Record> Journal::record(const Scene& first) const {
  if (forgotten_ > 0) return std::nullopt;
  Record record{first.strokes, {}};
  double letters = 0;
  for (const Event& event : events_) {
    if (event.other) return std::nullopt;
    // A scene's strokes are made as their step begins, before anything else, and by each pane's own count of steps.
    const bool comesFirst = record.past.empty() || record.past.back().at.step < event.at.step;
    if (event.stroke && comesFirst && event.at == Moment{event.at.step} && !physics_->contains("panes")) {
      record.strokes.push_back({event.at.step, *event.stroke});
    } else {
      record.past.push_back(event);
    }
    letters += event.was ? static_cast<double>(event.was->dump().size()) : 0;
  }
  std::ranges::stable_sort(record.strokes, {}, &RecordedStroke::step);
  letters += kLettersInStroke * static_cast<double>(record.strokes.size() + record.past.size());
  const bool fits = record.past.size() <= kMaxPastEvents && letters < 0.75 * kMaxDocumentBytes;
  return fits ? std::optional(std::move(record)) : std::nullopt;
}

}  // namespace eddy
