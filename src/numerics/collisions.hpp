// Finds where solids touch. A solid is tried at each of its balls, against the other's signed distance.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "core/screw.hpp"
#include "numerics/balls.hpp"
#include "numerics/ground.hpp"

namespace eddy {

// In cells: contacts are found this far ahead, and solids rest this far apart, so that no corner lies on an outline.
constexpr float kContactReach = 1;
constexpr float kContactSkin = 0.04F;
// No more are found. Bodies that are all in one place would have millions.
constexpr std::size_t kMostContacts = 200'000;

template <int D>
struct Collider {
  Shape shape;
  // What its velocity is about, and how far from there its outline goes.
  Vec<D> pivot;
  float reach = 0;
  bool isFree = false;
  // The lesser counts, of two that are given.
  std::optional<double> friction;
  std::optional<double> restitution;

  Screw<D> velocity;
  // Zero for one that nothing can push.
  Matrix<D> mobility;
  // All that contacts have given it.
  Screw<D> impulse;
  // The part of that which will be needed again in the next step.
  Screw<D> support;
};

template <int D>
struct Contact {
  // The numbers of the two colliders, of which the ground is the last; the first one's ball; and a feature.
  std::array<int, 4> key;
  // The way that it pushes the first.
  Vec<D> normal;
  std::array<Vec<D>, 2> arms;
  float gap;
};

// The last collider stands for the ground.
template <int D>
void findContacts(std::span<const Collider<D>> colliders, const Ground<D>& ground, const Domain& domain,
                  std::vector<Contact<D>>& contacts);

}  // namespace eddy
