#include "engines/mac/body_forces.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "engines/hands.hpp"

namespace eddy {
namespace {

// With it, a body's buoyancy changes smoothly as it sinks through a cell.
void addDepthOfOutlines(Staggered<2>& flow, double time) {
  BodyCoupling& coupling = flow.solids.coupling();
  const Domain& domain = flow.fluid.domain;
  for (const auto& [cell, body, push] : coupling.cuts()) {
    const Vec2 middle = middleOfCut(domain, cell, push, coupling.bodies[body].centre, flow.solids.bodies()[body].shape);
    coupling.bodies[body].impulse += time * domain.dx * headAt(flow, flow.gravity, cell, middle) * push;
  }
}

// Smoke has no weight in its pressure, so a body in it is given its buoyancy here.
Twist forceOn(const Staggered<2>& flow, const FreeBody& body) {
  const double lift = flow.medium().isUniform() ? 1 : 0;
  Twist force = body.moments.area * (body.freedom.density / flow.mac.density - lift) * twistOf(flow.gravity, 0);
  force += -1.0 / flow.mac.density * (Matrix::diagonal(body.freedom.spring) * (body.place - body.home));
  for (int axis = 0; flow.isFluxForm && axis < 2; ++axis) force[axis] += flow.gauges.swept.force(body.number, axis);
  if (flow.pullOfSurface)
    force += flow.pullOfSurface(body.number, body.centreIn(flow.solids.bodies()[body.number].shape));
  return force;
}

// The Laplacian alone has fluid that turns with a body drive it round. The rest of the stress takes that torque away.
// A liquid's solve has the whole stress.
Matrix dampingOf(const Staggered<2>& flow, const FreeBody& body) {
  Twist damping = 1.0 / flow.mac.density * body.freedom.damping;
  if (flow.medium().isUniform()) damping[kTurn] += 2 * flow.settings.viscosity * body.moments.area * body.wetness;
  return Matrix::diagonal(damping);
}

}  // namespace

void prepareBodies(Staggered<2>& flow, Bdf2 bdf2) {
  BodyCoupling& coupling = flow.solids.coupling();
  if (!coupling.any() || std::exchange(flow.areBodiesPrepared, true)) return;
  const double time = bdf2.factor() * flow.dt;
  coupling.findWetness(flow.projection->matrix().rows().inverseCentre,
                       flow.mixture != nullptr ? flow.mixture->density().reader() : GridReader{});
  if (isViscous(flow)) {
    const double strength = flow.settings.viscosity * time / std::pow(flow.fluid.domain.dx, 2);
    coupling.linkWalls(flow.medium(), strength, flow.couplesPressure);
  }
  if (!flow.medium().isUniform() && flow.hasForces && flow.mac.gravity > 0) addDepthOfOutlines(flow, time);
  for (FreeBody& body : flow.solids.free().all) {
    BodyCoupling::Body& coupled = coupling.bodies[body.number];
    const Matrix& tied = coupled.tiedMass;
    body.wetness = coupled.outline > 0 ? coupled.wetOutline / coupled.outline : 0;
    body.mass = flow.solids.free().massOf(body, flow.dt);
    body.borrowedMass = flow.couplesPressure ? Matrix() : tied;
    Matrix damping = dampingOf(flow, body);
    Twist force = body.support + (flow.hasForces ? forceOn(flow, body) : Twist());
    addPull(body, flow.fluid.domain, flow.settings.dt, force, damping);
    damping = time * damping;
    coupled.mobility = body.mobilityWith(body.mass + tied + damping);
    // The grid has the velocity that is expected, so the momentum of that guess comes off.
    coupled.impulse += body.jolt + body.borrowed + bdf2.inertia() * bdf2.ratio * body.lastImpulse + time * force -
                       damping * coupled.velocity - body.mass * (coupled.velocity - body.arrival) -
                       body.borrowedMass * (coupled.velocity - body.velocity);
  }
}

void finishBodies(Staggered<2>& flow) {
  BodyCoupling& coupling = flow.solids.coupling();
  if (!std::exchange(flow.areBodiesPrepared, false)) return;
  coupling.release();
  flow.solids.followCoupling();
  for (FreeBody& body : flow.solids.free().all) {
    const Twist velocity = coupling.bodies[body.number].velocity;
    const Twist change = velocity - std::exchange(body.velocity, velocity);
    const Twist borrowed = body.borrowedMass * change;
    body.lastImpulse = body.mass * (velocity - body.arrival) + borrowed - body.borrowed - body.jolt;
    // Contact stops what forces start, so the change of a body that is touching says nothing of the next.
    body.acceleration = body.isTouching ? Twist() : 1.0 / flow.dt * change;
    body.borrowed = body.isTouching ? Twist() : borrowed;
    body.arrival = velocity;
    body.jolt = {};
  }
}

void shareStart(Staggered<2>& flow, const std::function<void()>& solve) {
  BodyCoupling& coupling = flow.solids.coupling();
  for (FreeBody& body : flow.solids.free().all) {
    BodyCoupling::Body& coupled = coupling.bodies[body.number];
    const Matrix mass = flow.solids.free().massOf(body, flow.dt);
    coupled.mobility = body.mobilityWith(mass);
    coupled.impulse += std::exchange(body.jolt, {}) - mass * (coupled.velocity - body.arrival);
  }
  solve();
  for (FreeBody& body : flow.solids.free().all) body.arrival = body.velocity = coupling.bodies[body.number].velocity;
}

void drawBodies(Staggered<2>& flow, const ViewSettings& view, Picture& picture) {
  if (flow.solids.free().all.empty()) return;
  const Domain& domain = flow.fluid.domain;
  const std::span<const Load<2>> loads = view.forces ? flow.gauges.loads() : std::span<const Load<2>>();
  for (const FreeBody& body : flow.solids.free().all) {
    const Shape& shape = flow.solids.bodies()[body.number].shape;
    const Vec2 centre = body.centreIn(shape);
    BodyMark& mark = picture.bodies.emplace_back();
    mark.centre = (1 / domain.dx) * centre;
    mark.reach = reachOf(shape, centre) / domain.dx;
    if (!view.forces) continue;
    const Twist fall = body.moments.area * twistOf(flow.gravity, 0);
    const Twist buoyancy = (flow.medium().isUniform() ? -flow.mac.density : 0) * fall;
    const Load<2>& load = loads[body.number];
    mark.forces = {(body.freedom.density * fall).linear(), (load.pressure + buoyancy).linear(), load.viscous.linear()};
    mark.hasForces = true;
    std::ranges::transform(body.trail, mark.trail.begin(),
                           [&](Vec2 place) { return mark.centre + (1 / domain.dx) * (place - body.place.linear()); });
  }
}

void measureBodies(const Staggered<2>& flow, Measures& measures) {
  constexpr double kDegrees = 180 / std::numbers::pi;
  for (const FreeBody& body : flow.solids.free().all) {
    const std::string prefix = body.item->name + "_";
    measures.insert(measures.end(), {{prefix + "x", body.place[kX], Unit::length},
                                     {prefix + "y", body.place[kY], Unit::length},
                                     {prefix + "angle", kDegrees * body.place[kTurn], Unit::angle},
                                     {prefix + "u", body.velocity[kX], Unit::speed},
                                     {prefix + "v", body.velocity[kY], Unit::speed},
                                     {prefix + "spin", kDegrees * body.velocity[kTurn], Unit::spin}});
  }
}

}  // namespace eddy
