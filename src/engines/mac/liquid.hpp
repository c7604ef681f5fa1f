#pragma once

#include "core/random.hpp"
#include "core/snapshot.hpp"
#include "engines/engine.hpp"
#include "engines/fluid.hpp"
#include "engines/mac/mac_settings.hpp"
#include "numerics/free_surface.hpp"
#include "numerics/projection.hpp"
#include "numerics/transfer.hpp"

namespace eddy {

// A liquid with a free surface. Marker particles say where it is, and with FLIP or APIC they carry its velocity too.
// Motion is in liquid.cpp, where it comes from in liquid_supply.cpp, and its picture in liquid_picture.cpp.
class Liquid {
 public:
  // After the velocity: a particle's share of a quarter cell, and how white it is.
  static constexpr int kVolume = Particles::kFirstExtra;
  static constexpr int kFoam = kVolume + 1;

  static double bytesNeeded(const Scene& scene);

  Liquid(Workspace<2>& work, const Obstacles<2>& obstacles, Projection<2>& projection, const Scene& scene,
         Random random);

  void adopt(const MacSettings& settings);
  void describeSolids() { surface_.findCapacity(); }

  // The parts of a step, in order. The velocity's halo must be filled for `move`, `findSurface` and `extrapolate`.
  void move(const Velocity<2>& velocity, float dt, float picShare);
  void supply(std::span<const Item> items, double time, Random random);
  void deposit(Velocity<2>& velocity);
  void findSurface(const Velocity<2>& velocity, float dt);
  void addGravity(Velocity<2>& velocity, float dt) const;
  void extrapolate(Velocity<2>& velocity);

  // Between steps; it may allocate.
  void pour(const Stroke& stroke, const Velocity<2>& velocity, Random random);
  // Call after changing the particles by hand.
  void settle(const Velocity<2>& velocity);
  // What a step of dt must be split into.
  [[nodiscard]] int substepsFor(const Velocity<2>& velocity, float dt) const;

  void keepState(Snapshot& snapshot) {
    snapshot.keep(particles_, surface_.level, surface_.fill, before_[kX], before_[kY]);
  }
  Particles& particles() { return particles_; }
  Transfer& transfer() { return transfer_; }
  Grid<2>& level() { return surface_.level; }
  Grid<2> occupancy();
  [[nodiscard]] double kineticEnergy() const;
  // Where the liquid that lies furthest right along the floor ends.
  [[nodiscard]] double front() const;
  void draw(const Velocity<2>& velocity, bool withMarkers, Picture& picture);

 private:
  void seed(const Scene& scene, Random random);
  void fillCells(const Item& tap, double time, Random random);
  void correctVolume(Velocity<2>& carrier, float dt);
  [[nodiscard]] bool usesGhostFluid() const { return settings_.surface == SurfaceMethod::ghostFluid; }

  ThreadPool* pool_;
  Workspace<2>* work_;
  const Obstacles<2>* obstacles_;
  Projection<2>* projection_;
  MacSettings settings_;
  Vec2 gravity_;
  Particles particles_;
  Transfer transfer_;
  FreeSurface surface_;
  // The grid's velocity as the particles last left it.
  Velocity<2> before_;
};

}  // namespace eddy
