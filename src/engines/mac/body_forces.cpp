#include "engines/mac/body_forces.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "engines/hands.hpp"
#include "numerics/distance.hpp"

namespace eddy {
namespace {

// With it, a body's buoyancy changes smoothly as it sinks through a cell.
template <int D>
void addDepthOfOutlines(Staggered<D>& flow, double time) {
  BodyCoupling<D>& coupling = flow.solids.coupling();
  const Domain& domain = flow.fluid.domain;
  for (const auto& [cell, body, push] : coupling.cuts()) {
    const Vec<D> middle =
        middleOfCut(domain, cell, push, coupling.bodies[body].centre, flow.solids.bodies()[body].shape);
    coupling.bodies[body].impulse +=
        timesCell<D - 1>(time, domain.dx) * headAt(flow, flow.gravity, cell, middle) * push;
  }
}

// Smoke has no weight in its pressure, so a body in it is given its buoyancy here.
template <int D>
Screw<D> forceOn(const Staggered<D>& flow, const FreeBody<D>& body) {
  const double lift = flow.medium().isUniform() ? 1 : 0;
  Screw<D> force = body.moments.volume * (body.freedom.density / flow.mac.density - lift) * screwOf(flow.gravity);
  force += -1.0 / flow.mac.density *
           (Matrix<D>::diagonal(body.freedom.spring) * stepBetween(body.home, body.place, /*countsTurns=*/true));
  for (int axis = 0; flow.isFluxForm && axis < D; ++axis) force[axis] += flow.gauges.swept.force(body.number, axis);
  if (flow.tensionForce)
    force += flow.tensionForce(body.number, body.centreIn(flow.solids.bodies()[body.number].shape));
  return force;
}

// The Laplacian alone has fluid that turns with a body drive it round. The rest of the stress takes that torque away.
// A liquid's solve has the whole stress.
template <int D>
Matrix<D> dampingOf(const Staggered<D>& flow, const FreeBody<D>& body) {
  Screw<D> damping = 1.0 / flow.mac.density * body.freedom.damping;
  if (flow.medium().isUniform())
    damping += Screw<D>::even(0, 2 * flow.settings.viscosity * body.moments.volume * body.wetness);
  return Matrix<D>::diagonal(damping);
}

}  // namespace

template <int D>
void prepareBodies(Staggered<D>& flow, Bdf2 bdf2) {
  BodyCoupling<D>& coupling = flow.solids.coupling();
  if (!coupling.any() || std::exchange(flow.areBodiesPrepared, true)) return;
  const double time = bdf2.factor() * flow.dt;
  coupling.findWetness(flow.projection->matrix().rows().inverseCentre,
                       flow.mixture != nullptr ? flow.mixture->density().reader() : GridReader{});
  if (isViscous(flow)) {
    const double strength = flow.settings.viscosity * time / std::pow(flow.fluid.domain.dx, 2);
    coupling.linkWalls(flow.medium(), strength, flow.couplesPressure);
  }
  if (!flow.medium().isUniform() && flow.hasForces && flow.mac.gravity > 0) addDepthOfOutlines(flow, time);
  for (FreeBody<D>& body : flow.solids.free().all) {
    auto& coupled = coupling.bodies[body.number];
    const Matrix<D>& entrained = coupled.entrainedMass;
    body.wetness = coupled.outline > 0 ? coupled.wetOutline / coupled.outline : 0;
    body.mass = flow.solids.free().massOf(body, flow.dt);
    body.borrowedMass = flow.couplesPressure ? Matrix<D>() : entrained;
    Matrix<D> damping = dampingOf(flow, body);
    Screw<D> force = body.support + (flow.hasForces ? forceOn(flow, body) : Screw<D>());
    addPull(body, flow.fluid.domain, flow.settings.dt, force, damping);
    damping = time * damping;
    coupled.mobility = body.mobilityWith(body.mass + entrained + damping);
    // The grid has the velocity that is expected, so the momentum of that guess comes off.
    coupled.impulse += body.jolt + body.borrowed + bdf2.inertia() * bdf2.ratio * body.lastImpulse + time * force -
                       damping * coupled.velocity - body.mass * (coupled.velocity - body.arrival) -
                       body.borrowedMass * (coupled.velocity - body.velocity);
  }
}

template <int D>
void finishBodies(Staggered<D>& flow) {
  BodyCoupling<D>& coupling = flow.solids.coupling();
  if (!std::exchange(flow.areBodiesPrepared, false)) return;
  coupling.release();
  flow.solids.followCoupling();
  for (FreeBody<D>& body : flow.solids.free().all) {
    const Screw<D> velocity = coupling.bodies[body.number].velocity;
    const Screw<D> change = velocity - std::exchange(body.velocity, velocity);
    const Screw<D> borrowed = body.borrowedMass * change;
    body.lastImpulse = body.mass * (velocity - body.arrival) + borrowed - body.borrowed - body.jolt;
    // Contact stops what forces start, so the change of a body that is touching says nothing of the next.
    body.acceleration = body.isTouching ? Screw<D>() : 1.0 / flow.dt * change;
    body.borrowed = body.isTouching ? Screw<D>() : borrowed;
    body.arrival = velocity;
    body.jolt = {};
  }
}

template <int D>
void shareStart(Staggered<D>& flow, const std::function<void()>& solve) {
  BodyCoupling<D>& coupling = flow.solids.coupling();
  for (FreeBody<D>& body : flow.solids.free().all) {
    auto& coupled = coupling.bodies[body.number];
    const Matrix<D> mass = flow.solids.free().massOf(body, flow.dt);
    coupled.mobility = body.mobilityWith(mass);
    coupled.impulse += std::exchange(body.jolt, {}) - mass * (coupled.velocity - body.arrival);
  }
  solve();
  for (FreeBody<D>& body : flow.solids.free().all) body.arrival = body.velocity = coupling.bodies[body.number].velocity;
}

template <int D>
void drawBodies(Staggered<D>& flow, const ViewSettings& view, Picture& picture) {
  if (flow.solids.free().all.empty()) return;
  const Domain& domain = flow.fluid.domain;
  const std::span<const Load<D>> loads = view.forces ? flow.gauges.loads() : std::span<const Load<D>>();
  for (const FreeBody<D>& body : flow.solids.free().all) {
    const Shape& shape = flow.solids.bodies()[body.number].shape;
    const Vec<D> centre = body.centreIn(shape);
    BodyMark& mark = picture.bodies.emplace_back();
    mark.centre = flatPart((1 / domain.dx) * centre);
    mark.z = zOf(centre) / domain.dx;
    mark.reach = reachOf(cutToDomain(shape, domain), centre) / domain.dx;
    if (!view.forces) continue;
    const Screw<D> fall = body.moments.volume * screwOf(flow.gravity);
    const Screw<D> buoyancy = (flow.medium().isUniform() ? -flow.mac.density : 0) * fall;
    const Load<D>& load = loads[body.number];
    mark.forces = {flatPart((body.freedom.density * fall).linear()), flatPart((load.pressure + buoyancy).linear()),
                   flatPart(load.viscous.linear())};
    mark.hasForces = true;
    std::ranges::transform(body.trail, mark.trail.begin(), [&](Vec<D> place) {
      return mark.centre + (1 / domain.dx) * flatPart(place - body.place.linear());
    });
  }
}

template <int D>
void measureBodies(const Staggered<D>& flow, Measures& measures) {
  constexpr double kDegrees = 180 / std::numbers::pi;
  for (const FreeBody<D>& body : flow.solids.free().all) {
    const auto add = [&](const Screw<D>& screw, const char* along, Unit linear, const char* about, Unit angular) {
      const std::string prefix = body.item->name + "_";
      for (int axis = 0; axis < D; ++axis) measures.push_back({prefix + along[axis], screw[axis], linear});
      for (int way = D; way < kWays<D>; ++way)
        measures.push_back(
            {prefix + about + std::array{"_x", "_y", ""}[wayInSpace<D>(way) - 3], kDegrees * screw[way], angular});
    };
    add(withSceneAngles(body.place), "xyz", Unit::length, "angle", Unit::angle);
    add(body.velocity, "uvw", Unit::speed, "spin", Unit::spin);
  }
}

EDDY_IN_2D_AND_3D(prepareBodies);
EDDY_IN_2D_AND_3D(finishBodies);
EDDY_IN_2D_AND_3D(shareStart);
EDDY_IN_2D_AND_3D(drawBodies);
EDDY_IN_2D_AND_3D(measureBodies);

}  // namespace eddy
