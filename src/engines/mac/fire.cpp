#include "engines/mac/fire.hpp"

#include <cmath>

#include "engines/black_body.hpp"
#include "numerics/combustion.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// Of the heat that a unit of fuel releases.
constexpr float kRangeOfIgnition = 0.05F;

// Gas that swells spreads its fuel, soot and heat thinner, and keeps its velocity. A scheme that traces paths keeps
// every value instead. The flux form thins every value, towards the zero that it is stored from.
void thinOut(Flow& flow, const Grid<2>& growth) {
  flow.fluid.forEach([&](const FieldSpec& field, Grid<2>& grid) {
    assign(flow.pool, grid,
           [isFlux = flow.isFluxForm, isThinned = field.isScalar(),
            rest = field.atWalls == AtWalls::held ? flow.ambient() : 0, grown = SiteReader(growth, grid.site()),
            values = grid.reader()](const Quad& q) {
             if (isFlux) return values[q] + grown[q] * (isThinned ? splat(rest) : values[q]);
             return isThinned ? rest + (values[q] - rest) / (1.0F + grown[q]) : values[q];
           });
  });
}

}  // namespace

[[clang::minsize]] const Table<FireSettings>& fireTable() {
  using S = FireSettings;
  static const Table<S> table{
      row<&S::ignition>({.key = "ignition",
                         .label = "Ignition",
                         .group = "Fire",
                         .initial = 0.2,
                         .range = {-1e6, 1e6},
                         .slider = {0, 1},
                         .help = "The temperature above which fuel burns.",
                         .when = withFuel()}),
      row<&S::burnRate>(
          {.key = "burn_rate",
           .label = "Burning rate",
           .group = "Fire",
           .initial = 5,
           .range = {0, 1e9},
           .slider = {0.1, 100},
           .logarithmic = true,
           .unit = "/time",
           .help = "The share of its fuel that a flame burns in a unit of time. A lower one makes a longer flame.",
           .when = withFuel()}),
      row<&S::heatRelease>({.key = "heat_release",
                            .label = "Heat released",
                            .group = "Fire",
                            .initial = 1,
                            .range = {0, 1e6},
                            .slider = {0, 4},
                            .unit = "degrees",
                            .help = "The rise in temperature when fuel of density 1 burns.",
                            .when = withFuel()}),
      row<&S::soot>({.key = "soot",
                     .label = "Soot",
                     .group = "Fire",
                     .initial = 0.5,
                     .range = {0, 1000},
                     .slider = {0, 3},
                     .help = "The smoke that a unit of fuel leaves. It is what glows.",
                     .when = withFuel()}),
      row<&S::expansion>({.key = "burn_expansion",
                          .label = "Swelling",
                          .group = "Fire",
                          .range = {0, 100},
                          .slider = {0, 6},
                          .help = "The area that gas gains when a unit area of fuel burns. It needs an open side.",
                          .when = withFuel()}),
  };
  return table;
}

void burn(Flow& flow, Fire& fire) {
  const FireSettings& settings = fire.settings;
  Fluid& fluid = flow.fluid;
  Lease burnt = flow.work.lease();
  const Combustion rule{static_cast<float>(settings.ignition - fluid.datum), -std::expm1(-settings.burnRate * flow.dt),
                        kRangeOfIgnition * settings.heatRelease};
  fire.burnt +=
      burnFuel(flow.pool, rule, fluid["temperature"], fluid["fuel"], burnt) * std::pow(flow.scene->cellWidth, 2);
  addScaled(flow.pool, fluid["temperature"], settings.heatRelease, burnt);
  addScaled(flow.pool, fluid["smoke"], settings.soot, burnt);
  scale(flow.pool, burnt, settings.expansion);
  assign(flow.pool, fire.swelling,
         [perStep = fluid.domain.dx / flow.dt, growth = burnt.reader()](const Quad& q) { return perStep * growth[q]; });
  if (settings.expansion == 0) return;
  fillHalo(burnt, neutralEdges(fluid.domain));
  thinOut(flow, burnt);
}

void measureFire(Flow& flow, const Fire& fire, Measures& measures) {
  const double heat = sumOverQuads(
      flow.pool, fire.swelling,
      [&solids = flow.obstacles(), ambient = flow.ambient(), t = flow.fluid["temperature"].reader()](const Quad& q) {
        return where(solids.any() ? solids.hasOpenFace(q) : kAllLanes, t[q] - ambient);
      });
  measures.push_back({"fuel_burnt", fire.burnt, Unit::area});
  measures.push_back({"heat_content", heat * std::pow(flow.scene->cellWidth, 2)});
}

std::string fireNotice(const Flow& flow, const Fire& fire) {
  return fire.settings.ignition < flow.heat.ambient
             ? "Fuel burns as soon as it appears, since ignition is below the ambient temperature."
             : "";
}

void drawFlames(const Flow& flow, const Fire& fire, const ViewSettings& view, Picture& picture) {
  constexpr Float4 kColdSoot{0.16F, 0.16F, 0.18F, 0};
  const float hottest = view.range > 0 ? view.range : std::max(fire.settings.heatRelease, 1e-9F);
  const Fluid& fluid = flow.fluid;
  picture.glow = Range{flow.heat.ambient, flow.heat.ambient + hottest};
  picture.field.resize(fluid.domain.nx, fluid.domain.ny, kLanes);
  forEachQuad(
      flow.pool, fire.swelling,
      [&, ambient = flow.ambient(), t = fluid["temperature"].reader(), smoke = fluid["smoke"].reader()](const Quad& q) {
        const Float4 soot = max(smoke[q], Float4{});
        // A little soot gives all the light of a black body, and it takes far more to look grey.
        const Float4 emissivity = soot / (soot + 0.03F);
        forEachLane(q.inside, [&](int lane) {
          const Float4 light = emissivity[lane] * glowAt((t[q][lane] - ambient) / hottest) +
                               soot[lane] / (soot[lane] + 0.5F) * kColdSoot;
          store(&picture.field.values[kLanes * (q.j * fluid.domain.nx + q.i + lane)],
                Float4{light[0], light[1], light[2], soot[lane]});
        });
      });
}

}  // namespace eddy
