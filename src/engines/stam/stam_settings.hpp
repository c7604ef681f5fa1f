#pragma once

#include "engines/flow_settings.hpp"
#include "scene/scene.hpp"

namespace eddy {

enum class Backend : std::uint8_t { cpu, gpu };
enum class Edges : std::uint8_t { reflective, noSlip };
enum class Sampling : std::uint8_t { hardware, manual };

struct StamSettings {
  float diffusion;
  SolverMethod relaxation;
  int diffusionIterations;
  Edges edges;
  bool projectFirst;
  Backend backend;
  int dyeScale;
  Sampling sampling;
  int cycles;
};

const Table<StamSettings>& stamTable();

// The scene's domain, with `edges` applied to its walls.
Domain stamDomain(const Scene& scene);

}  // namespace eddy
