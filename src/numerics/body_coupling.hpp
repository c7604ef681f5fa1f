// Free bodies as unknowns of the fluid's own equations (Batty, Bertails and Bridson 2007).
//
// J V is what bodies with velocities V sweep out of each cell, and so J^T p is how a pressure pushes them. Pushed, they
// yield by their mobility W, which adds J W J^T to the pressure equation: a term of rank 3 for each body. Viscosity
// joins them to the velocities beside them in the same way, through B.
#pragma once

#include <span>
#include <vector>

#include "core/twist.hpp"
#include "numerics/wall_links.hpp"

namespace eddy {

// The middle of the piece of a solid's true outline, even where a film hides that, which a cell pushes on in this way
// about that centre. It is in cells, from the middle of the cell.
Vec2 middleOfCut(const Domain& domain, Index<2> cell, const Twist& push, Vec2 centre, const Shape& shape);

// Masses and impulses are per unit of the fluid's density.
class BodyCoupling {
 public:
  // The terms are in a block for each component of the velocity, which make B, and then one for the cells, which is J.
  static constexpr int kCells = 2;

  struct Body {
    Vec2 centre;
    // As it stands in the obstacles' `motion`.
    Twist velocity;
    // What it has been given since then.
    Twist impulse;
    Matrix mobility;
    // The change in velocity that `release` or `respond` last found.
    Twist response;
    // See `linkWalls` and `findWetness`. Both add to what is here.
    Matrix tiedMass;
    double outline = 0;
    double wetOutline = 0;
  };

  // A piece of a body's outline.
  struct Cut {
    Index<2> cell;
    int body;
    // The push of a unit pressure, over dx.
    Twist push;
  };

  // Without obstacles, as in 3D, it can have no bodies.
  BodyCoupling() = default;
  explicit BodyCoupling(Obstacles<2>& obstacles) : obstacles_(&obstacles) {}

  // By the number of each solid, free or not; or empty if none is free.
  std::vector<Body> bodies;

  [[nodiscard]] bool any() const { return !bodies.empty(); }
  [[nodiscard]] std::span<const Cut> cuts() const { return cuts_; }

  // Makes room for outlines of this many cells in all.
  void reserve(double area, double perimeter);
  // Call when the obstacles have been built again. It finds J, and gives the obstacles the bodies' motion.
  void link();
  // Finds B. For each body it adds up how much fluid viscosity ties to it
  // in a step of this viscosity dt / dx^2: in a guess from above; or if `isHeld`, exactly, were the fluid held still.
  void linkWalls(Medium<2> medium, double strength, bool isHeld);
  // Adds up each outline, and the part of it in cells that have an equation, each by its density if that is given.
  void findWetness(GridReader hasEquation, GridReader density);

  // impulse += factor (J or B)^T values
  void push(int block, GridReader values, double factor);
  // Gives the bodies what viscosity, acting for this viscosity dt, takes from the fluid. Its halo must be filled.
  void drag(const Velocity<2>& velocity, double spread);
  // Turns their impulses into velocity.
  void release();

  // For a solver. It sets each response to W y, where y sums the blocks that are given, and returns y . W y.
  double respond(const std::array<GridReader, kCells + 1>& blocks, GridReader hasPressure);
  // out += factor (J or B) response, where there is an equation.
  void spread(int block, double factor, GridWriter out, GridReader hasEquation) const;

 private:
  struct Term {
    // In a grid's memory.
    int index;
    int body;
    Twist row;
  };
  struct Tie {
    WallLink<2> link;
    int body;
    Twist lever;
  };

  [[nodiscard]] int indexOf(Index<2> sample) const { return sample.x + sample.y * obstacles_->kind.stride(kY); }
  [[nodiscard]] Twist leverAt(int axis, Index<2> face, int body) const;
  void linkCell(Index<2> cell);
  void paintMotion();

  Obstacles<2>* obstacles_ = nullptr;
  std::array<std::vector<Term>, kCells + 1> terms_;
  // For each axis, the faces in and beside the bodies.
  std::array<std::vector<Term>, 2> faces_;
  std::vector<Cut> cuts_;
  // The cells near enough to an outline to have a link to it.
  std::vector<Index<2>> rim_;
  std::vector<Tie> ties_;
};

}  // namespace eddy
