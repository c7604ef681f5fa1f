#include "ui/backends.hpp"

#include <atomic>
#include "gpu/gpu_engine.hpp"
#include "ui/fiber.hpp"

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
  hasFiber_ = threads == 0 && fiber::isAvailable();
  if (hasFiber_) fiber::start([this] { cpu_.work(Runner::Duration::max()); });
}

std::string Backends::whyNotOnGpu(const Scene& scene) {
  return scene.read(stamTable()).backend == Backend::gpu ? gpu::whyNotOnGpu(scene) : "";
}

void Backends::send(const ScenePtr& scene, bool fromStart, const std::shared_ptr<bool>& hasRestarted,
                    Runner::Reply reply) {
  Runner* next = scene->read(stamTable()).backend == Backend::gpu && whyNotOnGpu(*scene).empty() ? &gpu_ : &cpu_;
  if (next == active_) {
    const auto take = [=](Timeline& timeline) {
      if (fromStart) timeline.load(scene);
      *hasRestarted = fromStart || timeline.update(scene);
    };
    return active_->post(take, std::move(reply));
  }
  struct Parcel {
    std::shared_ptr<const Session::Handover> handover;
    std::atomic<bool> isSent = false;
  };
  const auto parcel = std::make_shared<Parcel>();
  active_->stopPlaying();
  active_->post(
      [=](Timeline& timeline) {
        if (!fromStart && !timeline.ensemble().needsRestartFor(scene))
          parcel->handover = std::make_shared<const Session::Handover>(timeline.session().handOver());
        timeline.unload();
      },
      [=](const std::optional<Failure>&) { parcel->isSent = true; });
  active_ = next;
  const auto take = [=](Timeline& timeline) {
    *hasRestarted = !parcel->handover;
    const bool hasBegun = parcel->handover && parcel->handover->time.now.step > 0;
    hasBegun ? timeline.takeOver(scene, parcel->handover) : timeline.load(scene);
  };
  active_->postWhen([=] { return parcel->isSent.load(); }, take, std::move(reply));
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
    runner == &cpu_&& hasFiber_ ? fiber::wake() : runner->work(budget);
    runner->collect([&] {
      if (runner == active_) shown_ = runner;
      isNew |= runner == shown_;
    });
  }
  return isNew;
}

}  // namespace eddy
