#pragma once

#include "core/random.hpp"
#include "core/snapshot.hpp"
#include "engines/fluid.hpp"
#include "engines/picture.hpp"
#include "numerics/transfer.hpp"

namespace eddy {

// FLIP and APIC for smoke. Particles fill the domain and carry velocity and smoke; the grid does everything else, and
// whatever it changes between two transfers is passed on to them.
class SmokeParticles {
 public:
  static double bytesNeeded(const Domain& domain, bool colored);

  // Takes its first values from the fluid, whose halos must be filled.
  SmokeParticles(Workspace<2>& work, const Obstacles<2>& obstacles, const Fluid& fluid, Random random);

  // Brings the particles up to date with the grid, and moves them. Halos must be filled.
  void move(const Fluid& fluid, float dt, float picShare, float fade);
  // Refills empty cells from the fluid, then overwrites that. Its halos must be filled, and are stale afterwards.
  void deposit(Fluid& fluid, bool withVelocity, Random random);

  void keepState(Snapshot& snapshot) { snapshot.keep(particles_, before_); }
  Particles& particles() { return particles_; }
  Transfer& transfer() { return transfer_; }
  void draw(Picture& picture) const;

 private:
  void reseed(const Fluid& fluid, Random random);

  ThreadPool* pool_;
  const Obstacles<2>* obstacles_;
  Particles particles_;
  Transfer transfer_;
  // The grid as the particles last left it.
  Fluid before_;
};

}  // namespace eddy
