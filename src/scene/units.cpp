#include "scene/units.hpp"

namespace eddy {

std::string UnitNames::of(Unit unit) const {
  const auto grouped = [](const std::string& name) {
    return name.find('/') == std::string::npos ? name : "(" + name + ")";
  };
  switch (unit) {
    case Unit::time: return time;
    case Unit::rate: return "1/" + grouped(time);
    case Unit::length: return length;
    case Unit::area: return length + "²";
    case Unit::speed: return speed;
    case Unit::flow: return of(Unit::area) + "/" + grouped(time);
    case Unit::pressure: return grouped(speed) + "²";
    case Unit::force: return of(Unit::pressure) + " " + length;
    case Unit::energy: return of(Unit::pressure) + " " + of(Unit::area);
    case Unit::none: break;
  }
  return "";
}

}  // namespace eddy
