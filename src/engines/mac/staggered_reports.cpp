// The measures and notices that every method on the staggered grid has.
#include <format>

#include "engines/flow_fields.hpp"
#include "engines/mac/body_forces.hpp"
#include "engines/mac/staggered.hpp"
#include "numerics/stokes.hpp"

namespace eddy {
namespace {

std::string dryInflow(const Scene& scene) {
  for (const Side side : scene.domain.everySide()) {
    for (int stretch = 0; scene.hasLiquid() && !scene.hasAir() && stretch < scene.domain.sides[side].count();
         ++stretch) {
      if (scene.domain.sides[side][stretch] == SideKind::inflow && !scene.sides[side][stretch].liquid)
        return std::format(R"(The inflow on the {} brings no liquid. Give it a depth, as in "liquid": "0.3 - y".)",
                           kSideNames[side]);
    }
  }
  return "";
}

template <int D>
std::string tooThick(const Staggered<D>& flow) {
  if (!flow.couplesPressure) return "";
  const double most = flow.diffusions.at("u").largestSpread({flow.obstacles(), Site::xFace, {}, flow.medium()}) /
                      (flow.mixture != nullptr ? flow.dt : flow.settings.dt);
  if (!flow.medium().isUniform() && flow.settings.viscosity > most)
    return std::format(
        "The viscosity acts as {:.3g}, the most that floats can hold at this dt. Lower dt if the liquid's creep "
        "matters.",
        most);
  return flow.stokesIterations == kMostStokesIterations
             ? "The solve for viscosity and pressure did not converge, so the velocity is not to be trusted. Lower dt "
               "or the larger viscosity."
             : "";
}

}  // namespace

template <int D>
Names noticesOf(Staggered<D>& flow) {
  return Names{flow.solids.free().notice()} + noticesOf(static_cast<Flow<D>&>(flow)) +
         Names{dryInflow(*flow.scene), tooThick(flow),
               relaxesWithBodies(flow) ? "Sweeps cannot move a free body, so multigrid CG finds the pressure." : "",
               flow.gauges.warning(), flow.gauges.forceWarning()};
}

double frontOf(const Flow<2>& flow, const Grid<2>& level) {
  for (int i = level.nx() - 1; i >= 0; --i) {
    if (level(i, 0) >= 0 || flow.obstacles().isSolid({i, 0})) continue;
    const bool meetsAir = i + 1 < level.nx() && level(i + 1, 0) >= 0;
    return (i + 0.5 + (meetsAir ? level(i, 0) / (level(i, 0) - level(i + 1, 0)) : 0.5)) * flow.fluid.domain.dx;
  }
  return 0;
}

template <int D>
Measures measuresOf(Staggered<D>& flow) {
  Measures measures = measuresOf(static_cast<Flow<D>&>(flow));
  flow.gauges.measure(measures);
  if constexpr (D == 2) measureBodies(flow, measures);
  if (flow.couplesPressure) measures.push_back({"viscous_iterations", static_cast<double>(flow.stokesIterations)});
  if (flow.isFluxForm || flow.scene->hasLiquid())
    measures.push_back({"substeps", static_cast<double>(flow.clock.substeps)});
  return measures;
}

template Names noticesOf(Staggered<2>&);
template Names noticesOf(Staggered<3>&);
template Measures measuresOf(Staggered<2>&);
template Measures measuresOf(Staggered<3>&);

}  // namespace eddy
