#pragma once

#include <cstdint>
#include <string>

namespace eddy {

// Density is 1 and depth is 1, so each of these is made of length and time alone.
enum class Unit : std::uint8_t { none, time, rate, length, area, speed, flow, pressure, force, energy };

// What a scene calls its units.
struct UnitNames {
  std::string length = "length";
  std::string time = "time";
  std::string speed = "length/time";

  // Empty for a pure number.
  [[nodiscard]] std::string of(Unit unit) const;
};

}  // namespace eddy
