#include "core/state_hash.hpp"
#include "engines/exports.hpp"
#include "engines/volcano/volcano_engine.hpp"

namespace eddy {
namespace {

// x, y, z, u, v, w and temperature; then 0 for lava or 1 for smoke.
constexpr int kStateColumns = Swarm::kTemperature + 1;

}  // namespace

Names VolcanoEngine::fieldNames() const {
  return air_ ? Names{"terrain", "particles", "u", "v", "w", "pressure"} : Names{"terrain", "particles"};
}

Cube& VolcanoEngine::airField(std::string_view name) {
  if (name == "pressure") return air_->pressure;
  if (name != "divergence") return air_->velocity.at(name.front() - 'u');
  air_->computeDivergence(settings_.dt);
  return air_->divergence;
}

Array VolcanoEngine::field(std::string_view name) {
  if (name == "terrain") return toArray(terrain_.height);
  if (name != "particles") {
    Cube& cube = airField(name);
    return {{cube.n(), cube.n(), cube.n()}, {cube.values().begin(), cube.values().end()}};
  }
  Array rows{{lava_.count() + smoke_.count(), kStateColumns + 1}, {}};
  for (const Swarm* swarm : {&lava_, &smoke_}) {
    for (int k = 0; k < swarm->count(); ++k) {
      for (int column = 0; column < kStateColumns; ++column) rows.data.push_back((*swarm)[column][k]);
      rows.data.push_back(swarm == &smoke_ ? 1 : 0);
    }
  }
  return rows;
}

void VolcanoEngine::setField(std::string_view name, std::span<const float> data) {
  if (name == "terrain") return terrain_.reshape(data);
  if (name != "particles") {
    std::ranges::copy(data, airField(name).data());
    return;
  }
  for (Swarm* swarm : {&lava_, &smoke_}) {
    for (int k = 0; k < swarm->count(); ++k, data = data.subspan(kStateColumns + 1)) {
      for (int column = 0; column < kStateColumns; ++column) (*swarm)[column][k] = data[column];
    }
  }
}

void VolcanoEngine::measure(std::vector<Measure>& measures) {
  const auto mass = [grain = scene_->value("grain")](std::int64_t particles) {
    return grain * static_cast<double>(particles);
  };
  measures.push_back({"mass_erupted", mass(lavaVent_.emitted())});
  measures.push_back({"mass_moving", mass(lava_.count())});
  measures.push_back({"mass_solid", mass(frozen_)});
  measures.push_back({"mass_lost", mass(lost_)});
  measures.push_back({"lava_particles", static_cast<double>(lava_.count())});
  measures.push_back({"smoke_particles", static_cast<double>(smoke_.count())});
  measures.push_back({"emission_waiting", isWaiting_ ? 1.0 : 0.0});
  measures.push_back({"vent_height", ventPosition()[2]});
  if (!air_) return;
  measures.push_back({"max_divergence", air_->computeDivergence(settings_.dt)});
  measures.push_back({"pressure_iterations", static_cast<double>(lastSolve_.iterations)});
}

std::uint64_t VolcanoEngine::hash() {
  StateHash hash;
  for (const std::string& name : fieldNames()) hash.add(field(name).data);
  return hash.value();
}

}  // namespace eddy
