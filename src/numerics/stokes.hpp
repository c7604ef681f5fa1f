// Viscosity and pressure in one implicit step (Larionov, Batty and Bridson 2017):
//
//   u_new - viscosity dt div(grad u_new + grad u_new^T) + dt grad p = u,   div u_new = 0
//
// Taken one after the other, each would undo the other wherever viscosity dt is larger than a cell's area. At a free
// surface this makes the whole stress zero, so a thick liquid falls and spins freely, and buckles.
#pragma once

#include "numerics/viscous_stress.hpp"

namespace eddy {

constexpr int kStokesGrids = 20;
constexpr int kMostStokesIterations = 300;

struct StokesProblem : ViscousProblem {
  bool hasPressure;
  // Any free bodies move in the same solve. Their walls must be linked, and their mobility include the held fluid.
  BodyCoupling* bodies = nullptr;
};

// Changes the velocity and the projection's pressure, and returns the number of iterations. Halos are stale afterwards.
int solveStokes(Workspace<2>& work, const StokesProblem& problem, Velocity<2>& velocity);

}  // namespace eddy
