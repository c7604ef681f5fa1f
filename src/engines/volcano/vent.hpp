#pragma once

#include "core/random.hpp"
#include "engines/volcano/swarm.hpp"

namespace eddy {

// Gives birth to one kind of particle, as many as the integral of its rate.
class Vent {
 public:
  // The mouth's centre and radius, and how it throws.
  struct Mouth {
    Vec3 centre;
    float radius;
    float speed;
    float spread;
  };

  // Returns whether `room` held it back. Nothing is owed for the time that it waits.
  bool emit(Swarm& swarm, double particles, int room, const Mouth& mouth, double time, float dt, Random random);
  [[nodiscard]] std::int64_t emitted() const { return emitted_; }

 private:
  // The part of a particle that is left over.
  double due_ = 0;
  std::int64_t emitted_ = 0;
};

}  // namespace eddy
