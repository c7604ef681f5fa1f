// What a flow can show of its own workings.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/vector.hpp"

namespace eddy {

struct Flow;

// How one cell's new value is found. Positions are in cells.
struct Backtrack {
  struct Sample {
    int i;
    int j;
    float weight;
    float value;
  };
  Vec2 midpoint;
  Vec2 departure;
  // For a limited cubic, the weights are those before its limiter.
  std::vector<Sample> stencil;
};

// What the solver holds and does at one cell.
struct CellReport {
  int i = 0;
  int j = 0;
  // Across its faces; on a grid without faces, at the centres of its neighbours.
  std::array<float, 4> flow{};
  bool isStaggered = false;
  float divergence = 0;
  float pressure = 0;
  float smoke = 0;
  Backtrack track{};
  // Its row of the Poisson matrix: the coefficients of its neighbours, and its own.
  std::array<float, 4> neighbours{};
  float centre = 0;
};

// None for a cell that is not in the domain.
std::optional<CellReport> inspectCell(Flow& flow, int i, int j);

// For each `SolverMethod`, the residual before each iteration on this step's pressure equation, from zero.
std::vector<std::vector<float>> raceSolvers(Flow& flow, bool isProjected);

}  // namespace eddy
