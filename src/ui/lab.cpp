#include "ui/lab.hpp"

#include <algorithm>
#include <format>

#include <utility>
#include "engines/tool_settings.hpp"
#include "scene/edits.hpp"
#include "scene/link.hpp"
#include "scene/painting.hpp"
#include "session/catalog.hpp"

namespace eddy {
namespace {

// The heap is declared as 1 GiB at most, which phones accept.
constexpr Limits kPageLimits{.resolution = 2048, .bytes = 1e9, .frames = 3};
// Without a thread, stepping shares each frame with drawing.
constexpr Runner::Duration kWorkPerFrame{0.011};
constexpr double kLongestFrame = 0.1;
// The GPU takes work without saying how long it will be, so a slow one must be offered little.
constexpr double kLongestGpuFrame = 1.0 / 29;

}  // namespace

Lab::Lab(int threads, Page page)
    : page_(std::move(page)), backends_(threads, kPageLimits, [this](const std::optional<Failure>& failure) {
        pause();
        report(failure, {});
      }) {}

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
  const std::string obstacle = backends_.choose(*next);
  if (std::exchange(gpuObstacle_, obstacle) != obstacle && !obstacle.empty())
    page_.showNotice(obstacle + ", so the CPU runs this scene.");
  if (fromStart) {
    pause();
    playing_ = next->value("paused") == 0;
  }
  backends_.active().post([=](Session& session) { fromStart ? session.load(next) : session.update(next); },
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

void Lab::paint(std::span<const Vec2> path, bool erases) {
  const ToolSettings tools = scene_->read(toolTable());
  const float radius = tools.wallBrush * scene_->domain.height() * (erases ? 2.0F : 1.0F);
  change([&] { return withPaint(*scene_, path, radius, erases ? std::nullopt : std::optional(tools.wallColor.hex())); },
         false, {});
}

void Lab::moveItem(const Scene& grabbed, std::size_t item, Vec2 shift) {
  change([&] { return withItemShifted(grabbed, item, shift); }, false, {});
}

void Lab::setCurve(const std::string& key, std::span<const Keyframe> frames) {
  change([&] { return withCurve(*scene_, key, frames); }, false, {});
}

void Lab::orbit(Vec2 degrees, float zoom) {
  Overrides camera;
  for (const auto& [key, value] : {std::pair{"yaw", std::remainder(scene_->value("yaw") + degrees.x, 360)},
                                   {"pitch", scene_->value("pitch") + degrees.y},
                                   {"zoom", scene_->value("zoom") * zoom}}) {
    const Range range = scene_->setting(key).parameter.range;
    camera.push_back({key, std::format("{:.4g}", std::clamp(value, range.min, range.max))});
  }
  change([&] { return withOverrides(*scene_, camera); }, false, {});
}

void Lab::lookAt(const Framing& framing) {
  const Overrides keys{{"magnify", std::format("{:.4g}", framing.magnification)},
                       {"center_x", std::format("{:.5g}", framing.centre.x)},
                       {"center_y", std::format("{:.5g}", framing.centre.y)}};
  change([&] { return withOverrides(*scene_, keys); }, false, {});
}

void Lab::loseContext() {
  hasContext_ = false;
  backends_.loseGpu();
}

void Lab::restoreContext() {
  hasContext_ = true;
  if (!isOnGpu()) return;
  change([&] { return scene_; }, false, {});
  page_.showNotice("The browser reset the GPU, so this run has started again.");
}

void Lab::pause() {
  playing_ = false;
  backends_.active().stopPlaying();
}

void Lab::step(std::int64_t steps, const Reply& reply) {
  pause();
  backends_.active().postSteps(steps, [=, this](const std::optional<Failure>& failure) { report(failure, reply); });
}

void Lab::runUntil(double time, const Reply& reply) {
  pause();
  ++hurried_;
  backends_.active().post([time](Session& session) {
    if (session.hasReached(time + session.dt())) session.reset();
  });
  backends_.active().postRunUntil(time, [=, this](const std::optional<Failure>& failure) {
    --hurried_;
    report(failure, reply);
  });
}

void Lab::reset() {
  backends_.active().post([](Session& session) { session.reset(); });
}

void Lab::stroke(const Stroke& stroke) {
  backends_.active().post([stroke](Session& session) { session.stroke(stroke); });
}

void Lab::post(Runner::Command command, const Reply& reply) { backends_.active().post(std::move(command), reply); }

bool Lab::advance(double seconds) {
  if (playing_ && scene_ && (hasContext_ || !isOnGpu())) {
    backends_.active().allow(std::min(seconds, isOnGpu() ? kLongestGpuFrame : kLongestFrame) * scene_->value("pace") *
                             scene_->value("speed"));
  }
  return backends_.work(kWorkPerFrame);
}

}  // namespace eddy
