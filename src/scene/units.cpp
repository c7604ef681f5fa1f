#include "scene/units.hpp"

namespace eddy {

std::string UnitNames::of(Unit unit) const {
  const auto grouped = [](const std::string& name) {
    return name.find('/') == std::string::npos ? name : "(" + name + ")";
  };
  const bool isSi = !mass.empty() && length == "m" && time == "s";
  const std::string squaredTime = grouped(time) + "²";
  switch (unit) {
    case Unit::time: return time;
    case Unit::rate: return "1/" + grouped(time);
    case Unit::length: return length;
    case Unit::area: return length + "²";
    case Unit::speed: return speed;
    case Unit::flow: return of(Unit::area) + "/" + grouped(time);
    case Unit::pressure:
      return isSi ? "Pa" : (mass.empty() ? grouped(speed) + "²" : mass + "/(" + length + " " + squaredTime + ")");
    case Unit::force:
      return isSi ? "N/m" : (mass.empty() ? of(Unit::pressure) + " " + length : mass + "/" + squaredTime);
    case Unit::energy:
      return isSi
                 ? "J/m"
                 : (mass.empty() ? of(Unit::pressure) + " " + of(Unit::area) : mass + " " + length + "/" + squaredTime);
    case Unit::torque: return isSi ? "N m/m" : of(Unit::energy);
    case Unit::squaredSpeed: return grouped(speed) + "²";
    case Unit::angle: return "degrees";
    case Unit::spin: return "degrees/" + grouped(time);
    case Unit::none: break;
  }
  return "";
}

}  // namespace eddy
