// Finds where solids touch. A solid is tried at its corners, each a ball, against the other's signed distance.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "core/twist.hpp"
#include "numerics/ground.hpp"

namespace eddy {

// In cells: contacts are found this far ahead, and solids rest this far apart, so that no corner lies on an outline.
constexpr float kContactReach = 1;
constexpr float kContactSkin = 0.04F;

struct Collider {
  Shape shape;
  // What its velocity is about, and how far from there its outline goes.
  Vec2 pivot;
  float reach = 0;
  bool isFree = false;
  // The lesser counts, of two that are given.
  std::optional<double> friction;
  std::optional<double> restitution;

  Twist velocity;
  // Zero for one that nothing can push.
  Matrix mobility;
  // All that contacts have given it.
  Twist impulse;
  // The part of that which will be needed again in the next step.
  Twist support;
};

struct Contact {
  // The numbers of the two colliders, of which the ground is the last; the first one's ball; and a feature.
  std::array<int, 4> key;
  // The way that it pushes the first.
  Vec2 normal;
  std::array<Vec2, 2> arms;
  float gap;
};

// The last collider stands for the ground.
void findContacts(std::span<const Collider> colliders, const Ground& ground, const Domain& domain,
                  std::vector<Contact>& contacts);

// The farthest that a shape goes from a point.
float reachOf(const Shape& shape, Vec2 pivot);

}  // namespace eddy
