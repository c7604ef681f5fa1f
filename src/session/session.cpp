#include "session/session.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "scene/scene_reader.hpp"
#include "session/side_by_side.hpp"

namespace eddy {

void Session::load(const ScenePtr& scene) {
  const double needed = limits_.check(*scene);
  // The old run is kept until the new one stands, unless there is no room for both.
  const bool mustMakeRoom = engine_ && needed + limits_.check(*scene_) > limits_.bytes;
  if (mustMakeRoom) unload();
  try {
    engine_ = factory_(scene, *pool_);
  } catch (const std::exception&) {
    if (mustMakeRoom) reset();
    throw;
  }
  scene_ = scene;
  stepper_ = {};
  followEngine(scene);
  ++runNumber_;
  script_ = scene->strokes;
  playStrokes();
}

void Session::unload() {
  measured_.reset();
  state_ = {};
  stepper_ = {};
  engine_.reset();
}

void Session::update(const ScenePtr& scene) {
  if (!engine_ || scene->needsRestartAfter(*scene_)) {
    load(scene);
    return;
  }
  limits_.check(*scene);
  if (!scene->runsAs(*scene_)) {
    engine_->retune(scene);
    followEngine(scene);
  }
  scene_ = scene;
}

void Session::followEngine(const ScenePtr& scene) {
  measured_.reset();
  state_ = engine_->state();
  stepper_.adopt(engine_->step(), scene);
}

void Session::stroke(const Stroke& stroke) {
  measured_.reset();
  if (!stroke.isForBodies() || scene()->schema->hasBodies) engine().stroke(stroke);
}

void Session::setField(const std::string& name, std::span<const float> data) {
  measured_.reset();
  state_.write(name, data);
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

void Session::advanceToLast(std::string_view stage) {
  for (const Moment goal = lastMomentOf(stage); moment() < goal;) advanceStage();
}

void Session::playStrokes() {
  for (const RecordedStroke& due : std::ranges::equal_range(script_, clock().step, {}, &RecordedStroke::step))
    stroke(due.stroke);
}

std::optional<Session::Checkpoint> Session::save() {
  Checkpoint checkpoint{scene_, stepper_.time(), {}};
  if (!state_.keep(checkpoint.state)) return std::nullopt;
  return checkpoint;
}

void Session::restore(Checkpoint& checkpoint) {
  update(checkpoint.scene);
  checkpoint.state.rewind();
  state_.keep(checkpoint.state);
  stepper_.jumpTo(checkpoint.time);
  measured_.reset();
}

Session::Handover Session::handOver() {
  Handover handover{stepper_.time(), {}};
  for (const std::string& name : fieldNames()) {
    if (scene_->schema->find(name) != nullptr) handover.fields[name] = field(name);
  }
  return handover;
}

void Session::takeOver(const Handover& handover) {
  for (const auto& [name, array] : handover.fields)
    setField(name, resampled(array, field(name).shape, scene_->domain).data);
  stepper_.jumpTo(handover.time);
  followEngine(scene_);
}

void Session::advanceSlice() {
  if (stepper_.advanceSlice()) playStrokes();
}

bool Session::advanceStage() {
  const bool endsStep = stepper_.advanceStage();
  if (endsStep) playStrokes();
  return endsStep;
}

// What read(engine) gives, with any solve that is paused taken as finished.
template <class Read>
auto Session::peek(const Read& read) {
  decltype(read(engine())) result{};
  stepper_.peek([&] { result = read(engine()); });
  return result;
}

Array Session::field(const std::string& name) {
  return peek([&](Engine&) { return state_.read(name); });
}

Measures Session::measures(bool isForFrame) {
  if (runsOnGpu()) return peek([&](Engine& paused) { return paused.measure(isForFrame); });
  if (measured_ != moment()) measures_ = peek([&](Engine& paused) { return paused.measure(false); });
  measured_ = moment();
  return measures_;
}

std::string Session::notice() {
  std::string all;
  for (const std::string& notice : engine().notices() + scene_->notices) {
    if (!notice.empty()) all += (all.empty() ? "" : " ") + notice;
  }
  return all;
}

std::uint64_t Session::hash() {
  return peek([&](Engine&) { return state_.hash(); });
}

std::vector<std::vector<float>> Session::raceSolvers() {
  return peek([&](Engine& paused) { return paused.race(nextStage() == 0 || moment().iteration > 0); });
}

Readings Session::read() { return {scene_, clock(), moment(), stageNames(), measures(/*isForFrame=*/true), notice()}; }

std::optional<CellReport> Session::inspect(const ViewSettings& view) {
  return peek([&](Engine& paused) { return paused.inspect(view); });
}

void Session::draw(Pane& pane, bool withArrows) {
  ViewSettings view = viewOf(*pane.scene);
  view.arrows |= withArrows;
  const FieldSpec& field = viewedField(*pane.scene);
  // A pane is reused, perhaps after another engine has drawn in it.
  pane.picture.clear();
  stepper_.peek([&] { engine().draw(field, view, pane.picture); });
  pane.scale = chooseScale(field, view, pane.picture, pane.scale);
  if (pane.picture.field.channels > 1 && !pane.picture.glow && pane.scale.label != kVortexSpeed)
    pane.scale.inks = inksOf(*scene_, clock().time);
  pane.scale.unit = scene_->scales.units.of(pane.scale.label == kVortexSpeed ? Unit::speed : field.unit);
}

}  // namespace eddy
