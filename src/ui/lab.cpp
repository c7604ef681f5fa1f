#include "ui/lab.hpp"

#include <algorithm>
#include <format>

#include <nlohmann/json.hpp>
#include <utility>
#include "scene/edits.hpp"
#include "scene/link.hpp"
#include "scene/painting.hpp"
#include "session/catalog.hpp"
#include "settings/page.hpp"
#include "settings/tool.hpp"

namespace eddy {
namespace {

// Without a thread, stepping shares each frame with drawing.
constexpr Runner::Duration kWorkPerFrame{0.011};
constexpr double kLongestFrame = 0.1;
// The GPU takes work without saying how long it will be, so a slow one must be offered little.
constexpr double kLongestGpuFrame = 1.0 / 29;

Moment momentIn(const Scene& scene) {
  const PageSettings page = scene.read(pageTable());
  return {page.atStep, page.atStage, page.atIteration};
}

bool isAnEdit(const Scene& from, const Scene& to) {
  const auto differs = [&](const char* part) {
    return from.document->value(part, Json()) != to.document->value(part, Json());
  };
  return !to.runsAs(from) || std::ranges::any_of(std::array{"title", "caption", "panes", "plots", "controls"}, differs);
}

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

bool Lab::change(const std::function<ScenePtr()>& resolve, Change kind, const Reply& reply) {
  const bool fromStart = kind == Change::load;
  ScenePtr next;
  try {
    next = resolve();
    kPageLimits.check(*next);
  } catch (const std::exception& error) {
    adopt(scene_);
    report(describeFailure(error), reply);
    return false;
  }
  if (scene_ && kind != Change::undo && isAnEdit(*scene_, *next)) edits_.record(scene_);
  adopt(next);
  const std::string obstacle = backends_.choose(*next);
  if (std::exchange(gpuObstacle_, obstacle) != obstacle && !obstacle.empty())
    page_.showNotice(obstacle + ", so the CPU runs this scene.");
  if (fromStart) {
    pause();
    playing_ = !next->read(pageTable()).paused && momentIn(*next) == Moment();
  }
  backends_.active().post([=](Timeline& timeline) { fromStart ? timeline.load(next) : timeline.update(next); },
                          [=, this](const std::optional<Failure>& failure) {
                            if (failure && scene_ == next) adopt(frame().scene);
                            report(failure, reply);
                          });
  return true;
}

void Lab::load(const std::string& source, const Reply& reply, const Reply& arrived) {
  const bool isResolved = change([&] { return openScene(source, engineSchemas()); }, Change::load, reply);
  if (isResolved && momentIn(*scene_) != Moment()) {
    seek([goal = momentIn(*scene_)](Timeline&) { return goal; }, arrived);
  } else if (arrived) {
    post({}, arrived);
  }
}

void Lab::edit(const std::function<ScenePtr()>& resolve, const Reply& reply) { change(resolve, Change::edit, reply); }

void Lab::set(const Overrides& keys, const Reply& reply) {
  edit([&] { return withOverrides(*scene_, keys); }, reply);
}

void Lab::undo(bool back) {
  if (edits_.canGo(back)) change([&] { return withViewOf(*edits_.go(back, scene_), *scene_); }, Change::undo, {});
}

void Lab::paint(std::span<const Vec2> path, bool erases) {
  const ToolSettings tools = scene_->read(toolTable());
  const float radius = tools.wallBrush * scene_->domain.height() * (erases ? 2.0F : 1.0F);
  edit([&] { return withPaint(*scene_, path, radius, erases ? std::nullopt : std::optional(tools.wallColor.hex())); });
}

void Lab::orbit(Vec2 degrees, float zoom) {
  Overrides camera;
  for (const auto& [key, value] : {std::pair{"yaw", std::remainder(scene_->value("yaw") + degrees.x, 360)},
                                   {"pitch", scene_->value("pitch") + degrees.y},
                                   {"zoom", scene_->value("zoom") * zoom}}) {
    const Range range = scene_->setting(key).parameter.range;
    camera.push_back({key, std::format("{:.4g}", std::clamp(value, range.min, range.max))});
  }
  set(camera);
}

void Lab::lookAt(const Framing& framing) {
  const Overrides keys{{"magnify", std::format("{:.4g}", framing.magnification)},
                       {"center_x", std::format("{:.5g}", framing.centre.x)},
                       {"center_y", std::format("{:.5g}", framing.centre.y)}};
  set(keys);
}

void Lab::loseContext() {
  hasContext_ = false;
  backends_.loseGpu();
}

void Lab::restoreContext() {
  hasContext_ = true;
  if (!isOnGpu()) return;
  edit([&] { return scene_; });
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

void Lab::seek(Runner::Destination destination, const Reply& reply) {
  pause();
  ++seeks_;
  backends_.active().postSeek(std::move(destination), [=, this](const std::optional<Failure>& failure) {
    --seeks_;
    report(failure, reply);
  });
}

void Lab::stride(Stride stride, bool goesBack, const Reply& reply) {
  if (isPlaying()) pause();
  backends_.active().postSeek(strideAway(stride, goesBack),
                              [=, this](const std::optional<Failure>& failure) { report(failure, reply); });
}

void Lab::reset(const Reply& reply) {
  if (!playing_) pause();
  post([](Timeline& timeline) { timeline.reset(); }, reply);
}

void Lab::stroke(const Stroke& stroke) {
  post([made = scene_->read(pageTable()).records ? asRecorded(stroke)
                                                 : stroke](Timeline& timeline) { timeline.stroke(made); },
       {});
}

void Lab::endStroke() {
  if (!scene_->read(pageTable()).records) return;
  const auto strokes = std::make_shared<std::vector<RecordedStroke>>();
  post([=](Timeline& timeline) { *strokes = timeline.strokes(); },
       [=, this](const std::optional<Failure>& failure) {
         if (!failure && scene_->read(pageTable()).records) edit([&] { return withStrokes(*scene_, *strokes); });
       });
}

// The Inside dock makes each pause a link. Otherwise a link loses its moment once the run has left it.
void Lab::keepMomentInLink() {
  const Moment named = momentIn(*scene_);
  if (named == frame().moment || seeks_ > 0 || frame().scene != scene_ || (!playing_ && !backends_.isIdle())) return;
  const Moment wanted = !playing_ && scene_->read(pageTable()).dock == Dock::inside ? frame().moment : Moment();
  if (wanted == named) return;
  set({{"at_step", std::to_string(wanted.step)},
       {"at_stage", std::to_string(wanted.stage)},
       {"at_iteration", std::to_string(wanted.iteration)}});
}

bool Lab::advance(double seconds) {
  if (playing_ && scene_ && (hasContext_ || !isOnGpu())) {
    const PageSettings page = scene_->read(pageTable());
    backends_.active().allow(std::min(seconds, isOnGpu() ? kLongestGpuFrame : kLongestFrame) * page.pace * page.speed);
  }
  const bool isNew = backends_.work(kWorkPerFrame);
  if (scene_) keepMomentInLink();
  return isNew;
}

}  // namespace eddy
