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

template <int D>
struct Fire {
  explicit Fire(const Domain& domain) : swelling(domain) {}

  FireSettings settings{};
  // dx div u, which the projection must leave in each cell.
  Grid<D> swelling;
  // Since the start, as an amount of fuel at density 1.
  double burnt = 0;
};

template <int D>
void burn(Flow<D>& flow, Fire<D>& fire);
template <int D>
void measureFire(Flow<D>& flow, const Fire<D>& fire, Measures& measures);
template <int D>
std::string fireNotice(const Flow<D>& flow, const Fire<D>& fire);
// The temperatures in which soot goes from dark to white.
template <int D>
Range glowOf(const Flow<D>& flow, const Fire<D>& fire, const ViewSettings& view);
// Draws the smoke as soot that glows with its heat.
template <int D>
void drawFlames(const Flow<D>& flow, const ViewSettings& view, Picture& picture);

}  // namespace eddy
