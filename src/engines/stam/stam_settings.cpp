#include "engines/stam/stam_settings.hpp"

namespace eddy {

[[clang::minsize]] const Table<StamSettings>& stamTable() {
  using S = StamSettings;
  static const Condition onGpu{"backend", {"gpu"}};
  static const Table<S> table{
      row<&S::diffusion>({.key = "diffusion",
                          .label = "Dye diffusion",
                          .group = "Physics",
                          .range = {0, 1e9},
                          .slider = {1e-6, 1},
                          .logarithmic = true,
                          .unit = "length²/time",
                          .help = "How fast dye spreads through the fluid. None is lost."}),
      row<&S::relaxation>({.key = "relaxation",
                           .label = "Diffuse by",
                           .group = "Physics",
                           .initial = valueOf(SolverMethod::gaussSeidel),
                           .choices = {{"gauss-seidel", "Gauss-Seidel", SolverMethod::gaussSeidel},
                                       {"jacobi", "Jacobi", SolverMethod::jacobi}},
                           .help = "The iteration that solves for implicit viscosity and dye diffusion."}),
      row<&S::diffusionIterations>({.key = "diffusion_iterations",
                                    .label = "Diffusion iterations",
                                    .group = "Physics",
                                    .initial = 20,
                                    .range = {1, 500},
                                    .logarithmic = true,
                                    .help = "Too few leave a high viscosity or diffusion weaker than it is set."}),
      row<&S::edges>(
          {.key = "edges",
           .label = "Edges",
           .group = "Physics",
           .choices = {{"reflective", "Reflective", Edges::reflective}, {"no-slip", "No-slip", Edges::noSlip}},
           .help = "Walls and obstacles reflect the velocity across them. No-slip ones also stop viscous "
                   "fluid from sliding along them.",
           .effect = Effect::restart}),
      row<&S::projectFirst>({.key = "project_first",
                             .label = "Project before advecting",
                             .group = "Pressure",
                             .initial = 1,
                             .help = "Backward advection assumes a flow without divergence, so Stam projects twice."}),
      row<&S::backend>(
          {.key = "backend",
           .label = "Runs on",
           .group = "Scene",
           .choices = {{"cpu", "CPU", Backend::cpu}, {"gpu", "GPU", Backend::gpu}},
           .help = "The GPU agrees with the CPU closely, but not bit for bit. Where it cannot run, the CPU does.",
           .effect = Effect::restart}),
      row<&S::dyeScale>({.key = "dye_scale",
                         .label = "Dye detail",
                         .group = "Scene",
                         .initial = 1,
                         .range = {1, 8},
                         .unit = "×",
                         .help = "How many times finer the dye's grid is than the velocity's.",
                         .when = onGpu,
                         .effect = Effect::restart}),
      row<&S::sampling>(
          {.key = "sampling",
           .label = "Sampling",
           .group = "Advection",
           .choices = {{"hardware", "Hardware", Sampling::hardware}, {"manual", "Manual", Sampling::manual}},
           .help = "Bilinear filtering by the texture unit, or by four fetches in the shader. A GPU that "
                   "cannot filter floats always does the latter.",
           .when = onGpu}),
      row<&S::cycles>({.key = "cycles",
                       .label = "Multigrid cycles",
                       .group = "Pressure",
                       .initial = 2,
                       .range = {1, 20},
                       .help =
                           "Testing the tolerance would stall the GPU, so it runs this many cycles of multigrid, or "
                           "all the iterations of another solver.",
                       .when = onGpu}),
  };
  return table;
}

Domain stamDomain(const Scene& scene) {
  Domain domain = scene.domain;
  for (const Side side : kSides<2>) {
    if (isWall(domain.sides[side][0]) && scene.read(stamTable()).edges == Edges::noSlip)
      domain.sides[side] = SideKind::noSlip;
  }
  return domain;
}

}  // namespace eddy
