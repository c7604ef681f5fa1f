#include "session/session.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/errors.hpp"
#include "engines/flow_settings.hpp"
#include "scene/scene_reader.hpp"
#include "session/workload.hpp"

namespace eddy {
namespace {

void requireOneOf(const std::string& name, const Names& names, const char* verb) {
  if (std::ranges::count(names, name) > 0) return;
  throw InputError(std::format("There is no field {} to {}; this scene has {}.{}", quote(name), verb,
                               listAlternatives(names), suggest(name, names)));
}

}  // namespace

double Limits::check(const Scene& scene, double alreadyUsed) const {
  const Domain& domain = scene.domain;
  if (domain.ny > resolution) {
    throw InputError(std::format("resolution is {}, but the limit here is {}.", domain.ny, resolution));
  }
  const double pixelBytes = sizeof(float) * (scene.read(flowTable()).colored ? 4 : 1);
  const double needed = alreadyUsed + bytesNeeded(scene) + frames * pixelBytes * domain.nx * domain.ny;
  if (needed > bytes) {
    throw InputError(
        std::format("A grid of {} by {} needs {:.0f} MB of memory, and the limit here is {:.0f} MB. "
                    "Lower the resolution.",
                    domain.nx, domain.ny, needed / 1e6, bytes / 1e6));
  }
  if (workOf(scene) > work) {
    throw InputError(
        std::format("The scene's items and formulas are too much work for a page: {:.2g} times its limit. "
                    "Lower the resolution, or use eddy run.",
                    workOf(scene) / work));
  }
  return needed;
}

void Session::load(const ScenePtr& scene) {
  const double needed = limits_.check(*scene);
  // The old run is kept until the new one stands, unless there is no room for both.
  const bool mustMakeRoom = engine_ && needed + limits_.check(*scene_) > limits_.bytes;
  if (mustMakeRoom) engine_.reset();
  try {
    engine_ = factory_(scene, *pool_);
  } catch (const std::exception&) {
    if (mustMakeRoom) reset();
    throw;
  }
  stageNames_ = engine_->stageNames();
  nextStage_ = 0;
  clock_ = {};
  iteration_ = 0;
  ++runNumber_;
  failure_.clear();
  dt_ = 0;
  adopt(scene);
  script_ = scene->strokes;
  playStrokes();
}

void Session::unload() {
  engine_.reset();
  dt_ = 0;
}

void Session::update(const ScenePtr& scene) {
  if (!engine_ || scene->needsRestartAfter(*scene_)) {
    load(scene);
    return;
  }
  limits_.check(*scene);
  if (!scene->runsAs(*scene_)) {
    engine_->retune(scene);
    iteration_ = 0;
  }
  adopt(scene);
}

void Session::adopt(const ScenePtr& scene) {
  scene_ = scene;
  if (dt_ != scene->value("dt")) epoch_ = clock_;
  dt_ = scene->value("dt");
}

void Session::set(const std::string& key, const std::string& value) { update(withOverrides(*scene_, {{key, value}})); }

Engine& Session::engine() {
  if (!engine_) throw RunError("No scene is loaded.");
  return *engine_;
}

void Session::step() {
  while (!advanceStage()) {
  }
}

void Session::playStrokes() {
  for (const RecordedStroke& due : std::ranges::equal_range(script_, clock_.step, {}, &RecordedStroke::step))
    stroke(due.stroke);
}

std::optional<Session::Checkpoint> Session::save() {
  Checkpoint checkpoint{scene_, clock_, epoch_, {}};
  if (!engine().keepState(checkpoint.state)) return std::nullopt;
  return checkpoint;
}

void Session::restore(Checkpoint& checkpoint) {
  update(checkpoint.scene);
  checkpoint.state.rewind();
  engine().keepState(checkpoint.state);
  clock_ = checkpoint.clock;
  epoch_ = checkpoint.epoch;
  nextStage_ = 0;
  iteration_ = 0;
  failure_.clear();
}

// Gives the clock for the part of the step that the next stage is in.
Clock Session::enterStage() {
  if (!isMidStep()) clock_.substeps = engine().substeps();
  Clock part = clock_;
  part.time += dt_ * clock_.substep / clock_.substeps;
  return part;
}

void Session::advanceToLast(std::string_view stage) {
  enterStage();
  while (clock_.substep + 1 < clock_.substeps || stageNames_[nextStage_] != stage) advanceStage();
}

void Session::advanceSlice() {
  // The first stage never iterates, and entering it is not free.
  if (isMidStep() && failure_.empty() && engine().iterate(nextStage_, enterStage())) {
    ++iteration_;
  } else {
    advanceStage();
  }
}

bool Session::advanceStage() {
  const Clock part = enterStage();
  iteration_ = 0;
  if (failure_.empty() && !engine().runStage(nextStage_, part)) {
    failure_ = std::format(
        "The flow stopped being finite in the {} stage of step {}. Check the scene's formulas, or "
        "try a smaller dt, and reset.",
        stageNames_[nextStage_], clock_.step + 1);
  }
  if (!failure_.empty()) throw RunError(failure_);
  if (++nextStage_ < stageNames_.size()) return false;
  nextStage_ = 0;
  if (++clock_.substep < clock_.substeps) return false;
  clock_.substep = 0;
  ++clock_.step;
  clock_.time = epoch_.time + static_cast<double>(clock_.step - epoch_.step) * dt_;
  playStrokes();
  return true;
}

Array Session::field(const std::string& name) {
  Names names = fieldNames();
  std::ranges::copy(engine().derivedFieldNames(), std::back_inserter(names));
  requireOneOf(name, names, "read");
  Array found;
  engine().peek([&] { found = engine().field(name); });
  return found;
}

void Session::setField(const std::string& name, std::span<const float> data) {
  requireOneOf(name, fieldNames(), "set");
  const Array present = engine().field(name);
  if (data.size() != present.data.size()) {
    std::string shape;
    for (const int length : present.shape) shape += std::format(", {}", length);
    throw InputError(std::format("{} has shape ({}), so it needs {} values, not {}.", name, shape.substr(2),
                                 present.data.size(), data.size()));
  }
  const auto bad = std::ranges::find_if(data, [](float value) { return !std::isfinite(value); });
  if (bad != data.end()) throw InputError(std::format("Value {} of {} is not finite.", bad - data.begin(), name));
  engine().setField(name, data);
}

std::vector<Measure> Session::measures(bool isForFrame) {
  std::vector<Measure> all;
  engine().peek([&] { isForFrame ? engine().measureForFrame(all) : engine().measure(all); });
  return all;
}

std::uint64_t Session::hash() {
  std::uint64_t value = 0;
  engine().peek([&] { value = engine().hash(); });
  return value;
}

std::vector<std::vector<float>> Session::raceSolvers() {
  std::vector<std::vector<float>> races;
  engine().peek([&] { races = engine().raceSolvers(nextStage_ == 0 || iteration_ > 0); });
  return races;
}

void Session::describe(Frame& frame) {
  const ViewSettings view = frame.scene->read(viewTable());
  frame.clock = clock_;
  frame.moment = moment();
  frame.stageNames = stageNames_;
  frame.notice = notice();
  frame.measures.clear();
  engine().peek([&] {
    engine().measureForFrame(frame.measures);
    frame.cell = engine().inspect(view.cellI, view.cellJ);
  });
}

void Session::draw(Pane& pane, bool withArrows) {
  ViewSettings view = pane.scene->read(viewTable());
  view.arrows |= withArrows;
  const FieldSpec& field = viewedField(*pane.scene);
  // A pane is reused, perhaps after another engine has drawn in it.
  pane.picture.clear();
  engine().peek([&] { engine().draw(field, view, pane.picture); });
  pane.scale = chooseScale(field, view, pane.picture, pane.scale);
  pane.scale.unit = scene_->scales.units.of(field.unit);
}

}  // namespace eddy
