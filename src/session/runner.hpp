#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "session/history.hpp"
#include "session/reports.hpp"
#include "session/triple_buffer.hpp"

namespace eddy {

// Drives a session for a page that must never wait. Commands go in through a queue and frames come back through a
// triple buffer. The work is done by a thread of its own, or else a slice at a time in `work`.
class Runner {
 public:
  using Command = std::function<void(Session&)>;
  using Reply = std::function<void(const std::optional<Failure>&)>;
  using Duration = std::chrono::duration<double>;

  // `onFailure` hears of a step that fails during play.
  Runner(Session session, Reply onFailure);
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  void startThread();
  // For a runner without a thread: works until it is idle or the budget is spent.
  void work(Duration budget);

  // Commands run in order, between steps.
  void post(Command command, Reply reply = {});
  void postSteps(std::int64_t steps, Reply reply = {});
  // Steps at full speed until the first step that reaches `time`, or until `stopPlaying`. Commands cut in between
  // steps.
  void postRunUntil(double time, Reply reply);
  // Lets this much more simulated time be played. What a slow machine cannot use is dropped, never caught up.
  void allow(double simulatedTime);
  void stopPlaying();
  void showArrows(bool show);

  // Takes the newest frame, and says so if there is one. Then calls the replies that are due.
  void collect(const std::function<void()>& onNewFrame);
  [[nodiscard]] const Frame& frame() const { return frames_.front(); }
  [[nodiscard]] bool isIdle();
  [[nodiscard]] double millisecondsPerStep() const;
  // Only for use within a command.
  [[nodiscard]] const History& history() const { return history_; }

 private:
  struct Task {
    Command command;
    std::int64_t steps = 0;
    Reply reply;
    std::optional<double> until{};
    // How many times play had been stopped when it was posted.
    int stops = 0;
  };

  void enqueue(Task task);
  [[nodiscard]] bool hasWork() const;
  bool workOnce();
  void advanceTask();
  bool takeNextStepOf(Task& task);
  void advanceStage();
  void publishIfDue();

  // Touched only by whichever thread does the work.
  Session session_;
  Reply onFailure_;
  History history_;
  std::optional<Task> current_;
  std::vector<StageTime> stageTimes_;
  std::vector<std::function<void()>> unsentReplies_;
  bool withArrows_ = false;

  // Shared, under the mutex.
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Task> tasks_;
  std::vector<std::function<void()>> replies_;
  double allowance_ = 0;
  double dt_ = 0;
  int stops_ = 0;
  bool working_ = false;
  bool stopping_ = false;

  TripleBuffer<Frame> frames_;
  std::thread thread_;
};

}  // namespace eddy
