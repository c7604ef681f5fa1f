#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace eddy {

// Shares the blocks of one job among the caller and `threads - 1` workers. Which thread runs a block is left to
// chance, so a block's result must not depend on it.
class ThreadPool {
 public:
  static constexpr int kMaxBlocks = 64;

  explicit ThreadPool(int threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  [[nodiscard]] int threads() const { return threads_; }

  // Calls task(block) once for each block below `blocks`, and returns when all are done.
  template <class Task>
  void run(int blocks, const Task& task) {
    dispatch(blocks, {&task, [](const void* context, int block) { (*static_cast<const Task*>(context))(block); }});
  }

 private:
  struct Job {
    const void* context = nullptr;
    void (*call)(const void*, int) = nullptr;
  };
  // A cache line each, so that threads claiming different blocks do not disturb each other.
  struct alignas(64) Ticket {
    std::atomic<bool> available{false};
  };

  void dispatch(int blocks, Job job);
  void claimBlocks(int thread);
  void work(int thread);
  void awaitJobAfter(std::uint32_t seen);

  int threads_;
  Job job_;
  std::atomic<int> blocks_{0};
  // Each job starts where the last one ended, so a grid that outgrows the cache finds some of itself still there.
  std::atomic<bool> goesDown_{false};
  std::atomic<int> unfinished_{0};
  std::atomic<std::uint32_t> jobNumber_{0};
  std::atomic<int> sleepers_{0};
  std::atomic<bool> stopping_{false};
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<std::thread> workers_;
  std::array<Ticket, kMaxBlocks> tickets_;
};

}  // namespace eddy
