#include "session/session.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/errors.hpp"
#include "engines/flow_settings.hpp"
#include "scene/scene_reader.hpp"
#include "session/units.hpp"

namespace eddy {
namespace {

void requireOneOf(const std::string& name, const Names& names, const char* verb) {
  if (std::ranges::count(names, name) > 0) return;
  throw InputError(std::format("There is no field {} to {}; this scene has {}.{}", quote(name), verb,
                               listAlternatives(names), suggest(name, names)));
}

}  // namespace

double Limits::check(const Scene& scene) const {
  const Domain& domain = scene.domain;
  if (domain.ny > resolution) {
    throw InputError(std::format("resolution is {}, but the limit here is {}.", domain.ny, resolution));
  }
  const double pixelBytes = sizeof(float) * (scene.read(flowTable()).colored ? 4 : 1);
  const double needed = bytesNeeded(scene) + frames * pixelBytes * domain.nx * domain.ny;
  if (needed > bytes) {
    throw InputError(
        std::format("A grid of {} by {} needs {:.0f} MB of memory, and the limit here is {:.0f} MB. "
                    "Lower the resolution.",
                    domain.nx, domain.ny, needed / 1e6, bytes / 1e6));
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
  ++runNumber_;
  failure_.clear();
  scale_ = {};
  dt_ = 0;
  adopt(scene);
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
  engine_->retune(scene);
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

bool Session::advanceStage() {
  if (!isMidStep()) clock_.substeps = engine().substeps();
  Clock part = clock_;
  part.time += dt_ * clock_.substep / clock_.substeps;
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
  return true;
}

Array Session::field(const std::string& name) {
  Names names = fieldNames();
  std::ranges::copy(engine().derivedFieldNames(), std::back_inserter(names));
  requireOneOf(name, names, "read");
  return engine().field(name);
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

std::vector<Measure> Session::measures() {
  std::vector<Measure> all;
  engine().measure(all);
  return all;
}

void Session::draw(Frame& frame, bool withArrows) {
  ViewSettings view = scene_->read(viewTable());
  view.arrows |= withArrows;
  if (view.field == ViewedField::temperature && !scene_->hasHeat()) view.field = ViewedField::smoke;
  frame.scene = scene_;
  frame.clock = clock_;
  frame.notice = notice();
  frame.measures.clear();
  engine().measureForFrame(frame.measures);
  // A frame is reused, perhaps after another engine has drawn in it.
  frame.picture.clear();
  engine().draw(view, frame.picture);
  frame.scale = scale_ = chooseScale(view, frame.picture, scale_);
  if (!scene_->isLandscape()) frame.scale.unit = unitOf(nameOf(view.field), scene_->scales);
}

}  // namespace eddy
