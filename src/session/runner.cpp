#include "session/runner.hpp"

#include <algorithm>
#include <utility>

namespace eddy {
namespace {

using WallClock = std::chrono::steady_clock;

// Unplayed time is kept for this many grants, which rides out a late frame without a burst after a stall.
constexpr double kGrantsKept = 2;
constexpr double kTimingWeight = 0.1;

}  // namespace

Runner::Runner(Session session, Reply onFailure) : session_(std::move(session)), onFailure_(std::move(onFailure)) {}

Runner::~Runner() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void Runner::startThread() {
  thread_ = std::thread([this] {
    for (;;) {
      while (workOnce()) {
      }
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return stopping_ || hasWork(); });
      if (stopping_) return;
    }
  });
}

void Runner::work(Duration budget) {
  const auto deadline = WallClock::now() + budget;
  while (!thread_.joinable() && workOnce() && WallClock::now() < deadline) {
  }
}

void Runner::enqueue(Task task) {
  const std::scoped_lock lock(mutex_);
  task.stops = stops_;
  tasks_.push_back(std::move(task));
  wake_.notify_one();
}

void Runner::post(Command command, Reply reply) { enqueue({std::move(command), 0, std::move(reply)}); }
void Runner::postSteps(std::int64_t steps, Reply reply) { enqueue({{}, steps, std::move(reply)}); }

void Runner::postRunUntil(double time, Reply reply) { enqueue({{}, 0, std::move(reply), time}); }

void Runner::showArrows(bool show) {
  post([this, show](Session&) { withArrows_ = show; });
}

void Runner::allow(double simulatedTime) {
  const std::scoped_lock lock(mutex_);
  allowance_ = std::min(allowance_ + simulatedTime, dt_ + kGrantsKept * simulatedTime);
  wake_.notify_one();
}

void Runner::stopPlaying() {
  const std::scoped_lock lock(mutex_);
  allowance_ = 0;
  ++stops_;
}

bool Runner::hasWork() const { return working_ || !tasks_.empty() || (dt_ > 0 && allowance_ >= dt_); }

bool Runner::isIdle() {
  const std::scoped_lock lock(mutex_);
  return !hasWork() && replies_.empty() && !frames_.hasUnread();
}

// One command or one stage. Returns whether there was anything to do.
bool Runner::workOnce() {
  {
    const std::scoped_lock lock(mutex_);
    if (stopping_ || !hasWork()) return false;
    if (!current_ && !tasks_.empty()) {
      current_ = std::move(tasks_.front());
      tasks_.pop_front();
    } else if (!current_) {
      allowance_ -= dt_;
      current_ = Task{{}, 1, {}};
    }
    working_ = true;
  }
  advanceTask();
  publishIfDue();
  const std::scoped_lock lock(mutex_);
  working_ = current_.has_value();
  dt_ = session_.dt();
  return true;
}

void Runner::advanceTask() {
  if (!current_) return;
  Task& task = *current_;
  std::optional<Failure> failure;
  try {
    if (task.command) task.command(session_);
    if (task.steps > 0) advanceStage();
    const bool isWatched =
        session_.isLoaded() && (!session_.scene()->plots.empty() || session_.scene()->value("dock") != 0);
    if (isWatched) history_.record(session_);
    if (task.steps > 0 && (session_.isMidStep() || --task.steps > 0)) return;
    if (task.until && takeNextStepOf(task)) return;
  } catch (const std::exception& error) {
    failure = describeFailure(error);
    if (!task.reply) task.reply = onFailure_;
    stopPlaying();
  }
  if (task.reply) unsentReplies_.emplace_back([reply = std::move(task.reply), failure] { reply(failure); });
  current_.reset();
}

// It goes to the back of the queue, so that a long run keeps nothing waiting.
bool Runner::takeNextStepOf(Task& task) {
  const std::scoped_lock lock(mutex_);
  if (task.stops != stops_ || !session_.isLoaded() || session_.hasReached(task.until.value_or(0))) return false;
  task.steps = 1;
  if (tasks_.empty()) return true;
  task.steps = 0;
  tasks_.push_back(std::move(task));
  current_.reset();
  return true;
}

void Runner::advanceStage() {
  const std::size_t stage = session_.nextStage();
  const bool isFirstStep = session_.clock().step == 0;
  const auto start = WallClock::now();
  session_.advanceStage();
  const double elapsed = std::chrono::duration<double, std::milli>(WallClock::now() - start).count();
  stageTimes_.resize(session_.stageNames().size());
  StageTime& time = stageTimes_[stage];
  time.name = session_.stageNames()[stage];
  time.milliseconds += (isFirstStep ? 1 : kTimingWeight) * (session_.clock().substeps * elapsed - time.milliseconds);
}

// A frame that nobody would see is not drawn. A reply follows the frame that shows its result.
void Runner::publishIfDue() {
  const bool isMidStep = current_ && session_.isMidStep();
  if (isMidStep) return;
  {
    const std::scoped_lock lock(mutex_);
    const bool moreFollows = current_ || !tasks_.empty() || (dt_ > 0 && allowance_ >= dt_);
    if (moreFollows && frames_.hasUnread() && unsentReplies_.empty()) return;
  }
  if (session_.isLoaded()) {
    try {
      session_.draw(frames_.back(), withArrows_);
      frames_.back().stageTimes = stageTimes_;
      frames_.publish();
    } catch (const std::exception& error) {
      unsentReplies_.emplace_back([this, failure = describeFailure(error)] { onFailure_(failure); });
    }
  }
  const std::scoped_lock lock(mutex_);
  std::ranges::move(unsentReplies_, std::back_inserter(replies_));
  unsentReplies_.clear();
}

void Runner::collect(const std::function<void()>& onNewFrame) {
  std::vector<std::function<void()>> due;
  {
    const std::scoped_lock lock(mutex_);
    due.swap(replies_);
  }
  if (frames_.refresh()) onNewFrame();
  for (const auto& reply : due) reply();
}

double Runner::millisecondsPerStep() const {
  double total = 0;
  for (const StageTime& stage : frame().stageTimes) total += stage.milliseconds;
  return total;
}

}  // namespace eddy
