// What makes an engine of the liquid: its settings, its state and its measures.
#include <format>

#include "engines/flow_fields.hpp"
#include "engines/mac/liquid.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// Over the liquid, of what valueOf(particle) gives.
template <class Value>
double integralOf(const Liquid& flow, const Value& valueOf) {
  const auto weighted = [&](int k) { return flow.particles[Liquid::kVolume][k] * valueOf(k); };
  return parallelReduce(flow.pool, flow.particles.count(), 1, weighted, std::plus()) *
         std::pow(flow.fluid.domain.dx, 2) / Particles::kPerCell;
}

double kineticEnergyOf(const Liquid& flow) {
  return integralOf(flow, [&particles = flow.particles](int k) {
    const Vec2 velocity{particles[Particles::kU][k], particles[Particles::kV][k]};
    return dot(velocity, velocity) / 2;
  });
}

// Above the lowest corner of the tank.
double potentialEnergyOf(const Liquid& flow) {
  const Domain& domain = flow.fluid.domain;
  return integralOf(flow, [&, lowest = flow.lowestCorner()](int k) {
    return dot(flow.gravity, lowest - domain.dx * flow.particles.position(k));
  });
}

double dyeIn(const Liquid& flow) {
  return integralOf(flow, [&](int k) { return flow.particles[Liquid::kFirstScalar][k]; });
}

Fluid<2> carriedBy(const Flow<2>& flow) {
  Fluid<2> carried(flow.fluid.domain, /*isStaggered=*/true, *flow.scene);
  std::erase_if(carried.scalars,
                [&](const Fluid<2>::Scalar& scalar) { return scalar.spec->key() == "smoke" && !flow.scene->hasDye; });
  return carried;
}

}  // namespace

Liquid::Liquid(const ScenePtr& start, ThreadPool& threads)
    : Staggered(start, threads),
      before(carriedBy(*this)),
      particles(fluid.domain, kFirstScalar - kVolume + static_cast<int>(before.scalars.size()), 0),
      surface(work, obstacles()) {
  energy = [this] { return fallsForever() ? 0 : kineticEnergyOf(*this) + potentialEnergyOf(*this); };
  applyScene(*this, start);
  fillPools(*this);
}

void assemble(Liquid& flow) {
  flow.surface.findCapacity();
  assemble(static_cast<Staggered<2>&>(flow));
}

void applyScene(Liquid& flow, const ScenePtr& scene) {
  const bool solidsChanged = adoptStaggered(flow, scene);
  flow.particles.setAffine(flow.settings.advection == AdvectionScheme::apic);
  flow.projection->setSurface(flow.surface.level, flow.usesGhostFluid());
  flow.drains.adopt(*scene);
  adoptInlets(flow);
  if (solidsChanged) assemble(flow);
}

Step stepOf(Liquid& flow) {
  Step step = stepWith(flow, bindStages(liquid::kStep, flow, *flow.scene));
  step.substeps = [&flow] { return liquid::substeps(flow); };
  return step;
}

State stateOf(Liquid& flow) {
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

void applyStroke(Liquid& flow, const Stroke& stroke) {
  if (stroke.act == Act::stir) applyStroke(static_cast<Flow<2>&>(flow), stroke);
  if (stroke.act == Act::pour) pour(flow, stroke);
  if (stroke.isForBodies() && flow.solids.handle(stroke)) applyScene(flow, flow.scene);
}

Measures measuresOf(Liquid& flow) {
  Measures measures = measuresOf(static_cast<Staggered<2>&>(flow));
  std::ranges::find(measures, "kinetic_energy", &Measure::name)->value = flow.mac.density * kineticEnergyOf(flow);
  if (flow.straightLayers() > 0) {
    // The air's velocity can then be higher than any in the liquid.
    const auto u = readersAt(flow.fluid.velocity, Site::centre);
    const double speed =
        maxAbsOverQuads(flow.pool, flow.surface.level, [u, phi = flow.surface.level.reader()](const Quad& q) {
          return where(phi[q] < 0.0F, sqrt(lengthSquared(vectorsAt(u, q))));
        });
    std::ranges::find(measures, "max_speed", &Measure::name)->value = speed;
    std::ranges::find(measures, "cfl", &Measure::name)->value = speed * flow.settings.dt / flow.fluid.domain.dx;
  }
  if (flow.scene->hasDye) std::ranges::find(measures, "smoke_mass", &Measure::name)->value = dyeIn(flow);
  Lease taps = flow.work.lease();
  clear(flow.pool, taps);
  addTaps(flow, taps);
  const double cells = flow.surface.area() + sumOf(flow.pool, taps);
  measures.push_back({"liquid_area", cells * std::pow(flow.scene->cellWidth, 2), Unit::area});
  measures.push_back({"front", frontOf(flow, flow.surface.level), Unit::length});
  const double area = integralOf(flow, [](int) { return 1.0F; });
  for (int axis = 0; axis < 2; ++axis) {
    const double moment = integralOf(flow, [&](int k) { return flow.particles.position(k)[axis]; });
    measures.push_back(
        {axis == kX ? "liquid_x" : "liquid_y", area > 0 ? flow.scene->cellWidth * moment / area : 0, Unit::length});
  }
  return measures;
}

Names noticesOf(Liquid& flow) {
  Names notices = noticesOf(static_cast<Staggered<2>&>(flow)) + Names{inletNotice(flow)};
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

}  // namespace eddy
