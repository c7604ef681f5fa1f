#include "numerics/body_coupling.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "numerics/distance.hpp"
#include "numerics/periodic.hpp"

namespace eddy {
namespace {

// In cells, from a centre: a cell that holds a face within one cell of an outline is nearer to it than this.
constexpr float kRim = 2;
// A body is stable if the guess at the fluid that it drags is over 1.5 times the truth.
constexpr double kSafety = 2;

}  // namespace

template <int D>
void BodyCoupling<D>::reserve(double volume, double perimeter) {
  const auto times = [&](double count) { return static_cast<std::size_t>(count * perimeter); };
  for (std::vector<Term>& terms : terms_) terms.reserve(times(3 * D));
  for (std::vector<Term>& faces : faces_) faces.reserve(static_cast<std::size_t>(volume) + times(3));
  cuts_.reserve(times(D));
  rim_.reserve(times(6));
  dashpots_.reserve(times(2 * D * D));
}

template <int D>
Screw<D> BodyCoupling<D>::leverAt(int axis, Index<D> face, int body) const {
  const Domain& domain = obstacles_->domain;
  const Vec<D> arm = domain.dx * obstacles_->closedMiddle(axis, face) - bodies[body].centre;
  return leverOf(nearestImage(domain, arm), along<D>(axis, 1.0F));
}

template <int D>
void BodyCoupling<D>::link() {
  for (std::vector<Term>& terms : terms_) terms.clear();
  for (std::vector<Term>& faces : faces_) faces.clear();
  cuts_.clear();
  rim_.clear();
  dashpots_.clear();
  if (!any()) return;
  const RowLayout layout(obstacles_->distance);
  for (int row = 0; row < layout.rows; ++row) {
    layout.visit(row, [&, distance = obstacles_->distance.reader()](const Quad& q) {
      forEachLane(q.inside & (distance[q] < kRim), [&](int lane) { linkCell(q.sample<D>(lane)); });
    });
  }
  for (const Cut& cut : cuts_) terms_[kCells].push_back({indexOf(cut.cell), cut.body, cut.push});
  paintMotion();
}

template <int D>
void BodyCoupling<D>::linkCell(Index<D> cell) {
  const Obstacles<D>& solids = *obstacles_;
  bool isNear = false;
  for (int axis = 0; axis < D; ++axis) {
    const int body = solids.freeBodyAt(axis, cell);
    if (body >= 0) faces_[axis].push_back({indexOf(cell), body, leverAt(axis, cell, body)});
    isNear |= body >= 0;
  }
  float openings = 0;
  for (const Side side : kSides<D>) openings += solids.opening(cell, side);
  if (openings > 0 && isNear) rim_.push_back(cell);
  if (openings == 0 || openings == 2 * D) return;
  for (const Side side : kSides<D>) {
    const int axis = axisOf(side);
    const Index<D> face = faceOn(cell, side);
    const double closed = 1 - solids.open[axis][face];
    const int body = closed > 0 ? solids.freeBodyAt(axis, face) : -1;
    if (body < 0) continue;
    const bool goesOn = !cuts_.empty() && indexOf(cuts_.back().cell) == indexOf(cell) && cuts_.back().body == body;
    if (!goesOn) cuts_.push_back({cell, body, {}});
    cuts_.back().push += (isLow(side) ? -closed : closed) * leverAt(axis, face, body);
  }
}

// Across the outline the distance says where it is, and along it the moment of its push does.
template <int D>
Vec<D> middleOfCut(const Domain& domain, Index<D> cell, const Screw<D>& push, Vec<D> centre, const Shape& shape) {
  const Vec<D> force = push.linear();
  const float size = length(force);
  if (size < 1e-3F) return {};
  const Vec<D> arm = nearestImage(domain, domain.dx * centreOf(cell) - centre);
  const Screw<D> moment = push - leverOf(arm, force);
  Vec3 turn;
  for (int way = D; way < kWays<D>; ++way)
    turn[wayInSpace<D>(way) - 3] = std::clamp(static_cast<float>(moment[way] / domain.dx / size), -0.7F, 0.7F);
  const Vec3 sideways = cross(inSpace(force), turn);
  const float distance = signedDistance(shape, splat(centre + arm))[0] / domain.dx;
  return (1 / size) * (distance * force + withZ<D>(flatPart(sideways), sideways.z));
}

template <int D>
void BodyCoupling<D>::linkWalls(Medium<D> medium, double strength, bool isHeld) {
  const double cellVolume = std::pow(obstacles_->domain.dx, D);
  const auto addDashpot = [&](const WallLink<D>& link, int body, const Screw<D>& lever, double weight) {
    if (body < 0) return;
    dashpots_.push_back({link, body, lever});
    terms_[link.axis].push_back({indexOf(link.face), body, link.stiffness * lever});
    if (link.passed != 0)
      terms_[link.axis].push_back({indexOf(link.next), body, -link.stiffness * link.passed * lever});
    // The fluid that can follow is the face's own, and a layer as deep as viscosity reaches in a step.
    const double density = medium.mixture != nullptr ? 1 / medium.mixture->lightness[link.axis][link.face] : 1;
    const double follows = density * (obstacles_->open[link.axis][link.face] + std::sqrt(strength));
    const double held = strength * link.stiffness;
    bodies[body].entrainedMass.addSquare(weight * cellVolume * (isHeld ? held : kSafety / (1 / held + 1 / follows)),
                                         lever);
  };
  for (int axis = 0; axis < D; ++axis) terms_[axis].clear();
  dashpots_.clear();
  for (const Index<D> cell : rim_) {
    forEachWallLink(*obstacles_, medium, cell, [&](const WallLink<D>& link) {
      const int own = link.ofOwn != 0 ? obstacles_->freeBodyAt(link.axis, link.face) : -1;
      const int next = link.ofNext != 0 ? obstacles_->freeBodyAt(link.axis, link.next) : -1;
      const Screw<D> atOwn = own < 0 ? Screw<D>() : link.ofOwn * leverAt(link.axis, link.face, own);
      const Screw<D> atNext = next < 0 ? Screw<D>() : link.ofNext * leverAt(link.axis, link.next, next);
      if (own == next) return addDashpot(link, own, atOwn + atNext, 1);
      // Two bodies on one link are kept apart, since (a + b)^2 is at most 2 a^2 + 2 b^2.
      const double weight = std::min(own, next) < 0 ? 1 : 2;
      addDashpot(link, own, atOwn, weight);
      addDashpot(link, next, atNext, weight);
    });
  }
}

template <int D>
void BodyCoupling<D>::findWetness(GridReader hasEquation, GridReader density) {
  for (const auto& [index, body, row] : terms_[kCells]) {
    bodies[body].outline += length(row.linear());
    if (hasEquation.origin[index] > 0)
      bodies[body].wetOutline += length(row.linear()) * (density.origin != nullptr ? density.origin[index] : 1);
  }
}

template <int D>
void BodyCoupling<D>::push(int block, GridReader values, double factor) {
  for (const auto& [index, body, row] : terms_[block]) bodies[body].impulse += factor * values.origin[index] * row;
}

template <int D>
void BodyCoupling<D>::drag(const Velocity<D>& velocity, double spread) {
  for (const auto& [link, body, lever] : dashpots_)
    bodies[body].impulse += spread * link.drag(velocity, *obstacles_) * lever;
}

template <int D>
void BodyCoupling<D>::release() {
  if (!any()) return;
  for (Body& body : bodies) {
    body.velocity += body.response = body.mobility * body.impulse;
    body.impulse = {};
  }
  paintMotion();
}

template <int D>
void BodyCoupling<D>::paintMotion() {
  for (int axis = 0; axis < D; ++axis) {
    float* motion = obstacles_->motion[axis].row(0);
    for (const auto& [index, body, row] : faces_[axis])
      motion[index] = static_cast<float>(dot(row, bodies[body].velocity));
  }
  obstacles_->fillMotionHalo(*pool_);
}

template <int D>
double BodyCoupling<D>::respond(Vector<GridReader, D> faces, GridReader cells, GridReader hasPressure) {
  for (Body& body : bodies) body.response = {};
  for (int block = 0; block <= kCells; ++block) {
    const float* values = (block == kCells ? cells : faces[block]).origin;
    if (values == nullptr) continue;
    for (const auto& [index, body, row] : terms_[block]) {
      // A V-cycle leaves stray values in the cells that have no equation.
      if (block != kCells || hasPressure.origin[index] > 0) bodies[body].response += values[index] * row;
    }
  }
  double work = 0;
  for (Body& body : bodies) {
    const Screw<D> pushed = body.response;
    body.response = body.mobility * pushed;
    work += dot(pushed, body.response);
  }
  return work;
}

template <int D>
void BodyCoupling<D>::spread(int block, double factor, GridWriter out, GridReader hasEquation) const {
  for (const auto& [index, body, row] : terms_[block]) {
    if (hasEquation.origin[index] > 0)
      out.origin[index] += static_cast<float>(factor * dot(row, bodies[body].response));
  }
}

template class BodyCoupling<2>;
template class BodyCoupling<3>;
EDDY_IN_2D_AND_3D(middleOfCut);

}  // namespace eddy
