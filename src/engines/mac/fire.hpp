// Fire in smoke: see numerics/combustion.hpp.
#pragma once

#include "engines/flow.hpp"

namespace eddy {

struct FireSettings {
  double ignition;
  float burnRate;
  float heatRelease;
  float soot;
  float expansion;
};

const Table<FireSettings>& fireTable();

struct Fire {
  explicit Fire(const Domain& domain) : swelling(domain) {}

  FireSettings settings{};
  // dx div u, which the projection must leave in each cell.
  Grid<2> swelling;
  // Since the start, as an area of fuel at density 1.
  double burnt = 0;
};

void burn(Flow& flow, Fire& fire);
void measureFire(Flow& flow, const Fire& fire, Measures& measures);
std::string fireNotice(const Flow& flow, const Fire& fire);
// Draws the smoke as soot that glows with its heat.
void drawFlames(const Flow& flow, const Fire& fire, const ViewSettings& view, Picture& picture);

}  // namespace eddy
