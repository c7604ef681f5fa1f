#include "engines/mac/mac_settings.hpp"

namespace eddy {

[[clang::minsize]] const Table<MacSettings>& macTable() {
  using S = MacSettings;
  static const Table<S> table{
      row<&S::picWeight>({.key = "pic",
                          .label = "PIC blend",
                          .group = "Advection",
                          .initial = 0.03,
                          .help =
                              "The share of the grid's velocity that a particle takes each step. 0 is pure FLIP, which "
                              "is lively and noisy; 1 is pure PIC, which is calm and sticky.",
                          .when = {"advection", {"flip"}}}),
      row<&S::picRate>({.key = "pic_rate",
                        .label = "PIC rate",
                        .group = "Advection",
                        .range = {0, 1e9},
                        .slider = {1e-2, 100},
                        .logarithmic = true,
                        .unit = "/time",
                        .help =
                            "Above zero, it replaces pic: a particle's velocity relaxes to the grid's at this rate, "
                            "so a smaller dt adds no damping.",
                        .when = {"advection", {"flip"}}}),
      row<&S::gravity>({.key = "gravity",
                        .label = "Gravity",
                        .group = "Physics",
                        .initial = 1,
                        .range = {0, 1e6},
                        .slider = {0, 4},
                        .unit = "length/time²",
                        .help = "The acceleration of falling liquid, and of free bodies.",
                        .when = withWeight()}),
      row<&S::tilt>({.key = "tilt",
                     .label = "Tilt",
                     .group = "Physics",
                     .range = {-180, 180},
                     .unit = "degrees",
                     .help = "Turns gravity towards the right, as if the tank were tipped.",
                     .when = withWeight()}),
      row<&S::density>(
          {.key = "density",
           .label = "Fluid density",
           .group = "Physics",
           .initial = 1,
           .range = {1e-9, 1e12},
           .slider = {0.1, 1e4},
           .logarithmic = true,
           .unit = "mass/length³",
           .help = "Pressure, forces and energy scale with it, and a lighter body floats. Viscosity stays kinematic."}),
      row<&S::surface>({.key = "surface",
                        .label = "Surface",
                        .group = "Pressure",
                        .choices = {{"ghost-fluid", "Ghost fluid", SurfaceMethod::ghostFluid},
                                    {"cells", "Whole cells", SurfaceMethod::cells}},
                        .help = "Where the pressure is zero: on the surface itself, or in the middle of every cell "
                                "that holds no particle.",
                        .when = withLiquid()}),
      row<&S::reseeds>(
          {.key = "reseed",
           .label = "Reseed",
           .initial = 1,
           .help = "In smoke, refills a cell with fewer than two particles, and thins one with more than seven.",
           .when = {"advection", {"flip", "apic"}}}),
      row<&S::correctsVolume>({.key = "volume_correction",
                               .label = "Correct the volume",
                               .group = "Pressure",
                               .initial = 1,
                               .help = "Spreads out particles that have bunched. Without it, liquid shrinks or swells "
                                       "although its velocity has no divergence.",
                               .when = withLiquid()}),
      row<&S::cfl>({.key = "cfl",
                    .label = "CFL limit",
                    .group = "Advection",
                    .initial = 2,
                    .range = {0.1, 100},
                    .slider = {0.25, 8},
                    .logarithmic = true,
                    .unit = "cells",
                    .help = "A step is split, into at most 32, so that no liquid moves further than this in one part.",
                    .when = withLiquid()}),
  };
  return table;
}

}  // namespace eddy
