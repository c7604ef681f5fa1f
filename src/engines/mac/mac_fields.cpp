// What particles and liquids add to the engine's fields, measures and picture.
#include "core/errors.hpp"
#include "core/state_hash.hpp"
#include "engines/exports.hpp"
#include "engines/mac/mac_engine.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// x, y, u, v, and then the smoke or the volume.
constexpr int kExportedColumns = Particles::kFirstExtra + 1;

}  // namespace

void MacEngine::stroke(const Stroke& stroke) {
  if (!stroke.pours) return GridEngine::stroke(stroke);
  if (liquid_) liquid_->pour(stroke, fluid_.velocity, random());
}

// "particles" are the ones that carry the fluid, if there are such. Any tracers are then "tracers".
Names MacEngine::fieldNames() const {
  Names names = GridEngine::fieldNames();
  if (!liquid_ && !smokeParticles_) return names;
  std::ranges::replace(names, "particles", "tracers");
  names.emplace_back("particles");
  if (liquid_) names.emplace_back("liquid");
  return names;
}

Array MacEngine::field(std::string_view name) {
  if (name == "liquid") return toArray(liquid_->occupancy());
  const Particles* all = particles();
  if (name != "particles" || all == nullptr) return GridEngine::field(name == "tracers" ? "particles" : name);
  Array rows{{all->count(), kExportedColumns}, {}};
  for (int k = 0; k < all->count(); ++k) {
    for (int column = 0; column < kExportedColumns; ++column) {
      rows.data.push_back((*all)[column][k] * (column < Particles::kU ? fluid_.domain.dx : 1));
    }
  }
  return rows;
}

void MacEngine::setField(std::string_view name, std::span<const float> data) {
  if (flux_ && (name == "u" || name == "v" || name == "temperature")) flux_->forget();
  if (name == "liquid") throw InputError("The liquid is wherever its particles are; set those instead.");
  Particles* all = particles();
  if (name != "particles" || all == nullptr) return GridEngine::setField(name == "tracers" ? "particles" : name, data);
  for (int k = 0; k < all->count(); ++k) {
    for (int column = 0; column < kExportedColumns; ++column) {
      (*all)[column][k] = data[k * kExportedColumns + column] / (column < Particles::kU ? fluid_.domain.dx : 1);
    }
  }
  all->forEachFour(pool_, [all](int first) { all->moveFour(first, all->positions(first), Int4{}); });
  if (liquid_) liquid_->settle(fluid_.velocity);
}

void MacEngine::measure(std::vector<Measure>& measures) {
  GridEngine::measure(measures);
  gauges_.measure(measures);
  if (liquid_ || flux_) measures.push_back({"substeps", static_cast<double>(clock_.substeps)});
  if (!liquid_) return;
  std::ranges::find(measures, "kinetic_energy", &Measure::name)->value = liquid_->kineticEnergy();
  measures.push_back({"liquid_area", sumOf(pool_, liquid_->occupancy()) * std::pow(scene_->cellWidth, 2), Unit::area});
  measures.push_back({"front", liquid_->front(), Unit::length});
}

std::string MacEngine::notice() {
  if (liquid_ && flow_.advection == AdvectionScheme::flux)
    return "A liquid cannot use the flux form, so MacCormack carries it.";
  return gauges_.warning();
}

void MacEngine::draw(const FieldSpec& shown, const ViewSettings& view, Picture& picture) {
  GridEngine::draw(shown, view, picture);
  if (smokeParticles_ && view.markers) smokeParticles_->draw(picture);
  if (!liquid_) return;
  if (shown.name == "smoke") drawField(pool_, liquid_->occupancy(), picture);
  liquid_->draw(fluid_.velocity, view.markers || view.look == Look::cells, picture);
}

std::uint64_t MacEngine::hash() {
  StateHash hash(GridEngine::hash());
  const Particles* all = particles();
  for (int column = 0; all != nullptr && column < all->columns(); ++column) hash.add(all->values(column));
  if (liquid_) hash.add(liquid_->level());
  return hash.value();
}

}  // namespace eddy
