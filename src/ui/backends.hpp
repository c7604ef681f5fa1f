#pragma once

#include <optional>

#include "gpu/device.hpp"
#include "session/runner.hpp"

namespace eddy {

// The two places where a scene can run: the CPU, on a thread or a fiber of its own if it can have one, and the GPU,
// which must be driven from the page's thread.
class Backends {
 public:
  Backends(int threads, Limits limits, const Runner::Reply& onFailure);

  // Why a scene cannot have the GPU that it asks for; empty if it can, or does not ask.
  static std::string whyNotOnGpu(const Scene& scene);
  // Takes a scene to wherever it should run. Unless it is to start afresh, the run carries on there if it can, and
  // `hasRestarted` says by the time of the reply whether it could not.
  void send(const ScenePtr& scene, bool fromStart, const std::shared_ptr<bool>& hasRestarted, Runner::Reply reply);
  // Everything on the GPU is gone.
  void loseGpu();

  Runner& active() { return *active_; }
  [[nodiscard]] bool isOnGpu() const { return active_ == &gpu_; }
  // The last to have given a frame.
  [[nodiscard]] const Runner& shown() const { return *shown_; }

  // That of the active runner, for use within its commands.
  ThreadPool& pool() { return isOnGpu() ? pageThread_ : pool_; }
  [[nodiscard]] int threads() const { return pool_.threads(); }

  void showArrows(bool show);
  // Returns whether there is a new frame.
  bool work(Runner::Duration budget);
  bool isIdle() { return cpu_.isIdle() && gpu_.isIdle(); }

 private:
  ThreadPool pool_;
  ThreadPool pageThread_{1};
  // Built when it is first needed.
  std::optional<gpu::Device> device_;
  Runner cpu_;
  Runner gpu_;
  Runner* active_ = &cpu_;
  Runner* shown_ = &cpu_;
  bool hasFiber_ = false;
};

}  // namespace eddy
