// What a flow can show of its own workings.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/vector.hpp"
#include "settings/view.hpp"

namespace eddy {

template <int D>
struct Flow;

// How one cell's new value is found. Positions are in cells.
struct Backtrack {
  struct Sample {
    int i;
    int j;
    float weight;
    float value;
  };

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
  // In 3D, the same two for the cells behind it and before it. Its stencil's samples are then means across the slice.
  std::optional<std::array<float, 2>> flowAcross{};
  std::array<float, 2> neighboursAcross{};
  Index<2> axes{kX, kY};
};

// Of the view's picked cell, in its slice. None if that is not in the domain.
template <int D>
std::optional<CellReport> inspectCell(Flow<D>& flow, const ViewSettings& view);

// For each `SolverMethod`, the residual before each iteration on this step's pressure equation, from zero.
template <int D>
std::vector<std::vector<float>> raceSolvers(Flow<D>& flow, bool isProjected);

}  // namespace eddy
