#pragma once

#include <cstdint>
#include <string>

namespace eddy {

// In 2D, amounts, forces, torques and energies are for a unit of depth.
enum class Unit : std::uint8_t {
  none,
  time,
  rate,
  length,
  area,
  amount,
  speed,
  flow,
  pressure,
  force,
  energy,
  torque,
  squaredRate,
  enstrophy,
  angle,
  spin
};

// What a scene calls its units.
struct UnitNames {
  std::string length = "length";
  std::string time = "time";
  std::string speed = "length/time";
  // Empty while the fluid's density is 1, and all is made of length and time.
  std::string mass{};
  bool hasDepth = false;

  // Empty for a pure number.
  [[nodiscard]] std::string of(Unit unit) const;
};

}  // namespace eddy
