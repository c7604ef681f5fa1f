#include "session/units.hpp"

#include <algorithm>

namespace eddy {

std::string unitOf(std::string_view measure, const Scales& scales) {
  const auto& [length, time, speed] = scales.units;
  std::string speedSquared = speed.find('/') == std::string::npos ? speed + "²" : "(" + speed + ")²";
  const auto isOne = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) {
      return measure == ending || measure.ends_with("_" + std::string(ending));
    });
  };
  if (isOne({"time"})) return time;
  if (isOne({"vorticity"})) return time.find('/') == std::string::npos ? "1/" + time : "1/(" + time + ")";
  if (isOne({"force_x", "force_y"})) return speedSquared + " " + length;
  if (isOne({"x", "y", "front"})) return length;
  if (isOne({"u", "v", "u_min", "u_max", "v_min", "v_max", "speed"})) return speed;
  if (isOne({"pressure", "enstrophy"})) return speedSquared;
  if (isOne({"energy"})) return speedSquared + " " + length + "²";
  return isOne({"area", "smoke_mass"}) ? length + "²" : "";
}

}  // namespace eddy
