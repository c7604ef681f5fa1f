// Smoke, as in "Stable Fluids" (Stam 1999) and "Visual Simulation of Smoke" (Fedkiw, Stam and Jensen 2001):
//
//   du/dt + u . grad u = f + viscosity laplacian u - grad p,   div u = 0
//   ds/dt + u . grad s = sources                               for smoke, and any other dye
//   dT/dt + u . grad T = sources + diffusivity laplacian T     for temperature
//
// Each stage takes one term for the whole of dt, from where the last one left off.
#include "engines/mac/smoke.hpp"

#include <cmath>

namespace eddy::smoke {

namespace {

// Solids move, smoke decays, and sources act.
void addSources(Smoke& flow) {
  if (moveSolids(flow)) assemble(flow);
  applySources(flow);
}

// FLIP or APIC: particles take up what the grid has done, move, and overwrite it (Zhu and Bridson 2005).
void advectOnParticles(Smoke& flow) {
  advectScalars(flow, flow.settings.method(), Transport::heat);
  advectTracers(flow);
  extendIntoSolids(flow);
  flow.particles->move();
  // Where fluid comes in there are no particles yet, and new ones take their values from the grid.
  if (flow.fluid.domain.letsFluidIn()) {
    advectScalars(flow, {AdvectionScheme::semiLagrangian}, Transport::dye);
    advectVelocity(flow, {AdvectionScheme::semiLagrangian});
    applyBoundaries(flow, kBoth);
  }
  flow.particles->deposit(flow.settings.selfAdvection, flow.random());
}

// q(x) = q(x - dt u), for the velocity and each scalar.
void advect(Smoke& flow) { flow.particles ? advectOnParticles(flow) : advectOnGrid(flow); }

// Backward Euler, from a guess that nothing changes.
void conductHeat(Smoke& flow) { solveConduction(flow, flow.fluid["temperature"]); }

// u += dt f
void addForces(Smoke& flow) { applyForces(flow, flow.dt); }

void diffuseVelocity(Smoke& flow) { solveViscosity(flow, flow.fluid.velocity); }

// u -= dt grad p, with the p that leaves no divergence (Chorin 1968).
void project(Smoke& flow) { solvePressure(flow); }

}  // namespace

const Stages<Smoke> kStep{
    {"sources", addSources},
    {.name = "burn", .run = burnFire, .scalar = "fuel"},
    {"advect", advect},
    {.name = "conduct", .run = conductHeat, .changes = kScalars, .when = heatDiffuses, .scalar = "temperature"},
    {"forces", addForces, kVelocity},
    {"diffuse", diffuseVelocity, kVelocity, isViscous},
    {.name = "project", .run = project, .changes = kVelocity, .afterSolve = finishSolve},
};

}  // namespace eddy::smoke
