#include "check/stage_runner.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "core/errors.hpp"
#include "scene/scene_reader.hpp"

namespace eddy::check {

StageRunner::StageRunner(Timeline timeline, const std::string& stage, std::int64_t step, std::optional<double> dt)
    : timeline_(std::move(timeline)), session_(&timeline_.chosen()), stage_(lowerCase(trim(stage))) {
  if (session_->scene()->hasDepth()) throw InputError("Only a scene with no depth can have its stages checked.");
  timeline_.runTo({step - 1});
  const Names names(session_->stageNames().begin(), session_->stageNames().end());
  if (std::ranges::count(names, stage_) == 0) {
    throw InputError(std::format("There is no stage {}; this scene has {}.{}", quote(stage), listAlternatives(names),
                                 suggest(stage_, names)));
  }
  const auto isAsAsked = [&] {
    session_->lastMomentOf(stage_);
    return !dt || std::abs(session_->dt() / session_->clock().substeps - *dt) <= 1e-6 * *dt;
  };
  if (!isAsAsked()) session_->set("dt", formatNumber(dt.value_or(0)));
  if (!isAsAsked())
    throw InputError(std::format("The input's dt is {}, and this scene splits so long a step.", dt.value_or(0)));
  std::optional<Session::Checkpoint> start = session_->save();
  if (!start) throw InputError(std::format("The {} engine's stages cannot be checked.", session_->scene()->engine));
  start_ = std::move(*start);
  goToStage({});
  usual_ = checkedFields();
  dt_ = session_->dt() / session_->clock().substeps;
}

void StageRunner::goToStage(const Fields& input) {
  session_->restore(start_);
  session_->advanceToLast(stage_);
  // Setting a field makes some schemes forget their past, so one that is already right is left alone.
  for (const auto& [name, array] : input) {
    if ((name != "liquid" || scene().usesFractions()) && array.data != usual_.at(name).data)
      session_->setField(name, array.data);
  }
}

Fields StageRunner::checkedFields() {
  Fields fields;
  for (const std::string& name : session_->fieldNames()) {
    if (session_->scene()->schema->find(name) != nullptr || isParticles(name) || name == "liquid")
      fields[name] = session_->field(name);
  }
  return fields;
}

Fields StageRunner::run(const Fields& input, const Overrides& keys) {
  goToStage(input);
  if (!keys.empty()) session_->update(withOverrides(scene(), keys));
  session_->advanceStage();
  return checkedFields();
}

Array StageRunner::fieldIfAny(const std::string& name) {
  return std::ranges::count(session_->fieldNames(), name) > 0 ? session_->field(name) : Array();
}

Fields StageRunner::asTaken(const Fields& input) {
  goToStage(input);
  return checkedFields();
}

}  // namespace eddy::check
