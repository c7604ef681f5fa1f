#include "check/mistakes.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <optional>
#include <utility>

#include "core/errors.hpp"

namespace eddy::check {

namespace {

// The most of the error that may be left once a mistake is allowed for. A shift is imitated only roughly.
constexpr double kLeftByExactMistake = 0.1;
constexpr double kLeftByShift = 0.45;

using Change = std::function<Array(const std::string& name, const Array&)>;

Fields changed(Fields fields, const Change& change) {
  for (auto& [name, array] : fields) array = change(name, array);
  return fields;
}

bool isVelocity(const std::string& name) { return name == "u" || name == "v"; }

class Diagnosis {
 public:
  Diagnosis(StageRunner& runner, const Fields& input, const Fields& expected, const Fields& given)
      : runner_(&runner), input_(&input), expected_(&expected), given_(&given) {}

  std::map<std::string, std::string> find() && {
    tryFactors();
    tryLayouts();
    tryShifts();
    return std::move(causes_);
  }

 private:
  void tryLayouts() {
    const std::string isTransposed =
        "The array is transposed. Eddy's are indexed [j, i]: the row, which is y, comes first.";
    const Change transpose = [](const std::string&, const Array& array) { return transposed(array); };
    consider(isTransposed, changed(*expected_, transpose));
    for (const Change& after : {transpose, kUnchanged}) {
      consider(isTransposed, rerun(transpose, after));
      consider(isTransposed, rerun([](const std::string& name,
                                      const Array& array) { return isVelocity(name) ? array : transposed(array); },
                                   after));
    }
    if (Fields swapped = changed(*expected_, transpose); swapped.contains("u")) {
      std::swap(swapped["u"], swapped["v"]);
      consider(isTransposed + " Here u and v have changed places too.", swapped);
    }

    const std::string isFlipped = "The y axis is flipped. Eddy's row 0 is at the bottom, and v is positive upwards.";
    const Change flip = [](const std::string&, const Array& array) { return flipped(array); };
    const Change mirror = [](const std::string& name, const Array& array) {
      return times(name == "v" ? -1 : 1, flipped(array));
    };
    for (const Change& change : {flip, mirror}) {
      consider(isFlipped, changed(*expected_, change));
      for (const Change& after : {change, kUnchanged}) consider(isFlipped, rerun(change, after));
    }
  }

  void tryFactors() {
    const double dx = runner_->scene().cellWidth;
    const double dt = runner_->dt();
    tryFactor(-1, "It has the wrong sign", true);
    const std::vector<std::pair<double, std::string>> factors{
        {dt, "dt"}, {dx, "dx"}, {dx * dx, "dx²"}, {dt / dx, "dt/dx"}, {dx * dx / dt, "dx²/dt"}, {dt * dx, "dt dx"}};
    for (const auto& [factor, name] : factors) {
      // In many scenes dt equals dx, and nothing can tell them apart.
      Names alike;
      for (const auto& other : factors) {
        if (std::abs(other.first / factor - 1) < 1e-3) alike.push_back(other.second);
      }
      tryFactor(1 / factor, std::format("A factor of {} is missing", listAlternatives(alike)));
      tryFactor(factor, std::format("A division by {} is missing", listAlternatives(alike)));
    }
  }

  void tryFactor(double factor, const std::string& cause, bool isSign = false) {
    const std::string how = isSign ? "the negative of Eddy's" : std::format("{:.4g} times Eddy's", factor);
    consider(std::format("{}: your field is {}.", cause, how),
             changed(*expected_, [=](const std::string&, const Array& array) { return times(factor, array); }));
    consider(std::format("{}: the change that you make is {}.", cause, how),
             withChange([=](const std::string&, const Array& change) { return times(factor, change); }));
    if (runner_->stage() != "advect") return;
    const auto scaling = [](double by) -> Change {
      return [=](const std::string& name, const Array& array) { return times(isVelocity(name) ? by : 1, array); };
    };
    consider(std::format("{}: the distance that you trace back is {}.", cause, how),
             rerun(scaling(factor), scaling(1 / factor)));
  }

  void tryShifts() {
    for (const int up : {-1, 0, 1}) {
      for (const int across : {-1, 0, 1}) {
        if (across == 0 && up == 0) continue;
        const char* axes = across == 0 ? "y" : (up == 0 ? "x" : "x and y");
        const std::string cause =
            std::format("There is a half-cell offset in {}. Check where each sample lies in its cell.", axes);
        const Change shift = [=](const std::string&, const Array& array) { return halfShifted(array, across, up); };
        // As when faces are taken for centres, or for corners.
        const Change unstagger = [=](const std::string& name, const Array& array) {
          return isVelocity(name) ? halfShifted(array, name == "u" ? across : 0, name == "v" ? up : 0) : array;
        };
        const Change toCorners = [=](const std::string& name, const Array& array) {
          return isVelocity(name) ? halfShifted(array, name == "v" ? across : 0, name == "u" ? up : 0) : array;
        };
        const Change velocityOnly = [=](const std::string& name, const Array& array) {
          return isVelocity(name) ? shift(name, array) : array;
        };
        consider(cause, changed(*expected_, shift), kLeftByShift);
        consider(cause, withChange(shift), kLeftByShift);
        for (const Change& before : {unstagger, toCorners, velocityOnly, shift})
          consider(cause, rerun(before, kUnchanged), kLeftByShift);
      }
    }
  }

  // The stage's own change to each field is altered.
  [[nodiscard]] Fields withChange(const Change& alter) const {
    return changed(*expected_, [&](const std::string& name, const Array& array) {
      return name == "pressure" ? alter(name, array)
                                : plus(input_->at(name), 1, alter(name, plus(array, -1, input_->at(name))));
    });
  }

  // Empty if the mistake cannot be made on this grid, or blows up.
  Fields rerun(const Change& before, const Change& after) {
    const Fields misread = changed(*input_, before);
    if (std::ranges::any_of(misread,
                            [&](const auto& field) { return field.second.shape != input_->at(field.first).shape; }))
      return {};
    try {
      Fields result = runner_->run(misread);
      std::erase_if(result, [](const auto& field) { return isParticles(field.first); });
      return changed(result, after);
    } catch (const std::runtime_error&) {
      return {};
    }
  }

  void consider(const std::string& cause, const Fields& predicted, double mostLeft = kLeftByExactMistake) {
    for (const auto& [name, given] : *given_) {
      if (!predicted.contains(name) || predicted.at(name).shape != given.shape) continue;
      const auto errorFrom = [&](const Array& other) {
        return errorsBetween(comparable(name, given), comparable(name, other)).l2;
      };
      const Array& expected = expected_->at(name);
      // A tiny factor would otherwise explain any stage that did nothing.
      const Array nothing = name == "pressure" ? times(0, given) : input_->at(name);
      const double whole = expected.shape == given.shape ? std::min(errorFrom(expected), errorFrom(nothing))
                                                         : errorFrom(times(0, given));
      const double left = errorFrom(predicted.at(name)) / whole;
      // The first of two that fit alike is the simpler.
      if (!(left < mostLeft) || (least_.contains(name) && left > 0.5 * least_[name] - 1e-4)) continue;
      least_[name] = left;
      causes_[name] = cause;
    }
  }

  static inline const Change kUnchanged = [](const std::string&, const Array& array) { return array; };

  StageRunner* runner_;
  const Fields* input_;
  const Fields* expected_;
  const Fields* given_;
  std::map<std::string, double> least_;
  std::map<std::string, std::string> causes_;
};

}  // namespace

Array comparable(const std::string& name, const Array& array) {
  return name == "pressure" ? withoutMean(array) : array;
}

std::map<std::string, std::string> diagnose(StageRunner& runner, const Fields& input, const Fields& expected,
                                            const Fields& given) {
  return Diagnosis(runner, input, expected, given).find();
}

}  // namespace eddy::check
