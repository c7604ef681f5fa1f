#pragma once

#include <span>

#include "engines/engine.hpp"
#include "numerics/obstacles.hpp"

namespace eddy {

// Reads a flow at a scene's probes.
class Probes {
 public:
  // The fields are u, v, pressure and perhaps temperature, with their halos filled.
  struct Reading {
    const char* name;
    const Grid<2>* field;
    Unit unit = Unit::none;
    double datum = 0;
  };

  Probes(std::vector<Reading> readings, const Obstacles<2>& obstacles, const Grid<2>* level, double time)
      : readings_(std::move(readings)), obstacles_(&obstacles), level_(level), time_(time) {}

  // A row of x, y and the readings for each cell's length of a line, and for its two ends.
  [[nodiscard]] Array profileOf(const Item& probe) const;
  // NAME_u and so on for a point; NAME_u_min, NAME_u_max, NAME_v_min, NAME_v_max and NAME_flow for a line,
  // and with a liquid NAME_level.
  void measure(const Item& probe, std::vector<Measure>& measures) const;

 private:
  [[nodiscard]] double read(const Reading& reading, Vec2 point) const;
  [[nodiscard]] float depthInFluid(Vec2 point) const;
  void measureAcross(const Item& probe, std::vector<Measure>& measures) const;

  std::vector<Reading> readings_;
  const Obstacles<2>* obstacles_;
  // Null without a liquid.
  const Grid<2>* level_;
  double time_;
};

}  // namespace eddy
