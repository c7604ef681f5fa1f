#include "ui/lab.hpp"

#include <emscripten/heap.h>

#include <algorithm>
#include <format>

#include <nlohmann/json.hpp>
#include <utility>
#include "engines/stam/stam_settings.hpp"
#include "scene/edits.hpp"
#include "scene/link.hpp"
#include "scene/painting.hpp"
#include "session/catalog.hpp"
#include "settings/controls.hpp"
#include "settings/page.hpp"
#include "settings/tool.hpp"

namespace eddy {
namespace {

// Without a thread or a fiber, stepping shares each frame with drawing.
constexpr Runner::Duration kWorkPerFrame{0.011};
constexpr double kLongestFrame = 0.1;
// The GPU takes work without saying how long it will be, so a slow one must be offered little.
constexpr double kLongestGpuFrame = 1.0 / 29;

std::size_t strokesIn(const Scene& scene) {
  return scene.strokes.size() + std::ranges::count_if(scene.past, [](const PastEvent& event) { return !event.was; });
}

// No run can carry on as another preset, or with another recording.
bool isAnotherRun(const Scene& from, const Scene& to) {
  // While it records, undoing a change is one more change.
  const bool onlyUndoes =
      to.read(pageTable()).records && physicsOf(from) != physicsOf(to) && strokesIn(from) == strokesIn(to);
  return from.preset != to.preset || !to.agreesOn("strokes", from) || (!to.agreesOn("past", from) && !onlyUndoes);
}

// The heap that threads share never grows, and a browser may have given less than was asked for.
Limits limitsWith(int threads) {
  // For the program itself, its stacks and the scene.
  constexpr double kOtherBytes = 7e7;
  Limits limits = kPageLimits;
  if (threads > 0) limits.bytes = std::min(limits.bytes, static_cast<double>(emscripten_get_heap_size()) - kOtherBytes);
  return limits;
}

}  // namespace

Lab::Lab(int threads, Page page)
    : page_(std::move(page)),
      limits_(limitsWith(threads)),
      backends_(threads, limits_, [this](const std::optional<Failure>& failure) {
        pause();
        report(failure, {});
      }) {}

void Lab::report(const std::optional<Failure>& failure, const Reply& reply) const {
  if (failure) page_.showNotice(failure->message, failure->isBadInput ? "error" : "run");
  if (reply) reply(failure);
}

void Lab::adopt(const ScenePtr& scene) {
  scene_ = scene;
  if (!scene) return;
  const bool tellsRun = momentIn(*scene) != Moment() && recordAsked_ > 0;
  link_ = tellsRun ? linkTo(*scene, withRecord(*scene->document, record_.strokes, record_.past)) : linkTo(*scene);
  page_.showScene(link_, scene->title);
}

bool Lab::change(const std::function<ScenePtr()>& resolve, Change kind, const Reply& reply) {
  bool fromStart = kind == Change::load;
  ScenePtr next;
  try {
    next = resolve();
    fromStart |= scene_ && kind != Change::record && isAnotherRun(*scene_, *next);
    if (!fromStart) next = afterEdit(*scene_, next);
    limits_.check(*next);
  } catch (const std::exception& error) {
    adopt(scene_);
    report(describeFailure(error), reply);
    return false;
  }
  if (scene_ && isAnEdit(*scene_, *next)) {
    // The record of a change is no step of its own.
    if (kind == Change::record ? strokesIn(*next) != strokesIn(*scene_) : kind != Change::undo) edits_.record(scene_);
    if (kind != Change::record) page_.withdrawNotice("error");
    if (kind != Change::record) ++recordWanted_;
  }
  if (fromStart) recordAsked_ = recordWanted_ = 0;
  if (kind == Change::load) {
    ++openings_;
    pause();
    playing_ = !next->read(pageTable()).paused && momentIn(*next) == Moment();
  }
  // A key's control says beforehand that it restarts the run.
  const bool tellsOfRestart = (kind == Change::edit || kind == Change::undo) && frame().clock.step > 0;
  const auto hasRestarted = std::make_shared<bool>();
  backends_.send(next, fromStart, hasRestarted, [=, this](const std::optional<Failure>& failure) {
    if (failure && scene_ == next) adopt(frame().asked);
    runIsUntold_ &= !*hasRestarted;
    if (*hasRestarted) page_.withdrawNotice("run");
    if (*hasRestarted && tellsOfRestart) page_.showNotice("That change started the run again.", "restart");
    report(failure, reply);
  });
  adopt(next);
  tellOfGpu();
  return true;
}

void Lab::tellOfGpu() {
  const std::string obstacle = Backends::whyNotOnGpu(*scene_);
  if (std::exchange(gpuObstacle_, obstacle) == obstacle) return;
  obstacle.empty() ? page_.withdrawNotice("gpu") : page_.showNotice(obstacle + ", so the CPU runs this scene.", "gpu");
}

Setting Lab::shown(const Setting& setting) const {
  Setting result = asShown(*scene_, setting);
  if (setting.isOwn("backend") && setting.value == valueOf(Backend::gpu) && !isOnGpu())
    std::ranges::find(result.parameter.choices, setting.value, &Choice::value)->label = "CPU, for now";
  return result;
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
  change([&] { return withOverrides(*scene_, keys); }, Change::keys, reply);
}

void Lab::setOwn(Overrides keys) {
  for (Override& each : keys) each.key.insert(0, kOwnPrefix);
  set(keys);
}

void Lab::undo(bool back) {
  if (edits_.canGo(back)) change([&] { return withViewpointOf(*edits_.go(back, scene_), *scene_); }, Change::undo, {});
}

void Lab::restoreDefaults() {
  Overrides surroundings;
  for (const std::string key : {"present", "ui", "dock"}) {
    if (scene_->value(key) != 0)
      surroundings.push_back({std::string(kOwnPrefix) + key, scene_->find(key)->parameter.format(scene_->value(key))});
  }
  change([&] { return openScene(scene_->preset, engineSchemas(), surroundings); }, Change::load, {});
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
    const Range range = scene_->find(key)->parameter.range;
    camera.push_back({key, std::format("{:.4g}", std::clamp(value, range.min, range.max))});
  }
  setOwn(camera);
}

void Lab::moveSlice(double shift) {
  if (!scene_->hasDepth()) return;
  setOwn({{"slice_at", std::format("{:.3f}", std::clamp(scene_->value("slice_at") + shift, 0.0, 1.0))}});
}

void Lab::tilt(Vec2 degrees) {
  setOwn({{"tilt", std::format("{:.1f}", std::remainder(scene_->value("tilt") + degrees.x, 360))},
          {"tilt_z", std::format("{:.1f}", std::clamp(scene_->value("tilt_z") + degrees.y, -90.0, 90.0))}});
}

void Lab::lookAt(const Framing& framing) {
  const Overrides keys{{"magnify", std::format("{:.4g}", framing.magnification)},
                       {"center_x", std::format("{:.5g}", framing.centre.x)},
                       {"center_y", std::format("{:.5g}", framing.centre.y)}};
  setOwn(keys);
}

void Lab::loseContext() {
  hasContext_ = false;
  backends_.loseGpu();
}

void Lab::restoreContext() {
  hasContext_ = true;
  if (!isOnGpu()) return;
  set(Overrides());
  page_.showNotice("The browser reset the GPU, so this run has started again.", "error");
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
    ++recordWanted_;
    report(failure, reply);
  });
}

void Lab::stride(Stride stride, bool goesBack, const Reply& reply) {
  if (isPlaying()) pause();
  ++recordWanted_;
  backends_.active().postSeek(strideAway(stride, goesBack),
                              [=, this](const std::optional<Failure>& failure) { report(failure, reply); });
}

void Lab::reset(const Reply& reply) {
  if (!playing_) pause();
  runIsUntold_ = false;
  page_.withdrawNotice("run");
  ++recordWanted_;
  post([](Timeline& timeline) { timeline.reset(); }, reply);
}

void Lab::stroke(const Stroke& stroke) {
  post([=](Timeline& timeline) { timeline.stroke(stroke); }, {});
}

// A recording goes into the scene itself. Otherwise only a link that names a moment needs to say how it was reached.
void Lab::keepRecordInLink() {
  if (recordAsked_ == recordWanted_ || !(scene_->read(pageTable()).records || momentIn(*scene_) != Moment())) return;
  if (seeks_ > 0) return;
  if (recordAsked_ == 0) record_ = {scene_->strokes, scene_->past};
  const auto record = std::make_shared<std::optional<Journal::Record>>();
  post([=](Timeline& timeline) { *record = timeline.record(); },
       [=, this, asked = recordAsked_ = recordWanted_, opening = openings_](const std::optional<Failure>& failure) {
         if (failure || asked != recordWanted_ || opening != openings_) return;
         if (!*record) return giveUpRecord();
         record_ = **record;
         if (!scene_->read(pageTable()).records) return adopt(scene_);
         const Json document = withRecord(*scene_->document, record_.strokes, record_.past);
         change([&] { return resolveScene(document, scene_->schemas); }, Change::record, {});
       });
}

void Lab::giveUpRecord() {
  runIsUntold_ = true;
  if (scene_->read(pageTable()).records)
    page_.showNotice("A link cannot hold all that has been done to this run. Reset, and recording goes on.", "error");
}

// Inside and Check make each pause a link. Otherwise a link loses its moment once the run has left it.
void Lab::keepMomentInLink() {
  const Moment named = momentIn(*scene_);
  if (seeks_ > 0 || frame().asked != scene_ || (!playing_ && !backends_.isIdle())) return;
  const Dock dock = scene_->read(pageTable()).dock;
  const bool keeps = named == frame().moment || (!playing_ && (dock == Dock::inside || dock == Dock::check));
  const Moment wanted = keeps && !runIsUntold_ ? frame().moment : Moment();
  if (wanted != named) set(keysOf(wanted));
}

bool Lab::advance(double seconds) {
  if (playing_ && scene_ && (hasContext_ || !isOnGpu())) {
    const PageSettings page = scene_->read(pageTable());
    backends_.active().allow(std::min(seconds, isOnGpu() ? kLongestGpuFrame : kLongestFrame) * page.pace * page.speed);
  }
  const bool isNew = backends_.work(kWorkPerFrame);
  if (!scene_) return isNew;
  keepMomentInLink();
  keepRecordInLink();
  return isNew;
}

}  // namespace eddy
