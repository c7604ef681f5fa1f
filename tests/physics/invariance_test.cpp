#include <set>

#include "support/fixtures.hpp"

namespace eddy {
namespace {

TEST(Invariance, LayersRestOnASlopeFromTheFirstStepAndAfterAChange) {
  for (const char* advection : {"flux", "maccormack"}) {
    for (const char* layers : {R"("temperature": "20 + y")", R"("smoke": "y")"}) {
      Session slope = sessionFrom(std::format(R"({{"domain": {{"width": 2}}, "initial": {{{}}},
          "parameters": {{"resolution": 24, "dt": 0.05, "viscosity": 0.001, "expansion": 1, "buoyancy": 1}},
          "items": [{{"role": "solid", "shape": "polygon", "points": [[-0.5, -0.5], [2.5, -0.5], [2.5, 0.75], [-0.5, -0.03]]}}]}})",
                                              layers),
                                  {{"advection", advection}});
      for (int step = 0; step < 20; ++step) {
        if (step == 10) slope.update(withOverrides(*slope.scene(), {{"expansion", "3"}, {"buoyancy", "3"}}));
        slope.step();
        ASSERT_LT(measureOf(slope, "max_speed"), 1e-3) << advection << ' ' << layers << ' ' << step;
      }
    }
  }
}

TEST(Invariance, KelvinGivesWhatDegreesAboveAmbientDo) {
  const auto run = [](const char* base) {
    return sessionFrom(R"({"variables": {"base": {"value": 0, "min": 0, "max": 300}},
        "domain": {"width": 0.1, "height": 0.1, "left": {"type": "no-slip", "temperature": "base + 0.0068"}, "right": {"type": "no-slip", "temperature": "base"}},
        "parameters": {"resolution": 24, "dt": 20, "viscosity": 1e-6, "diffusivity": 1.4e-7, "expansion": 0.00206, "ambient": "base", "advection": "flux"}})",
                       {{"base", base}}, 200);
  };
  Session kelvin = run("293.15");
  EXPECT_NEAR(measureOf(kelvin, "nusselt") / measureOf(run("0"), "nusselt"), 1, 1e-5);
  const Array temperature = kelvin.field("temperature");
  EXPECT_NEAR(largestIn(temperature), 293.156, 0.001);
  const std::uint64_t hash = kelvin.hash();
  kelvin.setField("temperature", temperature.data);
  EXPECT_EQ(kelvin.hash(), hash);
}

TEST(Invariance, FlipBetweenNoSlipWallsKeepsItsWaveAtAnyDt) {
  for (const char* dt : {"0.004", "0.001"}) {
    Session tank = sessionFrom(
        R"({"domain": {"width": 0.1, "height": 0.1, "left": "no-slip", "right": "no-slip", "bottom": "no-slip"},
        "parameters": {"resolution": 40, "gravity": 9.81, "advection": "flip", "pic_rate": 5}, "initial": {"liquid": "0.05 + 0.003 * cos(pi * x / 0.1) - y"}})",
        {{"dt", dt}});
    // Each time that the surface is flat, what is left of the first potential energy is kinetic.
    runUntil(tank, 3 * 0.3737);
    double peak = 0;
    for (; tank.clock().time < 3.5 * 0.3737; tank.step()) peak = std::max(peak, measureOf(tank, "kinetic_energy"));
    EXPECT_NEAR(std::sqrt(peak / (9.81 * 9e-6 * 0.1 / 4)), 1, 0.15) << dt;
  }
}

TEST(Invariance, APicRateRelaxesByTheSameInATimeWhateverTheStep) {
  const auto hashWith = [](const Overrides& keys) {
    return sessionFrom("#scene=dam-break&resolution=16&dt=0.05&cfl=100", keys, 5).hash();
  };
  EXPECT_EQ(hashWith({{"pic_rate", "1e6"}}), hashWith({{"pic", "1"}}));
  EXPECT_EQ(hashWith({{"pic_rate", "2"}}), hashWith({{"pic", std::format("{}", -std::expm1(-2 * 0.05F))}}));
}

TEST(Invariance, AFastEvenStreamOfLiquidStaysEven) {
  for (const auto& [advection, surface] : {std::pair{"apic", "ghost-fluid"}, {"flip", "cells"}}) {
    Session stream = sessionFrom(
        R"({"domain": {"left": "periodic", "right": "periodic"}, "parameters": {"resolution": 32, "dt": 0.045},
        "initial": {"liquid": "0.5 - y", "u": 1}})",
        {{"advection", advection}, {"surface", surface}}, 300);
    EXPECT_LT(largestIn(stream.field("v")), 0.01) << advection;
    EXPECT_NEAR(measureOf(stream, "kinetic_energy"), 0.25, 1e-3) << advection;
  }
}

TEST(Invariance, NoChangeOfSchemeKicksALiquid) {
  const Names schemes{"maccormack", "flip", "apic"};
  for (const std::string& from : schemes) {
    for (const std::string& to : schemes) {
      Session drop = sessionFrom(
          R"({"parameters": {"resolution": 24}, "items": [{"role": "liquid", "shape": "disc", "x": 0.5, "y": 0.8, "radius": 0.15}]})",
          {{"advection", from}}, 20);
      drop.set("advection", to);
      runUntil(drop, 0.5);
      EXPECT_NEAR(measureOf(drop, "max_speed"), 0.5, 1e-3) << from << " to " << to;
    }
  }
}

// In one step, a second-order path misses by about dt cubed, and a straight one by dt squared.
TEST(Sources, HeunsRuleIsOfSecondOrder) {
  const auto errorWith = [](const char* rule, const char* dt) {
    Session turning = sessionFrom(
        R"({"parameters": {"resolution": 32, "advection": "semi-lagrangian", "project": false, "self_advection": false},
        "initial": {"u": "x - 0.5", "v": "(x - 0.5)^2", "smoke": "y"}})",
        {{"backtrace", rule}, {"dt", dt}}, 1);
    const double from = 24.5 / 32 - 0.5;
    return std::abs(at(turning.field("smoke"), 24, 16) -
                    (16.5 / 32 - from * from * (1 - std::exp(-2 * std::stod(dt))) / 2));
  };
  EXPECT_NEAR(std::log2(errorWith("euler", "0.4") / errorWith("euler", "0.2")), 2, 0.3);
  EXPECT_LT(errorWith("heun", "0.4"), errorWith("euler", "0.4") / 10);
  EXPECT_NE(errorWith("heun", "0.4"), errorWith("midpoint", "0.4"));
}

TEST(Sources, TheCubicCanCarrySmokeAlone) {
  const auto run = [](const Overrides& keys) {
    return sessionFrom("#scene=vortex-box&resolution=16&self_advection=1", keys, 5);
  };
  Session linear = run({{"interpolation", "linear"}});
  Session mixed = run({{"interpolation", "fedkiw"}, {"cubic_velocity", "0"}});
  EXPECT_EQ(mixed.field("u").data, linear.field("u").data);
  EXPECT_NE(mixed.field("smoke").data, linear.field("smoke").data);
}

TEST(Sources, LavaCanTakeItsVoxelsTemperatureOutright) {
  const auto temperaturesWith = [](const char* shares) {
    const Array lava =
        sessionFrom("#scene=volcano&resolution=16&air=stochastic&voxels=4", {{"voxel_temperature", shares}}, 30)
            .field("particles");
    std::set<float> values;
    for (int k = 0; k < lava.shape[0]; ++k) {
      if (at(lava, 7, k) == 0) values.insert(at(lava, 6, k));
    }
    return values.size();
  };
  EXPECT_LE(temperaturesWith("1"), 16U);
  EXPECT_GT(temperaturesWith("0"), 25U);
}

}  // namespace
}  // namespace eddy
