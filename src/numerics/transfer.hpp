// Between particles and the grid, with bilinear weights both ways. Particles must be sorted.
#pragma once

#include "core/workspace.hpp"
#include "numerics/obstacles.hpp"
#include "numerics/particles.hpp"

namespace eddy {

class Transfer {
 public:
  // For a column argument: one for every particle.
  static constexpr int kOnes = -1;

  Transfer(Workspace<2>& work, const Obstacles<2>& obstacles) : work_(&work), obstacles_(&obstacles) {}

  // The sum of a column, times another if given, as a fraction of what a full cell holds.
  void depositTotal(const Particles& particles, int column, Grid<2>& total, int timesColumn = kOnes);
  // The weighted mean of a column. A sample with no particle near keeps its value. With APIC, each particle gives the
  // velocity that its gradient predicts at the sample (Jiang et al. 2015).
  void depositMean(const Particles& particles, int column, int weightColumn, Grid<2>& field);

  // FLIP adds the grid's change since `before` and so blurs nothing; PIC takes the grid's value, which calms FLIP's
  // noise (Zhu and Bridson 2005). Where `level` is given, particles well out in the air keep their own velocity.
  void updateVelocity(Particles& particles, const Velocity<2>& now, const Velocity<2>& before, float picWeight,
                      const Grid<2>* level) const;
  // Pure FLIP for something at the centres, kept between the particle's own value and the grid's. That would lose some
  // of what diffuses, so such a field is left free.
  void updateScalar(Particles& particles, int column, const Grid<2>& now, const Grid<2>& before, bool diffuses) const;

 private:
  template <class Visit>
  void forEachInBands(const Particles& particles, const Visit& visit) const;

  Workspace<2>* work_;
  const Obstacles<2>* obstacles_;
};

// A particle this far above the surface, in cells, flies by itself.
constexpr float kSprayLevel = 0.5F;

}  // namespace eddy
