#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "session/reports.hpp"
#include "session/timeline.hpp"
#include "session/triple_buffer.hpp"

namespace eddy {

// Drives a timeline for a page that must never wait. Commands go in through a queue and frames come back through a
// triple buffer. The work is done by a thread of its own, or else a slice at a time in `work`.
class Runner {
 public:
  using Command = std::function<void(Timeline&)>;
  // It is asked again on arrival, and may then name a later moment.
  using Destination = std::function<Moment(Timeline&)>;
  using Reply = std::function<void(const std::optional<Failure>&)>;
  using Duration = std::chrono::duration<double>;

  // Keeps to its first answer, so that neither arriving nor an interruption moves it.
  static Destination fixedOnce(Destination destination);

  // `onFailure` hears of a step that fails during play.
  Runner(Timeline timeline, Reply onFailure);
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  void startThread();
  // For a runner without a thread: works until it is idle or the budget is spent.
  void work(Duration budget);

  // Commands run in order, between steps.
  void post(Command command, Reply reply = {});
  // The command, and all that follow it, wait until `isReady` says so. That is asked again at each `work`.
  void postWhen(std::function<bool()> isReady, Command command, Reply reply = {});
  void postSteps(std::int64_t steps, Reply reply = {});
  // Goes to a moment at full speed, unless `stopPlaying` ends it. Commands cut in between steps, or within a very slow
  // one, and it then asks for its destination again.
  void postSeek(Destination destination, Reply reply = {});
  // Lets this much more simulated time be played. What a slow machine cannot use is dropped, never caught up.
  void allow(double simulatedTime);
  void stopPlaying();
  void showArrows(bool show);

  // Takes the newest frame, and says so if there is one. Then calls the replies that are due.
  void collect(const std::function<void()>& onNewFrame);
  [[nodiscard]] const Frame& frame() const { return frames_.front(); }
  [[nodiscard]] bool isIdle();
  [[nodiscard]] double millisecondsPerStep() const;

 private:
  struct Task {
    Command command{};
    Destination destination{};
    Reply reply{};
    bool givesWay = false;
    // How many times play had been stopped when it was posted.
    int stops = 0;
    std::optional<Moment> goal{};
    std::function<bool()> isReady{};
  };

  void enqueue(Task task);
  [[nodiscard]] bool hasWork() const;
  bool workOnce();
  void advanceTask();
  bool carryOut(Task& task);
  bool isStopped(const Task& task);
  void giveWay(Task& task);
  void advanceSlice();
  void publishIfDue();

  // Touched only by whichever thread does the work.
  Timeline timeline_;
  Reply onFailure_;

  std::optional<Task> current_;
  std::vector<StageTime> stageTimes_;
  // Spent so far on the stage and on the step now running.
  Duration inStage_{};
  Duration inStep_{};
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
