#include "check/judge.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <format>
#include <ranges>

#include "check/mistakes.hpp"
#include "check/particles.hpp"

namespace eddy::check {

std::string flawIn(const std::string& name, const Array& array, const Array& model) {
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
  } else if (isParticles(name)) {
    hint = "Give a row for each particle of the input, with the same columns, and neither add nor remove any.";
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

bool Standard::excuses(int i, int j) const {
  if (excused.data.empty()) return false;
  return excused.data[std::clamp(j, 0, excused.shape[0] - 1) * excused.shape[1] +
                      std::clamp(i, 0, excused.shape[1] - 1)] != 0;
}

void Standard::judgeGrid(Verdict& verdict, const Array& array) const {
  const std::string& name = verdict.field;
  const Array& wanted = expected.at(name);
  Array given = name == "pressure" && !runner->scene().hasLiquid() ? levelledWith(wanted, array) : array;
  for (int k = 0; k < std::ssize(given.data); ++k) {
    const auto [j, i] = std::div(k, given.shape[1]);
    // A face is excused only between two cells that are.
    if (excuses(i, j) && excuses(i - (name == "u" ? 1 : 0), j - (name == "v" ? 1 : 0))) given.data[k] = wanted.data[k];
  }
  const Errors errors = verdict.errors.emplace(errorsBetween(given, wanted));
  // One component may be zero, and still carries the rounding of the other.
  const double size = name == "u" || name == "v" ? std::max(largestIn(expected.at("u")), largestIn(expected.at("v")))
                                                 : largestIn(comparable(name, wanted));
  const double change = name == "pressure" ? size : errorsBetween(wanted, input->at(name)).largest;
  verdict.allowed = tolerance * change + std::min(kRounding, tolerance) * size;
  verdict.passes = errors.largest <= verdict.allowed;
  verdict.given = given.data[errors.j * given.shape[1] + errors.i];
  verdict.expected = wanted.data[errors.j * given.shape[1] + errors.i];

  Picture& picture = verdict.error.picture;
  picture.field = {given.shape[1], given.shape[0], 1, plus(given, -1, wanted).data};
  picture.largestMagnitude = picture.rootMeanSquare = static_cast<float>(std::max(errors.largest, verdict.allowed));
  verdict.error.scale = chooseSignedScale("Error", picture, {});
}

// The errors are those of the column that is furthest out. A wrong place comes first, since the rest follow from it.
void Standard::judgeParticles(Verdict& verdict, const Array& array) const {
  const Array& wanted = expected.at(verdict.field);
  const int columns = wanted.shape[1];
  const double dx = runner->scene().cellWidth;
  const double speed = std::max(largestIn(input->at("u")), largestIn(input->at("v")));
  std::vector<double> allowed;
  for (int column = 0; column < columns; ++column) {
    const double size = std::max(largestIn(columnOf(wanted, column)), column / 2 == 1 ? speed : 1e-30);
    allowed.push_back(tolerance * (column < 2 ? speed * runner->dt() : size / 10) +
                      std::min(kRounding, tolerance) * size);
  }
  Array given = inOrderOf(wanted, array, allowed, dx);
  for (int first = 0; first < std::ssize(given.data); first += columns) {
    if (excuses(static_cast<int>(wanted.data[first] / dx), static_cast<int>(wanted.data[first + 1] / dx)))
      std::copy_n(&wanted.data[first], columns, &given.data[first]);
  }
  const auto errorsIn = [&](int column) { return errorsBetween(columnOf(given, column), columnOf(wanted, column)); };
  const auto excess = [&](int column) { return errorsIn(column).largest / allowed[column]; };
  const int candidates = std::max(excess(0), excess(1)) > 1 ? 2 : columns;
  const int worst = std::ranges::max(std::views::iota(0, candidates), {}, excess);
  Errors& errors = verdict.errors.emplace(errorsIn(worst));
  errors.i = worst;
  verdict.allowed = allowed[worst];
  verdict.passes = excess(worst) <= 1;
  verdict.given = given.data[errors.j * columns + worst];
  verdict.expected = wanted.data[errors.j * columns + worst];
  if (verdict.passes) return;
  verdict.cause =
      worst < 2
          ? "The particles are not where the flow takes them."
          : std::format(
                "The particles are in the right places, but their {} is wrong: look at the transfer from the grid.",
                std::array{"u", "v", "last column"}.at(worst - 2));
}

Verdict Standard::judge(const std::string& name, const Array& array) const {
  Verdict verdict{.field = name, .cause = flawIn(name, array, expected.at(name))};
  if (!verdict.cause.empty()) return verdict;
  verdict.passes = array.data.empty();
  if (!array.data.empty()) isParticles(name) ? judgeParticles(verdict, array) : judgeGrid(verdict, array);
  return verdict;
}

std::vector<Verdict> Standard::judge(const Fields& answer) const {
  std::vector<Verdict> verdicts;
  for (const auto& [name, array] : answer)
    verdicts.push_back(expected.contains(name) ? judge(name, array) : Verdict{.field = name});
  return verdicts;
}

}  // namespace eddy::check
