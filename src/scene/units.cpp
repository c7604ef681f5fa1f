#include "scene/units.hpp"

namespace eddy {

std::string UnitNames::of(Unit unit) const {
  const auto grouped = [](const std::string& name) {
    return name.find('/') == std::string::npos ? name : "(" + name + ")";
  };
  const bool isSi = !mass.empty() && length == "m" && time == "s";
  const std::string squaredTime = grouped(time) + "²";
  const std::string perDepth = hasDepth ? "" : "/m";
  const std::string timesDepth = hasDepth ? " " + length : "";
  switch (unit) {
    case Unit::time: return time;
    case Unit::rate: return "1/" + grouped(time);
    case Unit::length: return length;
    case Unit::area: return length + "²";
    case Unit::amount: return length + (hasDepth ? "³" : "²");
    case Unit::speed: return speed;
    case Unit::flow: return of(Unit::area) + "/" + grouped(time);
    case Unit::pressure:
      return isSi ? "Pa" : (mass.empty() ? grouped(speed) + "²" : mass + "/(" + length + " " + squaredTime + ")");
    case Unit::force:
      if (isSi) return "N" + perDepth;
      return mass.empty() ? of(Unit::pressure) + " " + (hasDepth ? of(Unit::area) : length)
                          : mass + timesDepth + "/" + squaredTime;
    case Unit::energy:
      if (isSi) return "J" + perDepth;
      return mass.empty() ? of(Unit::pressure) + " " + of(Unit::amount)
                          : mass + " " + (hasDepth ? of(Unit::area) : length) + "/" + squaredTime;
    case Unit::torque: return isSi ? "N m" + perDepth : of(Unit::energy);
    case Unit::squaredRate: return "1/" + squaredTime;
    case Unit::enstrophy: return grouped(speed) + "²" + timesDepth;
    case Unit::angle: return "degrees";
    case Unit::spin: return "degrees/" + grouped(time);
    case Unit::none: break;
  }
  return "";
}

}  // namespace eddy
