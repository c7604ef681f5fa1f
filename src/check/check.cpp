#include "check/check.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "check/mistakes.hpp"
#include "core/errors.hpp"

namespace eddy::check {

namespace {

// Of a field's largest value. MATLAB's csvwrite keeps only five digits.
constexpr double kRounding = 1e-4;

Names namesOf(const Fields& fields) {
  Names names;
  for (const auto& [name, array] : fields) names.push_back(name);
  return names;
}

// Empty if there is nothing wrong.
std::string flawIn(const Array& array, const Array& model) {
  if (array.shape == model.shape) {
    const auto bad = std::ranges::find_if(array.data, [](float value) { return !std::isfinite(value); });
    if (bad == array.data.end()) return "";
    const auto at = bad - array.data.begin();
    return std::format("It has {} at row {}, column {}. Look for a division by zero, or a cell that was never set.",
                       std::isnan(*bad) ? "a NaN" : "an infinity", at / array.shape[1], at % array.shape[1]);
  }
  std::string hint = "Check the resolution, and that the scene and its keys are those that made the input.";
  if (array.shape.size() != 2) {
    hint = "Save it as a 2D array.";
  } else if (const int rows = array.shape[0] - model.shape[0], columns = array.shape[1] - model.shape[1];
             rows == 2 && columns == 2) {
    hint = "Leave out the ghost cells.";
  } else if (rows == -columns && array.shape[0] == model.shape[1]) {
    hint = "It looks transposed: the row, which is y, comes first.";
  } else if (std::abs(rows) <= 1 && std::abs(columns) <= 1) {
    hint = "On a staggered grid u has one more column than there are cells, and v one more row.";
  }
  return std::format("Its shape is {}, but must be {}. {}", shapeOf(array), shapeOf(model), hint);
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
    const std::string flaw = flawIn(array, usual.at(name));
    if (!flaw.empty()) throw InputError(std::format("The input's {} cannot be used. {}", name, flaw));
  }
  input.insert(usual.begin(), usual.end());
  return input;
}

// The stage's effect on a field; for pressure, all of it.
double changeIn(const std::string& name, const Fields& input, const Fields& expected) {
  return name == "pressure" ? largestIn(withoutMean(expected.at(name)))
                            : errorsBetween(expected.at(name), input.at(name)).largest;
}

Verdict judge(const std::string& name, const Array& array, const Fields& input, const Fields& expected,
              double tolerance) {
  Verdict verdict{.field = name, .cause = flawIn(array, expected.at(name))};
  if (!verdict.cause.empty()) return verdict;
  const Array given = comparable(name, array);
  const Array wanted = comparable(name, expected.at(name));
  const Errors errors = verdict.errors.emplace(errorsBetween(given, wanted));
  // One component may be zero, and still carries the rounding of the other.
  const double size = name == "u" || name == "v" ? std::max(largestIn(expected.at("u")), largestIn(expected.at("v")))
                                                 : largestIn(wanted);
  verdict.allowed = tolerance * changeIn(name, input, expected) + std::min(kRounding, tolerance) * size;
  verdict.passes = errors.largest <= verdict.allowed;
  verdict.given = given.data[errors.j * given.shape[1] + errors.i];
  verdict.expected = wanted.data[errors.j * given.shape[1] + errors.i];

  Picture& picture = verdict.error.picture;
  picture.field = {given.shape[1], given.shape[0], 1, plus(given, -1, wanted).data};
  picture.largestMagnitude = picture.rootMeanSquare = static_cast<float>(std::max(errors.largest, verdict.allowed));
  verdict.error.scale = chooseSignedScale("Error", picture, {});
  return verdict;
}

// Two solvers that stop at one tolerance stop in different places. An answer is right if it is within the tolerance,
// and finishing its solve gives what finishing Eddy's does.
bool isAnotherProjection(StageRunner& runner, const Fields& input, const Fields& output, double tolerance) {
  if (runner.scene().engine != "mac" || runner.stage() != "project") return false;
  const Overrides exactly{
      {"pressure", "multigrid"}, {"tolerance", "1e-9"}, {"iterations", "60"}, {"warm_start", "0"}, {"viscosity", "0"}};
  const Fields converged = runner.run(input, exactly);
  Fields finished = output;
  if (output.contains("u")) {
    const double rounding =
        4 * std::min(kRounding, tolerance) * largestIn(output.at("u")) * runner.dt() / runner.scene().cellWidth;
    const Fields taken = runner.asTaken(output);
    if (runner.divergence() > 1.5 * runner.scene().value("tolerance") + rounding) return false;
    // Setting a field puts its edges right, which must not hide a leak through a wall.
    const auto isIntact = [&](const char* name) {
      return judge(name, taken.at(name), input, output, tolerance).passes;
    };
    if (!isIntact("u") || !isIntact("v")) return false;
    finished = runner.run(output, exactly);
    if (output.contains("pressure")) finished["pressure"] = plus(finished["pressure"], 1, output.at("pressure"));
  }
  return std::ranges::all_of(namesOf(output), [&](const std::string& name) {
    return judge(name, finished.at(name), input, converged, tolerance).passes;
  });
}

}  // namespace

Outcome checkStage(StageRunner& runner, const Fields& input, const Fields& output, double tolerance) {
  const Fields start = wholeInput(input, runner.usualInput());
  const Fields expected = runner.run(start);
  const Fields given = known(output, expected);
  Names changed = namesOf(expected);
  std::erase_if(changed, [&](const std::string& name) { return expected.at(name).data == start.at(name).data; });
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
  if (!missing.empty())
    outcome.notes.push_back(std::format("Not checked, since the output has no {}.", listAlternatives(missing)));
  for (const auto& [name, array] : given) outcome.verdicts.push_back(judge(name, array, start, expected, tolerance));
  if (std::ranges::all_of(outcome.verdicts, &Verdict::passes)) return outcome;

  const bool isSound =
      std::ranges::all_of(outcome.verdicts, [](const Verdict& verdict) { return verdict.errors.has_value(); });
  if (isSound && isAnotherProjection(runner, start, given, tolerance)) {
    for (Verdict& verdict : outcome.verdicts) verdict.passes = true;
    outcome.notes.emplace_back("Your solver stopped at another point than Eddy's, and on its way to the same answer.");
    return outcome;
  }
  Fields wrong = given;
  std::erase_if(wrong, [](const auto& field) { return field.second.shape.size() != 2; });
  const std::map<std::string, std::string> causes = diagnose(runner, start, expected, wrong);
  for (Verdict& verdict : outcome.verdicts) {
    if (verdict.passes) continue;
    if (causes.contains(verdict.field)) verdict.cause = causes.at(verdict.field);
    if (given.at(verdict.field).data == start.at(verdict.field).data) verdict.cause = "It is the input, unchanged.";
  }
  return outcome;
}

}  // namespace eddy::check
