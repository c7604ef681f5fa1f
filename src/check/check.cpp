#include "check/check.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "check/mistakes.hpp"
#include "check/other_ways.hpp"
#include "core/errors.hpp"

namespace eddy::check {

namespace {

Names namesOf(const Fields& fields) {
  Names names;
  for (const auto& [name, array] : fields) names.push_back(name);
  return names;
}

Fields known(const Fields& fields, const Fields& usual) {
  Fields kept = fields;
  std::erase_if(kept, [&](const auto& field) { return !usual.contains(field.first); });
  return kept;
}

Fields wholeInput(const Fields& given, const Fields& usual) {
  Fields input = known(given, usual);
  if (input.empty() && !given.empty())
    throw InputError(std::format("The input has none of {}.", listAlternatives(namesOf(usual))));
  for (const auto& [name, array] : input) {
    const std::string flaw = flawIn(name, array, usual.at(name));
    if (!flaw.empty()) throw InputError(std::format("The input's {} cannot be used. {}", name, flaw));
  }
  input.insert(usual.begin(), usual.end());
  return input;
}

}  // namespace

Outcome checkStage(StageRunner& runner, const Fields& input, const Fields& output, double tolerance) {
  const Fields start = wholeInput(input, runner.usualInput());
  const Fields expected = runner.run(start);
  const Fields given = known(output, expected);
  Names changed = namesOf(expected);
  std::erase_if(changed, [&](const std::string& name) {
    // Any other stage only clears the pressure of cells that have lost their equation.
    return expected.at(name).data == start.at(name).data ||
           (name == "pressure" && !runner.stage().ends_with("project"));
  });
  Names missing = changed;
  std::erase_if(missing, [&](const std::string& name) { return given.contains(name); });
  if (given.empty() || (!changed.empty() && missing == changed)) {
    throw InputError(std::format("The output has none of {}. Name each file after its field, as in smoke.npy.",
                                 listAlternatives(changed.empty() ? namesOf(expected) : changed)));
  }
  if (given.contains("u") != given.contains("v") && runner.stage().ends_with("project"))
    throw InputError("The output must have both u and v, or neither.");

  Outcome outcome;
  if (changed.empty()) outcome.notes.emplace_back("The stage changes nothing in this input, so it tests little.");
  if (!missing.empty()) {
    outcome.notes.push_back(
        std::format("The stage also changes what you left out, so that is not checked: the output has no {}.",
                    listAlternatives(missing)));
  }
  outcome.missing = missing;
  const Standard usual{&runner, &start, expected, tolerance};
  outcome.verdicts = usual.judge(given);
  if (std::ranges::all_of(outcome.verdicts, &Verdict::passes)) return outcome;

  if (const std::optional<OtherWay> way = findOtherWay(runner, usual, given)) {
    outcome.notes = outcome.notes + way->notes;
    if (way->isAsGood && way->standard) outcome.verdicts = way->standard->judge(given);
    for (Verdict& verdict : outcome.verdicts) {
      verdict.passes |= way->isAsGood;
      if (!verdict.passes) verdict.cause = way->notes.back();
    }
    return outcome;
  }
  // What is wrong is told against the stage as the manual gives it, with nothing random or added.
  // Particles that are right by some good scheme say which scheme the grid is to be held to.
  const std::optional<OtherWay> ofParticles =
      given.contains("particles") ? findOtherWay(runner, usual, {*given.find("particles")}) : std::nullopt;
  const Standard* own =
      ofParticles && ofParticles->isAsGood && ofParticles->standard ? &*ofParticles->standard : nullptr;
  const Overrides plainly = plainKeys(runner.scene());
  const Fields plain = own != nullptr ? own->expected : (plainly.empty() ? expected : runner.run(start, plainly));
  outcome.verdicts = (own != nullptr ? *own : Standard{&runner, &start, plain, tolerance}).judge(given);
  // A layout that is wrong is wrong on the grid.
  const auto onGrid = [](Fields fields) {
    std::erase_if(fields, [](const auto& field) { return field.second.shape.size() != 2 || isParticles(field.first); });
    return fields;
  };
  const std::map<std::string, std::string> causes = diagnose(runner, onGrid(start), onGrid(plain), onGrid(given));
  for (Verdict& verdict : outcome.verdicts) {
    if (verdict.passes) continue;
    if (causes.contains(verdict.field)) verdict.cause = causes.at(verdict.field);
    const std::vector<float>& values = given.at(verdict.field).data;
    if (verdict.errors && largestIn(given.at(verdict.field)) == 0) verdict.cause = "It is all zeros.";
    if (values == start.at(verdict.field).data) verdict.cause = "It is the input, unchanged.";
  }
  return outcome;
}

}  // namespace eddy::check
