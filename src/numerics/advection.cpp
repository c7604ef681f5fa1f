#include "numerics/advection.hpp"

#include <utility>

#include "core/parallel.hpp"

namespace eddy {

Advector::Advector(ThreadPool& pool, const Domain& domain)
    : pool_(&pool),
      domain_(domain),
      departure_{{domain.nx, domain.ny}, {domain.nx, domain.ny}},
      arrival_{{domain.nx, domain.ny}, {domain.nx, domain.ny}},
      predicted_(domain.nx, domain.ny),
      carried_(domain.nx, domain.ny),
      carriedU_(domain.nx, domain.ny) {}

// The midpoint rule, second order: departure = x - dt u(x - dt/2 u(x)).
// The velocity half a step ahead is 2 u(x) - u(x - dt/2 u(x)) to the same order, which saves sampling it.
void Advector::trace(const Velocity& velocity, Site site, float dt, AdvectionMethod method) {
  method_ = method;
  departure_.x.moveTo(site);
  const float cellsPerSpeed = dt / domain_.dx;
  const Vec2 offset = offsetOf(site);
  const bool needsArrival = method.scheme == AdvectionScheme::macCormack;
  const SiteReader u(velocity.u, site);
  const SiteReader v(velocity.v, site);
  const VelocitySampler velocityAt(domain_, velocity);
  const Confiner confine(domain_);
  const GridWriter departureX = departure_.x.writer();
  const GridWriter departureY = departure_.y.writer();
  const GridWriter arrivalX = arrival_.x.writer();
  const GridWriter arrivalY = arrival_.y.writer();
  forEachQuad(*pool_, departure_.x, [=](const Quad& q) {
    const Vec4x2 position = q.position(offset);
    const Vec4x2 here{u[q], v[q]};
    const Vec4x2 behind = velocityAt(position - 0.5F * cellsPerSpeed * here);
    const Vec4x2 departure = confine(position - cellsPerSpeed * behind);
    departureX.set(q, departure.x);
    departureY.set(q, departure.y);
    if (!needsArrival) return;
    const Vec4x2 arrival = confine(position + cellsPerSpeed * (2 * here - behind));
    arrivalX.set(q, arrival.x);
    arrivalY.set(q, arrival.y);
  });
}

// Semi-Lagrangian (Stam 1999): p(x) = q(departure).
// MacCormack (Selle et al. 2008): carrying p back again should return q, and half of what it misses by is the error
// in p. The corrected value is held within the samples that p was drawn from, so no new extreme appears.
template <Interpolation kKind>
void Advector::carryWith(const Grid& field, Grid& result) {
  const bool corrects = method_.scheme == AdvectionScheme::macCormack;
  predicted_.moveTo(field.site());
  result.moveTo(field.site());
  const Sampler before(field);
  const GridReader departureX = departure_.x.reader();
  const GridReader departureY = departure_.y.reader();
  const GridWriter predicted = (corrects ? predicted_ : result).writer();
  forEachQuad(*pool_, field,
              [=](const Quad& q) { predicted.set(q, flushTiny(before.at<kKind>({departureX[q], departureY[q]}))); });
  if (!corrects) return;

  fillHalo(predicted_, neutralEdges(domain_));
  const Sampler after(predicted_);
  const GridReader original = field.reader();
  const GridReader arrivalX = arrival_.x.reader();
  const GridReader arrivalY = arrival_.y.reader();
  const GridWriter corrected = result.writer();
  forEachQuad(*pool_, field, [=](const Quad& q) {
    const Float4 error = 0.5F * (after.at<kKind>({arrivalX[q], arrivalY[q]}) - original[q]);
    const Corners around = before.corners(before.locate({departureX[q], departureY[q]}));
    corrected.set(q, flushTiny(clamp(predicted[q] - error, around.lowest(), around.highest())));
  });
}

void Advector::carryInto(const Grid& field, Grid& result) {
  switch (method_.interpolation) {
    case Interpolation::linear: carryWith<Interpolation::linear>(field, result); break;
    case Interpolation::cubic: carryWith<Interpolation::cubic>(field, result); break;
    case Interpolation::fedkiw: carryWith<Interpolation::fedkiw>(field, result); break;
    case Interpolation::monotone: carryWith<Interpolation::monotone>(field, result); break;
  }
}

void Advector::carry(Grid& field) {
  carryInto(field, carried_);
  std::swap(field, carried_);
}

void Advector::carryVelocity(Velocity& velocity, float dt, AdvectionMethod method) {
  trace(velocity, velocity.u.site(), dt, method);
  carryInto(velocity.u, carriedU_);
  if (velocity.v.site() != velocity.u.site()) trace(velocity, velocity.v.site(), dt, method);
  carry(velocity.v);
  std::swap(velocity.u, carriedU_);
}

}  // namespace eddy
