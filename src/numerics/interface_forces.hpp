#pragma once

#include "core/workspace.hpp"
#include "numerics/obstacles.hpp"

namespace eddy {

template <int D>
struct InterfaceJump {
  // This and the next are over the liquid's density.
  float tension;
  // Gravity, times how much denser than the air the liquid is.
  Vec<D> weight;
  // The curvature is taken as it will be after this time, which damps ripples and hardly touches longer waves.
  float lead;
};

// Adds  dt lightness jump grad f,  where f is the liquid's fraction and the jump is the pressure's across the
// interface:
//
//   jump = tension curvature + weight . (the face - the interface)
//
// That is the pressure's own gradient, so where the jump is even, a pressure balances it exactly and a drop can rest
// (Francois et al. 2006). The second term mends the weight of cells that the interface cuts, so that a level surface
// rests too, at any angle to the grid (Popinet 2018). `felt` is the fraction as the pressure sees it.
template <int D>
void pushInterface(Workspace<D>& work, const Obstacles<D>& obstacles, const Grid<D>& fraction, const Grid<D>& felt,
                   InterfaceJump<D> jump, const VectorField<D>& lightness, float dt, Velocity<D>& velocity);

}  // namespace eddy
