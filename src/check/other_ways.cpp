#include "check/other_ways.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <format>

#include "scene/scene_reader.hpp"

namespace eddy::check {
namespace {

// Two solvers that stop at one tolerance stop in different places. An answer is right if it is within the tolerance,
// and finishing its solve gives what finishing Eddy's does.
bool isAnotherProjection(StageRunner& runner, const Standard& usual, const Fields& output) {
  const Fields& input = *usual.input;
  const double tolerance = usual.tolerance;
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
      return Standard{&runner, &input, output, tolerance}.judge(name, taken.at(name)).passes;
    };
    if (!isIntact("u") || !isIntact("v")) return false;
    finished = runner.run(output, exactly);
    if (output.contains("pressure")) finished["pressure"] = plus(finished["pressure"], 1, output.at("pressure"));
  }
  std::erase_if(finished, [&](const auto& field) { return !output.contains(field.first); });
  return Standard{&runner, &input, converged, tolerance}.accepts(finished);
}

// Of the samples within `reach` of one, those that `counts` picks: the least and the greatest.
template <class Counts>
Range rangeAround(const Array& array, int i, int j, int reach, const Counts& counts) {
  Range range{INFINITY, -INFINITY};
  for (int row = std::max(j - reach, 0); row <= std::min(j + reach, array.shape[0] - 1); ++row) {
    for (int column = std::max(i - reach, 0); column <= std::min(i + reach, array.shape[1] - 1); ++column) {
      const double value = array.data[row * array.shape[1] + column];
      if (counts(column, row)) range = {std::min(range.min, value), std::max(range.max, value)};
    }
  }
  return range;
}

// Any way will do that keeps the liquid's faces, and gives those beside them a value from among theirs.
bool isAnotherExtrapolation(const Standard& usual, const Fields& answer) {
  if (usual.runner->stage() != "extrapolate" || !answer.contains("u") || !answer.contains("v")) return false;
  Fields others = answer;
  for (const char* velocity : {"u", "v"}) others.erase(velocity);
  if (!usual.accepts(others)) return false;
  const Array& liquid = usual.expected.at("liquid");
  const auto holdsLiquid = [&](int i, int j) {
    return i >= 0 && j >= 0 && i < liquid.shape[1] && j < liquid.shape[0] &&
           liquid.data[j * liquid.shape[1] + i] >= 0.5F;
  };
  return std::ranges::all_of(std::array{0, 1}, [&](int axis) {
    const std::string name = axis == 0 ? "u" : "v";
    const Array& before = usual.input->at(name);
    const auto isWet = [&](int i, int j) { return holdsLiquid(i, j) || holdsLiquid(i - (1 - axis), j - axis); };
    const double slack = kRounding * largestIn(before);
    for (int k = 0; k < std::ssize(before.data); ++k) {
      const auto [j, i] = std::div(k, before.shape[1]);
      const bool isBeside = isWet(i - 1, j) || isWet(i + 1, j) || isWet(i, j - 1) || isWet(i, j + 1);
      const Range range = rangeAround(before, i, j, isWet(i, j) ? 0 : 2, isWet);
      const double value = answer.at(name).data[k];
      const bool isWall = usual.expected.at(name).data[k] == 0 && value == 0;
      if ((isWet(i, j) || isBeside) && !isWall && (value < range.min - slack || value > range.max + slack))
        return false;
    }
    return true;
  });
}

// A path that comes near a solid can be mended in many ways, and so can the velocity of air that no particle reaches.
void excuseCells(StageRunner& runner, Standard& standard, Names& notes) {
  const Domain& domain = runner.scene().domain;
  const bool advects = runner.stage() == "advect";
  Array excused{{domain.ny, domain.nx}, std::vector<float>(domain.cells())};
  const Array open = runner.fieldIfAny("open_u");
  if (!open.data.empty() && (advects || runner.stage() == "forces" || runner.stage() == "sources")) {
    const auto any = [](int, int) { return true; };
    for (int k = 0; k < std::ssize(excused.data); ++k) {
      const auto [j, i] = std::div(k, domain.nx);
      double speed = 0;
      for (const char* name : {"u", "v"}) {
        const Range near = rangeAround(standard.input->at(name), i, j, 2, any);
        speed = std::max({speed, -near.min, near.max});
      }
      const int reach = advects ? 3 + static_cast<int>(std::min(speed * runner.dt() / domain.dx, 16.0)) : 2;
      excused.data[k] = rangeAround(open, i, j, reach, any).min < 1 ? 1 : 0;
    }
    notes.emplace_back("Within reach of a solid there is more than one good way, so the cells there were not checked.");
  }
  if (advects && runner.scene().hasLiquid() && !runner.scene().usesFractions()) {
    std::vector<bool> isWet(domain.cells());
    const Array& particles = standard.expected.at("particles");
    for (std::size_t first = 0; first < particles.data.size(); first += particles.shape[1])
      isWet[static_cast<int>(particles.data[first + 1] / domain.dx) * domain.nx +
            static_cast<int>(particles.data[first] / domain.dx)] = true;
    for (std::size_t k = 0; k < isWet.size(); ++k) excused.data[k] += isWet[k] ? 0 : 1;
    notes.emplace_back("Faces between cells of air were not checked.");
  }
  standard.excused = std::move(excused);
}

const char* keyOfAddition(const Scene& scene) { return scene.hasLiquid() ? "volume_correction" : "reseed"; }

struct Scheme {
  Override key;
  bool isAsGood;
};

// For each choice that a student has: the schemes other than the scene's own.
std::vector<std::vector<Scheme>> choicesIn(const Scene& scene, const Fields& fields) {
  std::vector<std::vector<Scheme>> choices;
  const auto offer = [&](const char* key, const Names& values, const Names& equals) {
    const Setting* setting = scene.find(key);
    if (setting == nullptr || !scene.applies(setting->parameter)) return;
    const std::string own = setting->text();
    std::vector<Scheme>& others = choices.emplace_back();
    for (const std::string& value : values) {
      if (value != own)
        others.push_back(
            {{setting->parameter.key, value}, std::ranges::count(equals, own) * std::ranges::count(equals, value) > 0});
    }
  };
  offer("backtrace", {"midpoint", "heun", "euler"}, {"midpoint", "heun", "shared"});
  offer("interpolation", {"fedkiw", "monotone", "linear", "cubic"}, {"fedkiw", "monotone"});
  if (!fields.contains("particles")) return choices;
  offer("particle_path", scene.hasLiquid() ? Names{"midpoint", "heun", "euler"} : Names{"heun", "euler"},
        {"auto", "midpoint", "heun"});
  offer(keyOfAddition(scene), {"0"}, {"0", "1"});
  offer("pic", {"0", "1"}, {});
  return choices;
}

// Every combination, those with the fewest changes first.
std::vector<std::vector<Scheme>> combinationsOf(const std::vector<std::vector<Scheme>>& choices) {
  std::vector<std::vector<Scheme>> all{{}};
  for (const std::vector<Scheme>& others : choices) {
    for (std::size_t k = 0, earlier = all.size(); k < earlier; ++k) {
      for (const Scheme& scheme : others) all.emplace_back(std::vector(all[k])).push_back(scheme);
    }
  }
  std::ranges::stable_sort(all, {}, [](const std::vector<Scheme>& schemes) {
    return std::pair(!std::ranges::all_of(schemes, &Scheme::isAsGood), schemes.size());
  });
  return all;
}

}  // namespace

Overrides plainKeys(const Scene& scene) {
  const Setting* addition = scene.find(keyOfAddition(scene));
  if (addition == nullptr || !scene.applies(addition->parameter)) return {};
  return {{addition->parameter.key, "0"}};
}

std::optional<OtherWay> findOtherWay(StageRunner& runner, const Standard& usual, const Fields& answer) {
  const bool isSound =
      std::ranges::all_of(usual.judge(answer), [](const Verdict& verdict) { return verdict.errors.has_value(); });
  if (isSound && isAnotherProjection(runner, usual, answer))
    return OtherWay{{"Your solver stopped at another point than Eddy's, and on its way to the same answer."}};
  if (isSound && isAnotherExtrapolation(usual, answer))
    return OtherWay{{"You carry the velocity into the air in another way than Eddy's, and a sound one."}};
  const auto choices =
      runner.stage() == "advect" ? choicesIn(runner.scene(), usual.expected) : std::vector<std::vector<Scheme>>();
  for (const std::vector<Scheme>& schemes : combinationsOf(choices)) {
    Overrides keys;
    std::string pairs;
    for (const Scheme& scheme : schemes) {
      keys.push_back(scheme.key);
      pairs += std::format("{}{}={}", pairs.empty() ? "" : " ", scheme.key.key, scheme.key.value);
    }
    OtherWay way{{}, std::ranges::all_of(schemes, &Scheme::isAsGood)};
    Standard standard{&runner, usual.input, runner.run(*usual.input, keys), usual.tolerance};
    if (!standard.accepts(answer)) excuseCells(runner, standard, way.notes);
    if (!standard.accepts(answer)) continue;
    if (!schemes.empty())
      way.notes.push_back(
          std::format("Your answer matches another valid scheme, {}{}", pairs,
                      way.isAsGood ? ", which is as good." : ", but not the one that this scene asks for."));
    way.standard = std::move(standard);
    return way;
  }
  return std::nullopt;
}

}  // namespace eddy::check
