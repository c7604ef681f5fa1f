#include "ui/backends.hpp"

#include "gpu/gpu_engine.hpp"

namespace eddy {

Backends::Backends(int threads, Limits limits, const Runner::Reply& onFailure)
    : pool_(std::max(threads, 1)),
      cpu_(Timeline(Ensemble(pool_, limits)), onFailure),
      gpu_(Timeline(Ensemble(pageThread_, limits,
                             [this](const ScenePtr& scene, ThreadPool& pool) {
                               return std::make_unique<gpu::GpuEngine>(scene, device_ ? *device_ : device_.emplace(),
                                                                       pool);
                             })),
           onFailure) {
  if (threads > 0) cpu_.startThread();
}

std::string Backends::choose(const Scene& scene) {
  const bool wantsGpu = scene.read(stamTable()).backend == Backend::gpu;
  const std::string obstacle = wantsGpu ? gpu::obstacleTo(scene) : "";
  Runner* next = wantsGpu && obstacle.empty() ? &gpu_ : &cpu_;
  if (next != active_) {
    active_->stopPlaying();
    active_->post([](Timeline& timeline) { timeline.unload(); });
    active_ = next;
  }
  return obstacle;
}

void Backends::loseGpu() {
  gpu_.stopPlaying();
  gpu_.post([this](Timeline& timeline) {
    timeline.unload();
    device_.reset();
  });
  gpu_.work(std::chrono::seconds(1));
}

void Backends::showArrows(bool show) {
  for (Runner* runner : {&cpu_, &gpu_}) runner->showArrows(show);
}

bool Backends::work(Runner::Duration budget) {
  bool isNew = false;
  for (Runner* runner : {&cpu_, &gpu_}) {
    runner->work(budget);
    runner->collect([&] {
      if (runner == active_) shown_ = runner;
      isNew |= runner == shown_;
    });
  }
  return isNew;
}

}  // namespace eddy
