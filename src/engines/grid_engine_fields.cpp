// The ways into and out of a grid engine's state.
#include <algorithm>

#include "core/errors.hpp"
#include "core/state_hash.hpp"
#include "engines/exports.hpp"
#include "engines/grid_engine.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

constexpr std::string_view kProfilePrefix = "profile_";
constexpr std::array<std::string_view, Fluid::kColoredChannels> kChannelNames{"smoke", "red", "green", "blue"};

}  // namespace

Names GridEngine::fieldNames() const {
  Names names{"u", "v", "pressure"};
  names.insert(names.end(), kChannelNames.begin(), kChannelNames.begin() + std::ssize(fluid_.smoke));
  if (!fluid_.temperature.empty()) names.emplace_back("temperature");
  if (tracers_.count() > 0) names.emplace_back("particles");
  for (const Item& item : scene_->items) {
    if (item.isLineProbe()) names.push_back(std::string(kProfilePrefix) + item.name);
  }
  return names;
}

Grid<2>& GridEngine::gridNamed(std::string_view name) {
  if (name == "u") return fluid_.velocity[kX];
  if (name == "v") return fluid_.velocity[kY];
  if (name == "pressure") return pressure();
  if (name == "temperature") return fluid_.temperature;
  if (name == "speed") {
    computeSpeed(pool_, fluid_.velocity, derived_);
  } else if (name == "vorticity") {
    computeVorticity(pool_, fluid_.velocity, fluid_.domain.dx, derived_);
  } else if (name == "divergence") {
    computeDivergence(derived_);
  } else {
    return fluid_.smoke.at(std::ranges::find(kChannelNames, name) - kChannelNames.begin());
  }
  return derived_;
}

Probes GridEngine::probes() {
  fillHalo(pressure(), pressureEdges(fluid_.domain));
  std::vector<Probes::Reading> readings{{"u", &fluid_.velocity[kX], Unit::speed},
                                        {"v", &fluid_.velocity[kY], Unit::speed},
                                        {"pressure", &pressure(), Unit::pressure}};
  if (!fluid_.temperature.empty()) readings.push_back({"temperature", &fluid_.temperature});
  return {std::move(readings), obstacles(), time_};
}

Array GridEngine::field(std::string_view name) {
  if (name.starts_with(kProfilePrefix)) {
    const auto isIt = [&](const Item& item) {
      return item.isLineProbe() && item.name == name.substr(kProfilePrefix.size());
    };
    return probes().profileOf(*std::ranges::find_if(scene_->items, isIt));
  }
  return name == "particles" ? toArray(tracers_, fluid_.domain.dx) : toArray(gridNamed(name));
}

void GridEngine::setField(std::string_view name, std::span<const float> data) {
  if (name.starts_with(kProfilePrefix)) throw InputError("A profile follows from the flow; set that instead.");
  if (name == "particles") {
    fromArray(data, tracers_, fluid_.domain.dx);
  } else {
    fromArray(data, gridNamed(name));
    applyBoundaries(kBoth);
  }
}

void GridEngine::measure(std::vector<Measure>& measures) {
  const double dx = fluid_.domain.dx;
  measures.push_back({"max_divergence", computeDivergence(derived_)});
  const double speed = maxAbs(pool_, gridNamed("speed"));
  measures.push_back({"max_speed", speed, Unit::speed});
  measures.push_back({"cfl", speed * wholeStep_ / dx});
  measures.push_back({"kinetic_energy", kineticEnergy(pool_, fluid_.velocity, fluid_.domain.dx), Unit::energy});
  measures.push_back({"enstrophy", sumOfSquares(pool_, gridNamed("vorticity")) * dx * dx / 2, Unit::pressure});
  measures.push_back({"smoke_mass", sumOf(pool_, fluid_.smoke[0]) * dx * dx, Unit::area});
  measures.push_back({"pressure_iterations", static_cast<double>(lastSolve_.iterations)});
  measures.push_back({"pressure_residual", lastSolve_.residual});
  for (const Item& item : scene_->items) {
    if (item.role == Role::probe) probes().measure(item, measures);
  }
}

void GridEngine::draw(const FieldSpec& shown, const ViewSettings& view, Picture& picture) {
  picture.domain = fluid_.domain;
  if (shown.name == "smoke" && flow_.colored && view.colormap == Colormap::automatic) {
    drawColoredSmoke(pool_, fluid_, picture);
  } else {
    drawField(pool_, gridNamed(shown.name), picture);
  }
  if (shown.colorRange == ColorRange::extremes) picture.extent = extentOf(fluid_.temperature);
  if (view.streamlines && !scene_->hasLiquid()) drawStreamFunction(fluid_, obstacles(), view.lines, picture);
  followStreaklines(view);
  if (streaklines_) streaklines_->draw(picture);
  if (view.numbers) drawCloseUp(fluid_, view, picture);
  if (view.arrows) {
    drawArrows(fluid_, picture);
    picture.fullSpeed = maxAbs(pool_, gridNamed("speed"));
  }
  picture.solids = solids_.image();
  drawTracers(tracers_, picture);
}

std::uint64_t GridEngine::hash() {
  StateHash hash;
  for (const Grid<2>* grid : {&fluid_.velocity[kX], &fluid_.velocity[kY], &pressure()}) hash.add(*grid);
  for (const Grid<2>& channel : fluid_.smoke) hash.add(channel);
  if (!fluid_.temperature.empty()) hash.add(fluid_.temperature);
  hash.add(tracers_.x());
  hash.add(tracers_.y());
  return hash.value();
}

}  // namespace eddy
