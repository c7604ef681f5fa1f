#include "engines/free_body.hpp"

#include <cmath>
#include <numbers>

namespace eddy {
namespace {

// Where formulas put the centre of mass. If the body turns freely, it does so about that point.
Twist placeByFormulas(const FreeBody& body, double time) {
  const ShapeFormulas& formulas = body.item->shape;
  const double angle = radiansOf(formulas.angle.at(0, 0, body.freedom.ways[kTurn] ? 0 : time));
  const Shape turned{.centre = {}, .size = {}, .axis = directionOf(angle), .edges = {}};
  return Twist{{formulas.x.at(0, 0, time), formulas.y.at(0, 0, time), angle}} + twistOf(body.centreIn(turned), 0);
}

}  // namespace

FreeBody::FreeBody(int number, const Solid<2>& solid, const Moments& moments, double time)
    : number(number),
      item(solid.item),
      freedom(solid.item->freedom.value_or(Freedom())),
      moments(moments),
      home(placeByFormulas(*this, 0)),
      place(placeByFormulas(*this, time)) {
  for (int way = 0; way < kWays; ++way) {
    if (!freedom.ways[way]) continue;
    place[way] = home[way];
    velocity[way] = freedom.velocity[way];
  }
  keepToHinge();
  trail.fill(place.linear());
}

Vec2 FreeBody::axis() const { return directionOf(place[kTurn]); }

Shape FreeBody::placed(Shape shape, const Domain& domain) const {
  Twist within = place;
  for (int way = 0; way < 2; ++way) {
    const double period = way == kX ? domain.width() : domain.height();
    if (domain.isPeriodic(way)) within[way] -= period * std::floor(within[way] / period);
  }
  shape.axis = axis();
  shape.centre = within.linear() - shape.turned(moments.centroid);
  return shape;
}

Matrix FreeBody::mobilityWith(const Matrix& whole) const {
  if (isGone || (freedom.hinge && !freedom.ways[kTurn])) return {};
  Matrix mobility;
  if (freedom.hinge) {
    const Twist swing = hinged({{0, 0, 1}});
    mobility.addSquare(1 / dot(swing, whole * swing), swing);
    return mobility;
  }
  Matrix reduced = whole;
  const auto isolate = [](Matrix& matrix, int way, double entry) {
    for (int other = 0; other < kWays; ++other)
      matrix.rows[way][other] = matrix.rows[other][way] = other == way ? entry : 0;
  };
  for (int way = 0; way < kWays; ++way) {
    if (!freedom.ways[way]) isolate(reduced, way, 1);
  }
  mobility = reduced.inverse();
  for (int way = 0; way < kWays; ++way) {
    if (!freedom.ways[way]) isolate(mobility, way, 0);
  }
  return mobility;
}

void FreeBody::followFormulas(double end, double dt) {
  if (freedom.ways == Freedom().ways) return;
  const Twist target = placeByFormulas(*this, end);
  for (int way = 0; way < kWays; ++way) {
    if (freedom.ways[way]) continue;
    velocity[way] = (target[way] - place[way]) / dt;
    acceleration[way] = 0;
  }
  velocity = hinged(velocity);
  acceleration = hinged(acceleration);
}

Twist FreeBody::hinged(Twist motion) const {
  if (!freedom.hinge) return motion;
  const Twist arm = place - twistOf(*freedom.hinge, 0);
  return motion[kTurn] * Twist{{-arm[kY], arm[kX], 1}};
}

void FreeBody::keepToHinge() {
  if (!freedom.hinge) return;
  const Twist pin = twistOf(*freedom.hinge, 0);
  const Twist arm = home - pin;
  const double cosine = std::cos(place[kTurn] - home[kTurn]);
  const double sine = std::sin(place[kTurn] - home[kTurn]);
  place = pin + Twist{{cosine * arm[kX] - sine * arm[kY], sine * arm[kX] + cosine * arm[kY], place[kTurn]}};
  velocity = hinged(velocity);
}

}  // namespace eddy
