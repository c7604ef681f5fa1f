// What makes an engine of the liquid: its settings, its state and its measures.
#include <format>

#include "engines/flow_fields.hpp"
#include "engines/mac/liquid.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// Over the liquid, of what valueOf(particle) gives.
template <int D, class Value>
double integralOf(const Liquid<D>& flow, const Value& valueOf) {
  const auto weighted = [&](int k) { return flow.particles[Liquid<D>::kVolume][k] * valueOf(k); };
  return parallelReduce(flow.pool, flow.particles.count(), 1, weighted, std::plus()) *
         std::pow(flow.fluid.domain.dx, D) / Particles<D>::kPerCell;
}

template <int D>
double kineticEnergyOf(const Liquid<D>& flow) {
  return integralOf(
      flow, [&particles = flow.particles](int k) { return dot(particles.velocity(k), particles.velocity(k)) / 2; });
}

// Above the lowest corner of the tank.
template <int D>
double potentialEnergyOf(const Liquid<D>& flow) {
  const Domain& domain = flow.fluid.domain;
  return integralOf(flow, [&, lowest = flow.lowestCorner()](int k) {
    return dot(flow.gravity, lowest - domain.dx * flow.particles.position(k));
  });
}

template <int D>
double dyeIn(const Liquid<D>& flow) {
  return integralOf(flow, [&](int k) { return flow.particles[Liquid<D>::kFirstScalar][k]; });
}

template <int D>
Fluid<D> carriedBy(const Flow<D>& flow) {
  Fluid<D> carried(flow.fluid.domain, /*isStaggered=*/true, *flow.scene);
  std::erase_if(carried.scalars,
                [&](const auto& scalar) { return scalar.spec->key() == "smoke" && !flow.scene->hasDye; });
  return carried;
}

}  // namespace

template <int D>
Liquid<D>::Liquid(const ScenePtr& start, ThreadPool& threads)
    : Staggered<D>(start, threads),
      before(carriedBy(*this)),
      particles(fluid.domain, kFirstScalar - kVolume + static_cast<int>(before.scalars.size()), 0),
      depositor(threads, obstacles()),
      surface(work, obstacles()) {
  this->energy = [this] { return this->fallsForever() ? 0 : kineticEnergyOf(*this) + potentialEnergyOf(*this); };
  applyScene(*this, start);
  fillPools(*this);
}

template <int D>
void assemble(Liquid<D>& flow) {
  flow.surface.findCapacity();
  assemble(static_cast<Staggered<D>&>(flow));
}

template <int D>
void applyScene(Liquid<D>& flow, const ScenePtr& scene) {
  const bool solidsChanged = adoptStaggered(flow, scene);
  flow.particles.setAffine(flow.settings.advection == AdvectionScheme::apic);
  flow.projection->setSurface(flow.surface.level, flow.usesGhostFluid());
  flow.drains.adopt(*scene);
  adoptInlets(flow);
  if (solidsChanged) assemble(flow);
}

template <int D>
Step stepOf(Liquid<D>& flow) {
  Step step = stepWith(flow, bindStages(liquid::stages<D>(), flow, *flow.scene));
  step.substeps = [&flow] { return liquid::substeps(flow); };
  return step;
}

template <int D>
State stateOf(Liquid<D>& flow) {
  State state = listState(flow, [&flow] { assemble(flow); }, "tracers");
  flow.gauges.addSurfaces(state);
  addParticles(state, flow, flow.particles, flow.before);
  state.afterWriting("particles", [&flow] {
    settle(flow);
    restartChecks(flow);
  });
  const auto readOccupancy = [&flow] {
    Lease occupancy = flow.work.lease();
    flow.surface.computeOccupancy(occupancy);
    addTaps(flow, occupancy);
    return toArray(occupancy, occupancy.samples());
  };
  state.addReadOnly("liquid", readOccupancy, "The liquid is wherever its particles are; set those instead.");
  state.add({.hash = [&flow](StateHash& hash) { hash.add(flow.surface.level); }});
  state.addHidden(flow.surface.level, flow.surface.fill, flow.before, flow.gauges.shedding, flow.gauges.applied,
                  flow.stokesIterations, flow.given, flow.neededDt);
  return state;
}

template <int D>
void applyStroke(Liquid<D>& flow, const Stroke& stroke) {
  if (stroke.act == Act::stir) applyStroke(static_cast<Flow<D>&>(flow), stroke);
  if (stroke.act == Act::pour) pour(flow, stroke);
  if (stroke.isForBodies() && flow.solids.handle(stroke)) applyScene(flow, flow.scene);
}

template <int D>
Measures measuresOf(Liquid<D>& flow) {
  Measures measures = measuresOf(static_cast<Staggered<D>&>(flow));
  replaceMeasure(measures, "kinetic_energy", flow.mac.density * kineticEnergyOf(flow));
  if (flow.straightLayers() > 0) {
    // The air's velocity can then be higher than any in the liquid.
    const auto u = readersAt(flow.fluid.velocity, Site::centre);
    const double speed =
        maxAbsOverQuads(flow.pool, flow.surface.level, [u, phi = flow.surface.level.reader()](const Quad& q) {
          return where(phi[q] < 0.0F, sqrt(lengthSquared(vectorsAt(u, q))));
        });
    replaceMeasure(measures, "max_speed", speed);
    replaceMeasure(measures, "cfl", speed * flow.settings.dt / flow.fluid.domain.dx);
  }
  if (flow.scene->hasDye) replaceMeasure(measures, "smoke_mass", dyeIn(flow));
  Lease taps = flow.work.lease();
  clear(flow.pool, taps);
  addTaps(flow, taps);
  const double cells = flow.surface.volume() + sumOf(flow.pool, taps);
  measures.push_back({std::string("liquid_") + kSizeName<D>, cells * std::pow(flow.scene->cellWidth, D), Unit::amount});
  measures.push_back({"front", frontOf(flow, flow.surface.level), Unit::length});
  const double volume = integralOf(flow, [](int) { return 1.0F; });
  for (int axis = 0; axis < D; ++axis) {
    const double moment = integralOf(flow, [&](int k) { return flow.particles.position(k)[axis]; });
    measures.push_back(
        {std::string("liquid_") + "xyz"[axis], volume > 0 ? flow.scene->cellWidth * moment / volume : 0, Unit::length});
  }
  return measures;
}

template <int D>
Names noticesOf(Liquid<D>& flow) {
  Names notices = noticesOf(static_cast<Staggered<D>&>(flow)) + Names{inletNotice(flow)};
  if (flow.settings.advection == AdvectionScheme::flux)
    notices.emplace_back("A liquid cannot use the flux form, so MacCormack carries it.");
  if (flow.drains.isOneTooThinUnder(flow.surface.level))
    notices.emplace_back(
        "Liquid lies on a drain that is under two cells thick, and leaves at a rate that depends on dt. Make it "
        "thicker, or use an open stretch of a side.");
  if (flow.neededDt > 0)
    notices.push_back(
        std::format("A step needed more than the 32 parts that it may be split into, so liquid may have been lost. "
                    "Start again with a dt below {:.2g}.",
                    flow.neededDt));
  return notices;
}

template struct Liquid<2>;
template struct Liquid<3>;
EDDY_OVERLOAD_IN_2D_AND_3D(void, assemble, Liquid);
EDDY_OVERLOAD_IN_2D_AND_3D(void, applyScene, Liquid, const ScenePtr&);
EDDY_OVERLOAD_IN_2D_AND_3D(Step, stepOf, Liquid);
EDDY_OVERLOAD_IN_2D_AND_3D(State, stateOf, Liquid);
EDDY_OVERLOAD_IN_2D_AND_3D(void, applyStroke, Liquid, const Stroke&);
EDDY_OVERLOAD_IN_2D_AND_3D(Measures, measuresOf, Liquid);
EDDY_OVERLOAD_IN_2D_AND_3D(Names, noticesOf, Liquid);

}  // namespace eddy
