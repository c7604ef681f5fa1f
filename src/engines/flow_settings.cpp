#include "engines/flow_settings.hpp"

#include "engines/step.hpp"

namespace eddy {

[[clang::minsize]] const Table<FlowSettings>& flowTable() {
  using S = FlowSettings;
  static const Table<S> table{
      row<&S::resolution>({.key = "resolution",
                           .label = "Resolution",
                           .group = "Scene",
                           .initial = 128,
                           .range = {4, 4096},
                           .slider = {8, 1024},
                           .logarithmic = true,
                           .unit = "cells",
                           .help = "Cells along the domain's height. Cells are square, so the width follows.",
                           .effect = Effect::restart}),
      row<&S::dt>({.key = "dt",
                   .label = "Time step",
                   .group = "Advection",
                   .initial = 0.02,
                   .range = {1e-9, 1000},
                   .slider = {1e-3, 2},
                   .logarithmic = true,
                   .unit = "time",
                   .help = "The simulated time in one step."}),
      row<&S::seed>({.key = "seed",
                     .label = "Seed",
                     .initial = 1,
                     .range = {0, 2147483647},
                     .help = "Chooses the random numbers: where particles start, and noise in formulas that use it.",
                     .effect = Effect::restart}),
      row<&S::buoyancy>({.key = "buoyancy",
                         .label = "Buoyancy",
                         .group = "Physics",
                         .range = {-1000, 1000},
                         .slider = {-1, 2},
                         .unit = "length/time²",
                         .help = "The upward acceleration of smoke at density 1.",
                         .when = withDye()}),
      row<&S::confinement>({.key = "confinement",
                            .label = "Vorticity confinement",
                            .group = "Physics",
                            .range = {0, 100},
                            .slider = {0, 10},
                            .unit = "/time",
                            .help = "Spins up the small vortices that the grid smears out. It adds energy that a real "
                                    "fluid would not have.",
                            .when = {"self_advection", {"1"}}}),
      row<&S::decay>({.key = "decay",
                      .label = "Smoke decay",
                      .group = "Physics",
                      .range = {0, 1000},
                      .slider = {0, 2},
                      .unit = "/time",
                      .help = "The rate at which smoke fades where it is.",
                      .when = withDye()}),
      row<&S::drag>({.key = "drag",
                     .label = "Velocity decay",
                     .group = "Physics",
                     .range = {0, 1000},
                     .slider = {0, 2},
                     .unit = "/time",
                     .help = "The rate at which all motion dies away, large and small alike."}),
      row<&S::viscosity>({.key = "viscosity",
                          .label = "Viscosity",
                          .group = "Physics",
                          .range = {0, 1e9},
                          .slider = {1e-6, 1},
                          .logarithmic = true,
                          .unit = "length²/time",
                          .help = "How fast momentum spreads. It damps small eddies far more than large ones."}),
      row<&S::solids>({.key = "solids",
                       .label = "Solids",
                       .group = "Physics",
                       .choices = {{"cut-cell", "Cut cells", SolidCells::cut}, {"voxel", "Voxels", SolidCells::voxel}},
                       .help = "Voxels make a staircase of whole cells. Cut cells leave each face partly open, so flow "
                               "follows a slope. Painted cells are always voxels."}),
      row<&S::colored>({.key = "color",
                        .label = "Coloured smoke",
                        .group = "Physics",
                        .help = "Carries red, green and blue along with the smoke's density.",
                        .when = withDye(),
                        .effect = Effect::restart}),
      row<&S::particles>({.key = "particles",
                          .label = "Tracers",
                          .group = "View",
                          .range = {0, 1e6},
                          .slider = {0, 20000},
                          .help = "Massless tracers that ride on the flow. A change scatters them anew."}),
      row<&S::advection>({.key = "advection",
                          .label = "Scheme",
                          .group = "Advection",
                          .initial = valueOf(AdvectionScheme::macCormack),
                          .choices = {{"semi-lagrangian", "Semi-Lagrangian", AdvectionScheme::semiLagrangian},
                                      {"maccormack", "MacCormack", AdvectionScheme::macCormack},
                                      {"flux", "Flux form", AdvectionScheme::flux},
                                      {"forward", "Forward scatter", AdvectionScheme::forward},
                                      {"flip", "FLIP particles", AdvectionScheme::flip},
                                      {"apic", "APIC particles", AdvectionScheme::apic}},
                          .help = "Semi-Lagrangian looks back along the flow and blurs. MacCormack estimates that "
                                  "error and takes it off.",
                          .isNotForFractions = true}),
      row<&S::interpolation>({.key = "interpolation",
                              .label = "Interpolation",
                              .group = "Advection",
                              .choices = {{"linear", "Linear", Interpolation::linear},
                                          {"cubic", "Cubic, unlimited", Interpolation::cubic},
                                          {"fedkiw", "Cubic, Fedkiw", Interpolation::fedkiw},
                                          {"monotone", "Cubic, monotone", Interpolation::monotone}},
                              .help = "How a carried value is read between samples. Cubics blur less. The unlimited "
                                      "one overshoots, Fedkiw's a little, the monotone one never.",
                              .isNotForFractions = true}),
      row<&S::cubicVelocity>({.key = "cubic_velocity",
                              .label = "Cubic for velocity too",
                              .group = "Advection",
                              .initial = 1,
                              .help = "When off, the cubic carries smoke and heat, and the velocity is read linearly.",
                              .when = {"interpolation", {"cubic", "fedkiw", "monotone"}},
                              .isNotForFractions = true}),
      row<&S::backtrace>(
          {.key = "backtrace",
           .label = "Backtrace",
           .group = "Advection",
           .choices = {{"midpoint", "Midpoint", Backtrace::midpoint},
                       {"euler", "Euler", Backtrace::euler},
                       {"heun", "Heun", Backtrace::heun},
                       {"shared", "Shared midpoint", Backtrace::shared}},
           .help =
               "Euler follows a straight line back. The midpoint rule and Heun's follow the curve, to second order. "
               "A shared path is quicker: where there is no solid, a face takes the mean of the two cells' paths "
               "beside it.",
           .isNotForFractions = true}),
      row<&S::particlePath>({.key = "particle_path",
                             .label = "Particles' path",
                             .choices = {{"auto", "Automatic", ParticlePath::automatic},
                                         {"midpoint", "Midpoint", ParticlePath::midpoint},
                                         {"euler", "Euler", ParticlePath::euler},
                                         {"heun", "Heun", ParticlePath::heun}},
                             .help =
                                 "How particles and tracers move. Automatic is the midpoint rule, in the frame of "
                                 "a liquid's mean velocity, with the middle of a path found from its particle's own."}),
      row<&S::selfAdvection>({.key = "self_advection",
                              .label = "Velocity carries itself",
                              .group = "Advection",
                              .initial = 1,
                              .help = "When off, the flow carries smoke and particles but not its own momentum."}),
      row<&S::project>({.key = "project",
                        .label = "Project",
                        .group = "Pressure",
                        .initial = 1,
                        .help = "Removes the velocity's divergence each step. When off, fluid can bunch up."}),
  };
  return table;
}

[[clang::minsize]] const Table<HeatSettings>& heatTable() {
  using S = HeatSettings;
  static const Table<S> table{
      row<&S::diffusivity>({.key = "diffusivity",
                            .label = "Thermal diffusivity",
                            .group = "Physics",
                            .range = {0, 1e9},
                            .slider = {1e-6, 10},
                            .logarithmic = true,
                            .unit = "length²/time",
                            .help = "How fast heat spreads, κ. Viscosity over this is the Prandtl number.",
                            .when = withHeat()}),
      row<&S::expansion>(
          {.key = "expansion",
           .label = "Thermal lift",
           .group = "Physics",
           .range = {0, 1e12},
           .slider = {1e-2, 1e8},
           .logarithmic = true,
           .unit = "length/time²",
           .help =
               "The upward acceleration of fluid one degree above ambient: gravity times the coefficient of expansion.",
           .when = withHeat()}),
      row<&S::ambient>(
          {.key = "ambient",
           .label = "Ambient temperature",
           .range = {-1e6, 1e6},
           .help =
               "The temperature that neither rises nor sinks, and that fluid has unless the scene gives it another.",
           .when = withHeat()}),
      row<&S::loss>({.key = "heat_loss",
                     .label = "Heat loss",
                     .group = "Physics",
                     .range = {0, 1e9},
                     .slider = {0, 10},
                     .unit = "/time",
                     .help = "The rate at which fluid cools to the ambient temperature where it is, as if it radiated.",
                     .when = withHeat()}),
  };
  return table;
}

[[clang::minsize]] const Table<ProjectionSettings>& projectionTable() {
  using S = ProjectionSettings;
  const Condition whenProjecting{"project", {"1"}};
  static const Table<S> table{
      row<&S::method>({.key = "pressure",
                       .label = "Solver",
                       .group = "Pressure",
                       .choices = {{"multigrid", "Multigrid CG", SolverMethod::multigrid},
                                   {"cg", "Conjugate gradient", SolverMethod::conjugateGradient},
                                   {"gauss-seidel", "Gauss-Seidel", SolverMethod::gaussSeidel},
                                   {"jacobi", "Jacobi", SolverMethod::jacobi}},
                       .help = "On a grid n cells across, multigrid needs a few iterations, conjugate gradients about "
                               "n, and red-black Gauss-Seidel and Jacobi about n².",
                       .when = whenProjecting}),
      row<&S::tolerance>({.key = "tolerance",
                          .label = "Tolerance",
                          .group = "Pressure",
                          .initial = 1e-4,
                          .range = {0, 1},
                          .slider = {1e-6, 1e-1},
                          .logarithmic = true,
                          .help = "The largest |divergence| × dt to leave in any cell: the fraction of its volume "
                                  "that a cell gains or loses in a step.",
                          .when = whenProjecting}),
      row<&S::iterations>({.key = "iterations",
                           .label = "Iteration limit",
                           .group = "Pressure",
                           .initial = 2000,
                           .range = {1, 1e6},
                           .slider = {1, 5000},
                           .logarithmic = true,
                           .help = "The solver stops here even if it has not reached the tolerance.",
                           .when = whenProjecting}),
      row<&S::warmStart>({.key = "warm_start",
                          .label = "Start from last pressure",
                          .group = "Pressure",
                          .initial = 1,
                          .help = "Begins each solve from the previous step's pressure instead of from zero.",
                          .when = whenProjecting}),
  };
  return table;
}

void addSkips(Parameters& parameters, const Names& stages) {
  for (const std::string& stage : stages) {
    parameters.push_back({.key = keyToSkip(stage),
                          .label = "Skip " + stage,
                          .help = "Leaves the " + stage + " stage out, to show what breaks.",
                          .kind = ValueKind::toggle});
  }
}

}  // namespace eddy
