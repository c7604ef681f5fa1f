#include "support/fixtures.hpp"

namespace eddy {
namespace {

TEST(ThickLiquid, ADropFallsFreelyAtAnyViscosity) {
  for (const char* viscosity : {"1e-6", "0.1", "1e9"}) {
    for (const auto& [advection, surface] :
         {std::pair{"flip", "ghost-fluid"}, {"apic", "cells"}, {"maccormack", "ghost-fluid"}}) {
      Session drop = sessionAt(0.6, R"({"parameters": {"resolution": 27, "dt": 0.03},
          "items": [{"role": "liquid", "shape": "disc", "x": 0.5, "y": 0.8, "radius": 0.12}]})",
                               {{"viscosity", viscosity}, {"advection", advection}, {"surface", surface}});
      EXPECT_NEAR(measureOf(drop, "max_speed"), 0.6, 1e-3) << viscosity << ' ' << advection;
    }
  }
}

TEST(ThickLiquid, ABlobThatTurnsAsOneKeepsItsEnergy) {
  for (const auto& [viscosity, dt] : {std::pair{"0.1", "0.002"}, {"1000", "0.025"}}) {
    Session blob = sessionFrom(R"j({"parameters": {"resolution": 48, "gravity": 0, "advection": "apic"},
        "initial": {"liquid": "0.25 - hypot(x - 0.5, y - 0.5)", "u": "(0.5 - y) / 2", "v": "(x - 0.5) / 2"}})j",
                               {{"viscosity", viscosity}, {"dt", dt}});
    runUntil(blob, 1);
    EXPECT_NEAR(measureOf(blob, "kinetic_energy") / (kPi / 4 * 0.25 * std::pow(0.25, 4)), 1, 0.03) << viscosity;
  }
}

// Nusselt's film: the flow is g sin(tilt) depth^3 / (3 viscosity).
TEST(ThickLiquid, AFilmRunsDownAFloorOrASolidAsNusseltSays) {
  for (const char* floor : {"-0.2", "0.125"}) {
    Session film = sessionAt(2, R"({"variables": {"ground": {"value": 0, "min": -1, "max": 1}},
        "domain": {"width": 0.25, "left": "periodic", "right": "periodic", "bottom": "no-slip"},
        "parameters": {"resolution": 32, "dt": 0.05, "viscosity": 0.5, "tilt": 30, "advection": "apic"},
        "initial": {"liquid": "max(ground, 0) + 0.5 - y"},
        "items": [{"role": "solid", "shape": "box", "x": 0.1, "y": "ground - 0.5", "width": 1, "height": 1},
                  {"role": "probe", "name": "p", "shape": "line", "x": 0.1, "y": 0.5, "length": 1, "angle": 90}]})",
                             {{"ground", floor}});
    EXPECT_NEAR(measureOf(film, "p_flow") / (0.5 * 0.125 / 1.5), 1, 0.02) << floor;
    EXPECT_NEAR(measureOf(film, "p_level"), 0.5, 0.003);
  }
}

TEST(ThickLiquid, MoreViscosityNeverMakesADamBreakFaster) {
  for (const char* surface : {"ghost-fluid", "cells"}) {
    double last = INFINITY;
    for (const char* viscosity : {"0.003", "0.3", "30", "1e9"}) {
      const double energy =
          measureOf(sessionAt(1.5, "dam-break", {{"resolution", "24"}, {"viscosity", viscosity}, {"surface", surface}}),
                    "kinetic_energy");
      EXPECT_LT(energy, std::exchange(last, energy)) << viscosity << ' ' << surface;
    }
  }
}

TEST(ThickLiquid, HoneyFoldsToBothSidesOfItsTapAndPilesUp) {
  Session honey = sessionFrom("honey", {{"resolution", "64"}});
  runUntil(honey, 4);
  Range swing{0, 0};
  for (int look = 1; look <= 12; ++look) {
    runUntil(honey, 4 + 0.25 * look);
    const Array particles = honey.field("particles");
    for (int k = 0; k < particles.shape[0]; ++k) {
      const double aside = at(particles, 0, k) - 0.6;
      if (at(particles, 1, k) > 0.35) swing = {std::min(swing.min, aside), std::max(swing.max, aside)};
    }
  }
  // The ribbon itself is 0.06 broad at most.
  EXPECT_GT(swing.max - swing.min, 0.1);
  EXPECT_GT(at(honey.field("liquid"), 38, 9), 0.9);
}

TEST(CreepingFlow, AChannelSettlesInAStep) {
  for (const char* viscosity : {"10", "1e6"}) {
    Session channel = sessionFrom(
        R"({"domain": {"width": 4, "left": {"type": "inflow", "u": 1}, "right": "open", "top": "no-slip", "bottom": "no-slip"},
        "parameters": {"resolution": 16, "dt": 0.1, "advection": "flux"},
        "items": [{"role": "probe", "name": "a", "shape": "point", "x": 2, "y": 0.5},
                  {"role": "probe", "name": "b", "shape": "point", "x": 3, "y": 0.5}]})",
        {{"viscosity", viscosity}}, 2);
    EXPECT_NEAR(measureOf(channel, "a_u"), 1.5, 0.015);
    EXPECT_NEAR((measureOf(channel, "a_pressure") - measureOf(channel, "b_pressure")) / (12 * std::stod(viscosity)), 1,
                0.015);
  }
}

}  // namespace
}  // namespace eddy
