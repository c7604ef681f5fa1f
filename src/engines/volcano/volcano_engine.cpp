// What makes an engine of the volcano: its settings, its state, its measures and its memory.
#include "engines/volcano/volcano_engine.hpp"

#include <cmath>
#include <numbers>

#include "core/errors.hpp"
#include "engines/memory.hpp"
#include "engines/volcano/volcano.hpp"

namespace eddy {
namespace {

Domain airDomain(const VolcanoSettings& settings, float width) {
  const int n = (settings.airResolution + kLanes - 1) / kLanes * kLanes;
  return {n, n, n, width / static_cast<float>(n)};
}

// A row of x, y, z, u, v, w and temperature for each; then 0 for lava or 1 for smoke.
void addSwarms(State& state, Volcano& volcano) {
  constexpr int kStateColumns = Swarm::kTemperature + 1;
  const auto read = [&volcano] {
    Array rows{{volcano.lava.count() + volcano.smoke.count(), kStateColumns + 1}, {}};
    for (const Swarm* swarm : {&volcano.lava, &volcano.smoke}) {
      for (int k = 0; k < swarm->count(); ++k) {
        for (int column = 0; column < kStateColumns; ++column) rows.data.push_back((*swarm)[column][k]);
        rows.data.push_back(swarm == &volcano.smoke ? 1 : 0);
      }
    }
    return rows;
  };
  state.addArray("particles", read, [&volcano](std::span<const float> data) {
    for (Swarm* swarm : {&volcano.lava, &volcano.smoke}) {
      for (int k = 0; k < swarm->count(); ++k, data = data.subspan(kStateColumns + 1)) {
        for (int column = 0; column < kStateColumns; ++column) (*swarm)[column][k] = data[column];
      }
    }
  });
}

float findDivergence(const Volcano& volcano, Grid<3>& divergence) {
  return volcano.air->projection.computeOutflow(volcano.air->velocity,
                                                volcano.settings.dt / volcano.air->work.domain.dx, divergence);
}

}  // namespace

void applyScene(Volcano& volcano, const ScenePtr& scene) {
  volcano.scene = scene;
  volcano.settings = scene->read(volcanoTable());
  const float angle = volcano.settings.windDirection * std::numbers::pi_v<float> / 180;
  volcano.wind = volcano.settings.wind * Vec3{std::cos(angle), std::sin(angle), 0};
}

Volcano::Volcano(const ScenePtr& start, ThreadPool& threads)
    : pool(threads),
      settings(start->read(volcanoTable())),
      width(start->domain.width()),
      terrain(pool, start->domain, start->initialTerrain),
      lava(settings.voxels, width, settings.particleLimit),
      smoke(settings.voxels, width, settings.particleLimit) {
  if (start->domain.nx != start->domain.ny) throw InputError("A volcano's ground must be square.");
  applyScene(*this, start);
  if (settings.air == AirModel::fluid) air = std::make_unique<Air>(pool, airDomain(settings, width), wind);
}

// There is nothing to stir: a drag turns the camera.
void applyStroke(Volcano& /*volcano*/, const Stroke& /*stroke*/) {}

State stateOf(Volcano& volcano) {
  State state;
  Terrain& terrain = volcano.terrain;
  state.addArray(
      "terrain", [&] { return toArray(terrain.height, terrain.height.cells()); },
      [&](std::span<const float> data) { terrain.reshape(data); });
  addSwarms(state, volcano);
  if (!volcano.air) return state;
  Air& air = *volcano.air;
  // The last faces are in the sky, so each cell's low ones say it all.
  const auto addCube = [&](const char* name, Grid<3>& grid) {
    state.addArray(
        name, [&] { return toArray(grid, grid.cells()); },
        [&](std::span<const float> data) {
          fromArray(data, grid, grid.cells());
          air.fillHalos();
        });
  };
  for (int axis = 0; axis < 3; ++axis) addCube(std::array{"u", "v", "w"}[axis], air.velocity[axis]);
  addCube("pressure", air.projection.pressure());
  state.add({"divergence", [&] {
               Lease divergence = air.work.lease();
               findDivergence(volcano, divergence);
               return toArray(divergence, divergence.cells());
             }});
  return state;
}

Measures measuresOf(Volcano& volcano) {
  const auto mass = [grain = volcano.scene->value("grain")](std::int64_t particles) {
    return grain * static_cast<double>(particles);
  };
  Measures measures{{"mass_erupted", mass(volcano.lavaVent.emitted())},
                    {"mass_moving", mass(volcano.lava.count())},
                    {"mass_solid", mass(volcano.frozen)},
                    {"mass_lost", mass(volcano.lost)},
                    {"lava_particles", static_cast<double>(volcano.lava.count())},
                    {"smoke_particles", static_cast<double>(volcano.smoke.count())},
                    {"emission_waiting", volcano.isWaiting ? 1.0 : 0.0},
                    {"vent_height", volcano.ventPosition().z}};
  if (!volcano.air) return measures;
  Lease divergence = volcano.air->work.lease();
  measures.push_back({"max_divergence", findDivergence(volcano, divergence)});
  measures.push_back({"pressure_iterations", static_cast<double>(volcano.lastSolve.iterations)});
  return measures;
}

Names noticesOf(const Volcano& volcano) {
  return {volcano.isWaiting ? "At the particle limit, so emission waits." : ""};
}

std::unique_ptr<Engine> createVolcano(const ScenePtr& scene, ThreadPool& pool) {
  return std::make_unique<EngineOf<Volcano>>(scene, pool);
}

// Its parts grow with different keys, so each is measured by itself.
double bytesOfVolcano(const Scene& scene, int frames) {
  // The light's cubes, and the particles that are drawn.
  constexpr double kFixedBytes = 2e7;
  const VolcanoSettings settings = scene.read(volcanoTable());
  const double ground = bytesScaledTo(scene.domain, [&](const Domain& small, ThreadPool& pool) {
    const Terrain terrain(pool, small, Formula());
    for (Image& image : std::vector<Image>(frames + 1)) image.resize(small.nx, small.ny, kLanes);
  });
  const auto buildAir = [](const Domain& small, ThreadPool& pool) { const Air air(pool, small, {}); };
  const double air = settings.air == AirModel::fluid ? bytesScaledTo(airDomain(settings, 1), buildAir) : 0;
  return ground + air +
         2 * ParticleTable::bytesFor(Swarm::kColumns, std::pow(settings.voxels, 3), settings.particleLimit) +
         kFixedBytes;
}

}  // namespace eddy
