#pragma once

#include <optional>

#include <utility>
#include "numerics/implicit_diffusion.hpp"

namespace eddy {

// Viscosity on one component of the velocity, or conduction on the temperature. The equation is described again only
// when it has changed.
class Diffuser {
 public:
  static constexpr double kGrids = ImplicitDiffusion::kGrids + 1;

  Diffuser(ThreadPool& pool, const Domain& domain, Site site, const EdgeRules& edges)
      : solver_(pool, domain, site, edges), kept_(domain, site) {}

  void noteSolidsChanged() { described_.reset(); }
  // For a scheme that has no better guess than the field as it stands.
  const Grid<2>& keep(const Grid<2>& field) { return kept_ = field; }

  // `spread` is the rate times the time.
  void apply(Grid<2>& field, const Grid<2>& guess, const DiffusionLinks& links, double spread,
             const Grid<2>* wet = nullptr) {
    const double dx = links.obstacles().domain.dx;
    if (std::exchange(described_, spread) != spread || wet != nullptr) solver_.assemble(links, spread / (dx * dx), wet);
    solver_.apply(field, guess);
  }

 private:
  ImplicitDiffusion solver_;
  Grid<2> kept_;
  std::optional<double> described_;
};

}  // namespace eddy
