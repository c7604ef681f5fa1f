// Free bodies as unknowns of the fluid's own equations (Batty, Bertails and Bridson 2007).
//
// J V is what bodies with velocities V sweep out of each cell, and so J^T p is how a pressure pushes them. Pushed, they
// yield by their mobility W, which adds J W J^T to the pressure equation: a term of rank 3 for each body, or 6 in 3D.
// Viscosity joins them to the velocities beside them in the same way, through B.
#pragma once

#include <span>
#include <vector>

#include "core/screw.hpp"
#include "numerics/wall_links.hpp"

namespace eddy {

// The middle of the piece of a solid's true outline, even where a film hides that, which a cell pushes on in this way
// about that centre. It is in cells, from the middle of the cell.
template <int D>
Vec<D> middleOfCut(const Domain& domain, Index<D> cell, const Screw<D>& push, Vec<D> centre, const Shape& shape);

// Masses and impulses are per unit of the fluid's density.
template <int D>
class BodyCoupling {
 public:
  // The terms are in a block for each component of the velocity, which make B, and then one for the cells, which is J.
  static constexpr int kCells = D;

  struct Body {
    Vec<D> centre;
    // As it stands in the obstacles' `motion`.
    Screw<D> velocity;
    // What it has been given since then.
    Screw<D> impulse;
    Matrix<D> mobility;
    // The change in velocity that `release` or `respond` last found.
    Screw<D> response;
    // See `linkWalls` and `findWetness`. Both add to what is here.
    Matrix<D> entrainedMass;
    double outline = 0;
    double wetOutline = 0;
  };

  // A piece of a body's outline.
  struct Cut {
    Index<D> cell;
    int body;
    // The push of a unit pressure, over the area of a face.
    Screw<D> push;
  };

  BodyCoupling(ThreadPool& pool, Obstacles<D>& obstacles) : pool_(&pool), obstacles_(&obstacles) {}

  // By the number of each solid, free or not; or empty if none is free.
  std::vector<Body> bodies;

  [[nodiscard]] bool any() const { return !bodies.empty(); }
  [[nodiscard]] std::span<const Cut> cuts() const { return cuts_; }

  // Makes room for bodies that fill this many cells in all, with outlines of this many.
  void reserve(double volume, double perimeter);
  // Call when the obstacles have been built again. It finds J, and gives the obstacles the bodies' motion.
  void link();
  // Finds B, and adds to each body's entrained mass. `strength` is viscosity dt / dx^2. The mass is an upper estimate.
  // With `isHeld`, it is exact for fluid that is held still.
  void linkWalls(Medium<D> medium, double strength, bool isHeld);
  // Adds up each outline, and the part of it in cells that have an equation, each by its density if that is given.
  void findWetness(GridReader hasEquation, GridReader density);

  // impulse += factor (J or B)^T values
  void push(int block, GridReader values, double factor);
  // Gives the bodies what viscosity, acting for this viscosity dt dx^(D - 2), takes from the fluid. Its halo must be
  // filled.
  void drag(const Velocity<D>& velocity, double spread);
  // Turns their impulses into velocity.
  void release();

  // For a solver. It sets each response to W y, where y sums over the grids that are given, and returns y . W y.
  double respond(Vector<GridReader, D> faces, GridReader cells, GridReader hasPressure);
  // out += factor (J or B) response, where there is an equation.
  void spread(int block, double factor, GridWriter out, GridReader hasEquation) const;

 private:
  struct Term {
    // In a grid's memory.
    int index;
    int body;
    Screw<D> row;
  };
  struct Dashpot {
    WallLink<D> link;
    int body;
    Screw<D> lever;
  };

  [[nodiscard]] int indexOf(Index<D> sample) const { return obstacles_->kind.quadAt(sample).index; }
  [[nodiscard]] Screw<D> leverAt(int axis, Index<D> face, int body) const;
  void linkCell(Index<D> cell);
  void paintMotion();

  ThreadPool* pool_;
  Obstacles<D>* obstacles_;
  std::array<std::vector<Term>, kCells + 1> terms_;
  // For each axis, the faces in and beside the bodies.
  std::array<std::vector<Term>, D> faces_;
  std::vector<Cut> cuts_;
  // The cells near enough to an outline to have a link to it.
  std::vector<Index<D>> rim_;
  std::vector<Dashpot> dashpots_;
};

}  // namespace eddy
