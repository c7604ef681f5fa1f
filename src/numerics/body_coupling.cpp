#include "numerics/body_coupling.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "numerics/distance.hpp"

namespace eddy {
namespace {

// In cells, from a centre: a cell that holds a face within one cell of an outline is nearer to it than this.
constexpr float kRim = 2;
// A body is stable if the guess at the fluid that it drags is over 1.5 times the truth.
constexpr double kSafety = 2;

}  // namespace

void BodyCoupling::reserve(double area, double perimeter) {
  const auto times = [&](double count) { return static_cast<std::size_t>(count * perimeter); };
  for (std::vector<Term>& terms : terms_) terms.reserve(times(6));
  for (std::vector<Term>& faces : faces_) faces.reserve(static_cast<std::size_t>(area) + times(3));
  cuts_.reserve(times(2));
  rim_.reserve(times(6));
  ties_.reserve(times(8));
}

Twist BodyCoupling::leverAt(int axis, Index<2> face, int body) const {
  const Domain& domain = obstacles_->domain;
  const Vec2 arm = domain.dx * obstacles_->closedMiddle(axis, face) - bodies[body].centre;
  return leverOf(nearestImage(domain, arm), along<2>(axis, 1.0F));
}

void BodyCoupling::link() {
  for (std::vector<Term>& terms : terms_) terms.clear();
  for (std::vector<Term>& faces : faces_) faces.clear();
  cuts_.clear();
  rim_.clear();
  ties_.clear();
  if (!any()) return;
  const RowLayout layout(obstacles_->distance);
  for (int j = 0; j < layout.rows; ++j) {
    layout.visit(j, [&, distance = obstacles_->distance.reader()](const Quad& q) {
      forEachLane(q.inside & (distance[q] < kRim), [&](int lane) { linkCell(q.sample<2>(lane)); });
    });
  }
  for (const Cut& cut : cuts_) terms_[kCells].push_back({indexOf(cut.cell), cut.body, cut.push});
  paintMotion();
}

void BodyCoupling::linkCell(Index<2> cell) {
  const Obstacles<2>& solids = *obstacles_;
  bool isNear = false;
  for (int axis = 0; axis < 2; ++axis) {
    const int body = solids.freeBodyAt(axis, cell);
    if (body >= 0) faces_[axis].push_back({indexOf(cell), body, leverAt(axis, cell, body)});
    isNear |= body >= 0;
  }
  float openings = 0;
  for (const Side side : kSides<2>) openings += solids.opening(cell, side);
  if (openings > 0 && isNear) rim_.push_back(cell);
  if (openings == 0 || openings == 4) return;
  for (const Side side : kSides<2>) {
    const int axis = axisOf(side);
    const Index<2> face = isLow(side) ? cell : cell + stepTowards<2>(side);
    const double closed = 1 - solids.open[axis][face];
    const int body = closed > 0 ? solids.freeBodyAt(axis, face) : -1;
    if (body < 0) continue;
    const bool goesOn = !cuts_.empty() && indexOf(cuts_.back().cell) == indexOf(cell) && cuts_.back().body == body;
    if (!goesOn) cuts_.push_back({cell, body, {}});
    cuts_.back().push += (isLow(side) ? -closed : closed) * leverAt(axis, face, body);
  }
}

// Across the outline the distance says where it is, and along it the moment of its push does.
Vec2 middleOfCut(const Domain& domain, Index<2> cell, const Twist& push, Vec2 centre, const Shape& shape) {
  const Vec2 force = push.linear();
  const float size = length(force);
  if (size < 1e-3F) return {};
  const Vec2 arm = nearestImage(domain, domain.dx * centreOf(cell) - centre);
  const auto sideways = static_cast<float>((push[kTurn] - leverOf(arm, force)[kTurn]) / domain.dx / size);
  const float distance = signedDistance(shape, splat(centre + arm))[0] / domain.dx;
  return (1 / size) * (distance * force - std::clamp(sideways, -0.7F, 0.7F) * quarterTurn(force));
}

void BodyCoupling::linkWalls(Medium<2> medium, double strength, bool isHeld) {
  const double cellArea = std::pow(obstacles_->domain.dx, 2);
  const auto tie = [&](const WallLink<2>& link, int body, const Twist& lever, double weight) {
    if (body < 0) return;
    ties_.push_back({link, body, lever});
    terms_[link.axis].push_back({indexOf(link.face), body, link.stiffness * lever});
    if (link.passed != 0)
      terms_[link.axis].push_back({indexOf(link.next), body, -link.stiffness * link.passed * lever});
    // The fluid that can follow is the face's own, and a layer as deep as viscosity reaches in a step.
    const double density = medium.mixture != nullptr ? 1 / medium.mixture->lightness[link.axis][link.face] : 1;
    const double follows = density * (obstacles_->open[link.axis][link.face] + std::sqrt(strength));
    const double held = strength * link.stiffness;
    bodies[body].tiedMass.addSquare(weight * cellArea * (isHeld ? held : kSafety / (1 / held + 1 / follows)), lever);
  };
  for (int axis = 0; axis < 2; ++axis) terms_[axis].clear();
  ties_.clear();
  for (const Index<2> cell : rim_) {
    forEachWallLink(*obstacles_, medium, cell, [&](const WallLink<2>& link) {
      const int own = link.ofOwn != 0 ? obstacles_->freeBodyAt(link.axis, link.face) : -1;
      const int next = link.ofNext != 0 ? obstacles_->freeBodyAt(link.axis, link.next) : -1;
      const Twist atOwn = own < 0 ? Twist() : link.ofOwn * leverAt(link.axis, link.face, own);
      const Twist atNext = next < 0 ? Twist() : link.ofNext * leverAt(link.axis, link.next, next);
      if (own == next) return tie(link, own, atOwn + atNext, 1);
      // Two bodies on one link are kept apart, since (a + b)^2 is at most 2 a^2 + 2 b^2.
      const double weight = std::min(own, next) < 0 ? 1 : 2;
      tie(link, own, atOwn, weight);
      tie(link, next, atNext, weight);
    });
  }
}

void BodyCoupling::findWetness(GridReader hasEquation, GridReader density) {
  for (const auto& [index, body, row] : terms_[kCells]) {
    bodies[body].outline += length(row.linear());
    if (hasEquation.origin[index] > 0)
      bodies[body].wetOutline += length(row.linear()) * (density.origin != nullptr ? density.origin[index] : 1);
  }
}

void BodyCoupling::push(int block, GridReader values, double factor) {
  for (const auto& [index, body, row] : terms_[block]) bodies[body].impulse += factor * values.origin[index] * row;
}

void BodyCoupling::drag(const Velocity<2>& velocity, double spread) {
  for (const auto& [link, body, lever] : ties_)
    bodies[body].impulse += spread * link.drag(velocity, *obstacles_) * lever;
}

void BodyCoupling::release() {
  if (!any()) return;
  for (Body& body : bodies) {
    body.velocity += body.response = body.mobility * body.impulse;
    body.impulse = {};
  }
  paintMotion();
}

void BodyCoupling::paintMotion() {
  for (int axis = 0; axis < 2; ++axis) {
    float* motion = obstacles_->motion[axis].row(0);
    for (const auto& [index, body, row] : faces_[axis])
      motion[index] = static_cast<float>(dot(row, bodies[body].velocity));
  }
  obstacles_->fillMotionHalo();
}

double BodyCoupling::respond(const std::array<GridReader, kCells + 1>& blocks, GridReader hasPressure) {
  for (Body& body : bodies) body.response = {};
  for (int block = 0; block <= kCells; ++block) {
    if (blocks[block].origin == nullptr) continue;
    for (const auto& [index, body, row] : terms_[block]) {
      // A V-cycle leaves stray values in the cells that have no equation.
      if (block != kCells || hasPressure.origin[index] > 0) bodies[body].response += blocks[block].origin[index] * row;
    }
  }
  double work = 0;
  for (Body& body : bodies) {
    const Twist pushed = body.response;
    body.response = body.mobility * pushed;
    work += dot(pushed, body.response);
  }
  return work;
}

void BodyCoupling::spread(int block, double factor, GridWriter out, GridReader hasEquation) const {
  for (const auto& [index, body, row] : terms_[block]) {
    if (hasEquation.origin[index] > 0)
      out.origin[index] += static_cast<float>(factor * dot(row, bodies[body].response));
  }
}

}  // namespace eddy
