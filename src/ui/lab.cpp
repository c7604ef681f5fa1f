#include "ui/lab.hpp"

#include <algorithm>

#include "scene/link.hpp"
#include "session/catalog.hpp"

namespace eddy {
namespace {

// The heap is declared as 1 GiB at most, which phones accept.
constexpr Limits kPageLimits{.resolution = 2048, .bytes = 1e9, .frames = 3};
// Without a thread, stepping shares each frame with drawing.
constexpr Runner::Duration kWorkPerFrame{0.011};
constexpr double kLongestFrame = 0.1;

}  // namespace

Lab::Lab(int threads, Page page)
    : page_(std::move(page)),
      pool_(std::max(threads, 1)),
      runner_(Session(pool_, kPageLimits), [this](const std::optional<Failure>& failure) {
        pause();
        report(failure, {});
      }) {
  if (threads > 0) runner_.startThread();
}

void Lab::report(const std::optional<Failure>& failure, const Reply& reply) const {
  if (failure) page_.showNotice(failure->message);
  if (reply) reply(failure);
}

void Lab::adopt(const ScenePtr& scene) {
  scene_ = scene;
  if (scene) page_.showScene(linkTo(*scene), scene->title);
}

void Lab::change(const std::function<ScenePtr()>& resolve, bool fromStart, const Reply& reply) {
  ScenePtr next;
  try {
    next = resolve();
    kPageLimits.check(*next);
  } catch (const std::exception& error) {
    adopt(scene_);
    report(describeFailure(error), reply);
    return;
  }
  adopt(next);
  if (fromStart) {
    pause();
    playing_ = next->value("paused") == 0;
  }
  runner_.post([=](Session& session) { fromStart ? session.load(next) : session.update(next); },
               [=, this](const std::optional<Failure>& failure) {
                 if (failure && scene_ == next) adopt(frame().scene);
                 report(failure, reply);
               });
}

void Lab::load(const std::string& source, const Reply& reply) {
  change([&] { return openScene(source, engineSchemas()); }, true, reply);
}

void Lab::set(const std::string& key, const std::string& value, const Reply& reply) {
  change([&] { return withOverrides(*scene_, {{key, value}}); }, false, reply);
}

void Lab::pause() {
  playing_ = false;
  runner_.stopPlaying();
}

void Lab::step(std::int64_t steps, const Reply& reply) {
  pause();
  runner_.postSteps(steps, [=, this](const std::optional<Failure>& failure) { report(failure, reply); });
}

void Lab::reset() {
  runner_.post([](Session& session) { session.reset(); });
}

void Lab::stroke(const Stroke& stroke) {
  runner_.post([stroke](Session& session) { session.stroke(stroke); });
}

void Lab::post(Runner::Command command, const Reply& reply) { runner_.post(std::move(command), reply); }

bool Lab::advance(double seconds) {
  if (playing_ && scene_) {
    runner_.allow(std::min(seconds, kLongestFrame) * scene_->value("pace") * scene_->value("speed"));
  }
  runner_.work(kWorkPerFrame);
  return runner_.collect();
}

}  // namespace eddy
