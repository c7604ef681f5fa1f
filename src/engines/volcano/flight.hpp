// How particles move through the air.
#pragma once

#include <cmath>

#include "core/vector.hpp"

namespace eddy {

// dv/dt = acceleration + drag (air - v), solved exactly over a step.
class Flight {
 public:
  Flight(double drag, double dt)
      : drag_(static_cast<float>(drag)),
        dt_(static_cast<float>(dt)),
        velocityGain_(static_cast<float>(drag * dt < 1e-6 ? dt : -std::expm1(-drag * dt) / drag)),
        positionGain_(
            static_cast<float>(drag * dt < 1e-6 ? dt * dt / 2 : (dt + std::expm1(-drag * dt) / drag) / drag)) {}

  void advance(Vec4x3& position, Vec4x3& velocity, Vec4x3 acceleration, Vec4x3 air) const {
    const Vec4x3 net = acceleration + drag_ * (air - velocity);
    position = position + dt_ * velocity + positionGain_ * net;
    velocity = velocity + velocityGain_ * net;
  }

 private:
  float drag_;
  float dt_;
  float velocityGain_;
  float positionGain_;
};

// Three numbers from -1 to 1 for each lane, a hash of its tag and of the key (Wellons's "lowbias32").
inline Vec4x3 randomGust(Float4 tags, std::uint32_t key) {
  using Bits4 = std::uint32_t __attribute__((vector_size(16)));
  Bits4 bits = std::bit_cast<Bits4>(tags) + key * 0x9E3779B9U;
  bits = (bits ^ (bits >> 16)) * 0x7FEB352DU;
  bits = (bits ^ (bits >> 15)) * 0x846CA68BU;
  bits ^= bits >> 16;
  const auto part = [&](int shift) { return toFloat(std::bit_cast<Int4>((bits >> shift) & 1023U)) / 511.5F - 1.0F; };
  return {part(0), part(10), part(20)};
}

// Swirls about one unit wide, of speed about 1. No component depends on its own axis, so they have no divergence.
inline Vec4x3 smallEddies(Vec4x3 at, float phase) {
  // Close to sin(2 pi turns).
  const auto wave = [](Float4 turns) {
    const Float4 t = turns - floor(turns + 0.5F);
    return 8.0F * t * (1.0F - 2.0F * abs(t));
  };
  const auto across = [&](Float4 a, Float4 b, float shift) {
    return wave(0.53F * a + 0.31F * b + shift + phase) * wave(0.47F * b - 0.29F * a - shift) +
           0.6F * wave(1.13F * a - 0.7F * b + 2 * shift - phase);
  };
  return {across(at.y, at.z, 0.13F), across(at.z, at.x, 0.41F), across(at.x, at.y, 0.77F)};
}

}  // namespace eddy
