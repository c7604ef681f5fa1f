#include "engines/notices.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "engines/flow.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// Particles that settle into a new pattern can change a liquid's energy by a few parts in a hundred.
constexpr double kLargestGain = 1.1;

template <int D>
bool isFed(const Flow<D>& flow) {
  const Scene& scene = *flow.scene;
  const auto moves = [](const FluidFormulas& fluid) {
    return std::ranges::any_of(kComponentNames, [&](std::string_view name) { return fluid[name] != nullptr; });
  };
  const auto drives = [&](const Item& item) { return item.role == Role::force || moves(item.fluid); };
  return std::ranges::any_of(scene.items, drives) ||
         std::ranges::any_of(std::views::join(scene.sides), moves, &SideFormulas::fluid) ||
         flow.settings.buoyancy != 0 || scene.carries("fuel") || (scene.hasHeat() && flow.heat.expansion != 0);
}

template <int D>
std::string unfedEnergy(const Flow<D>& flow) {
  if (isFed(flow) || !(flow.startEnergy > 0)) return "";
  const double gain = flow.energy() / flow.startEnergy;
  if (gain <= kLargestGain) return "";
  return std::format("The energy has grown {:.3g} times with nothing to feed it. {}", gain,
                     flow.settings.confinement > 0 ? "Vorticity confinement adds it: set confinement to 0."
                                                   : "The method is unstable here: lower dt, or try another scheme.");
}

template <int D>
std::string runaway(const Flow<D>& flow) {
  const Domain& domain = flow.fluid.domain;
  const float fastest = maxOverAxes<D>([&](int axis) { return maxAbs(flow.pool, flow.fluid.velocity[axis]); });
  const float crossings = fastest * flow.dt / maxOverAxes<D>([&](int axis) { return domain.extent<D>()[axis]; });
  return crossings > 2
             ? std::format("The fluid crosses the domain {:.2g} times in a step, which no scheme can follow. Lower dt.",
                           crossings)
             : "";
}

template <int D>
std::string squeezed(const Flow<D>& flow) {
  if (!flow.wasSqueezed) return "";
  const Domain& domain = flow.fluid.domain;
  if (flow.scene->carries("fuel") && flow.scene->value("burn_expansion") > 0)
    return "Burning gas swells where it is sealed in, so the rest of the gas shrinks to make room. Open a side, or set "
           "burn_expansion to 0.";
  if (!domain.has(SideKind::inflow) && !flow.scene->has(Role::tap))
    return "A moving solid squeezes or stretches fluid that is sealed in, which cannot be done, so the fluid's volume "
           "is wrong. Open a side, or leave a gap.";
  return domain.has(SideKind::open) ? "A solid blocks the only way out for the fluid that comes in, so that fluid "
                                      "vanishes. Leave a gap of more than a cell."
                                    : "The fluid that comes in has no way out, so it vanishes. Make a side open.";
}

std::string limitedConfinement(const FlowSettings& settings) {
  if (settings.confinementInUse() == settings.confinement || !settings.selfAdvection) return "";
  return std::format("Confinement acts as {:.3g}, since more would blow the flow up at this dt. Lower either.",
                     settings.confinementInUse());
}

}  // namespace

template <int D>
void restartChecks(Flow<D>& flow) {
  flow.startEnergy = flow.energy();
  flow.wasSqueezed = false;
}

template <int D>
Names noticesOf(Flow<D>& flow) {
  return {squeezed(flow), unfedEnergy(flow), runaway(flow), limitedConfinement(flow.settings)};
}

EDDY_IN_2D_AND_3D(restartChecks);
EDDY_IN_2D_AND_3D(noticesOf);

}  // namespace eddy
