#pragma once

#include "engines/picture.hpp"
#include "engines/solid.hpp"
#include "numerics/moments.hpp"

namespace eddy {

// A solid that the fluid moves. Its place and velocity are those of its centre of mass. Masses, impulses and forces are
// per unit of the fluid's density.
struct FreeBody {
  struct Hand {
    // Where it came down, which tells it from other hands.
    Vec2 origin;
    Vec2 target;
    // From the centre of mass, in the body's own axes.
    Vec2 grip;
  };

  // Where its formulas have it at this time.
  FreeBody(int number, const Solid<2>& solid, const Moments& moments, double time);

  // The shape where the body now is, or its copy within a periodic domain.
  [[nodiscard]] Shape placed(Shape shape, const Domain& domain) const;
  [[nodiscard]] Vec2 centreIn(const Shape& shape) const { return shape.centre + shape.turned(moments.centroid); }
  [[nodiscard]] Vec2 axis() const;
  // From a mass, with no motion in the ways that are held.
  [[nodiscard]] Matrix mobilityWith(const Matrix& mass) const;
  // Gives the held ways the velocity that takes them to their formulas by the end of a step.
  void followFormulas(double end, double dt);
  // A hinged body's place and velocity follow from how it turns.
  void keepToHinge();
  [[nodiscard]] Twist hinged(Twist motion) const;

  // Among the solids.
  int number;
  const Item* item;
  Freedom freedom;
  Moments moments;
  // Where it started, which is where its springs are slack.
  Twist home;
  Twist place;
  Twist velocity;

  // The step that is under way: the velocity before contact, and the impulse that contact has given.
  Twist arrival;
  Twist jolt;
  // The force of contacts that have lasted. It acts in the fluid's solve, so that a body at rest stirs nothing.
  Twist support;
  bool isTouching = false;
  // Its own, or more if a spring is too stiff for the step; and a guess at the fluid that viscosity ties to it.
  Matrix mass;
  Matrix borrowedMass;

  // What the last step leaves for the next: the acceleration, the momentum of the borrowed mass, and the impulse of
  // every force but a blow.
  Twist acceleration;
  Twist borrowed;
  Twist lastImpulse;
  // The mean density round its outline, over the fluid's.
  double wetness = 0;
  std::optional<Hand> hand;
  // Where it has been, the latest first.
  std::array<Vec2, kTrailPoints> trail{};
  // It has left by an open side, and is so far away that it has been stopped.
  bool isGone = false;
};

}  // namespace eddy
