#pragma once

#include "numerics/collisions.hpp"

namespace eddy {

// Sequential impulses (Catto 2005): each contact in turn takes the push that keeps it from closing, within Coulomb's
// friction, until none changes. A move is split into parts, and for each: `brake`, move the colliders, `rebound`.
template <int D>
class ContactSolver {
 public:
  void reserve(std::size_t contacts);
  void forget() { memory_.clear(); }
  // Before a move: forces have acted for this time since the last one, so the pushes that held then are scaled to it.
  void follow(double time);

  // Lets no gap close by more than it is in this time, and eases any overlap. The first part of a move takes all that
  // forces have done since the last move, so it starts from what held then.
  void brake(std::span<Collider<D>> colliders, std::span<const Contact<D>> contacts, double time, float dx,
             bool isFirst);
  // Those that met stop or bounce, and lose the speed that eased them apart.
  void rebound(std::span<Collider<D>> colliders);
  // After the first part: notes what has lasted, and gives it to the colliders as `support`.
  void remember(std::span<Collider<D>> colliders);

 private:
  // One direction of a contact.
  struct Row {
    // Each collider's row of the Jacobian, and that row times its mobility.
    std::array<Screw<D>, 2> levers{};
    std::array<Screw<D>, 2> yields{};
    double mass = 0;
    double impulse = 0;
  };
  struct Memory {
    std::array<int, 4> key{};
    double push = 0;
    // The impulses for the warm start, along the normal and each tangent.
    std::array<double, D> carried{};
  };
  struct Constraint {
    std::array<int, 4> key{};
    std::array<Row, D> rows{};
    double friction = 0;
    // The least speed at which it may open: for now, and after it has met.
    double target = 0;
    double bounce = 0;
    bool isTouching = false;
    Memory last{};
  };

  void solve(std::span<Collider<D>> colliders);

  std::vector<Constraint> constraints_;
  // In the order of their keys.
  std::vector<Memory> memory_;
  double timeOfMemory_ = 0;
};

}  // namespace eddy
