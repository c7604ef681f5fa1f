#pragma once

#include "core/grid.hpp"
#include "core/thread_pool.hpp"

namespace eddy {

// The properties of two fluids that share a grid. Densities are over the liquid's. Viscosities are dynamic, over the
// liquid's density times the kinematic viscosity that the solver is given.
template <int D>
class Mixture {
 public:
  struct Properties {
    float airDensity = 0;
    float liquidViscosity = 1;
    float airViscosity = 0;
  };

  explicit Mixture(const Domain& domain) : fraction(domain), lightness(domain), density_(domain), viscosity_(domain) {
    for (Grid<D>& corners : shear_) corners = Grid<D>(domain, Site::corner);
  }

  // A cell with no more liquid than `least` counts as empty. The halo must be filled.
  void follow(ThreadPool& pool, const Grid<D>& liquid, float least);

  [[nodiscard]] const Grid<D>& density() const { return density_; }
  [[nodiscard]] const Grid<D>& viscosity() const { return viscosity_; }
  // The viscosity for shear in the plane of two axes. It lies at corners, or in 3D on edges.
  [[nodiscard]] const Grid<D>& viscosityAtCorners(int a, int b) const { return shear_[D == 2 ? 0 : 3 - a - b]; }
  // How much a sample holds, of momentum or heat.
  [[nodiscard]] Float4 capacity(Site site, const Quad& q) const {
    const GridReader rho = density_.reader();
    return site == Site::centre ? rho[q] : 0.5F * (rho[q] + rho[q.previous(axisOf(site))]);
  }
  // Between a sample and the one before it along an axis. Both fluids have the same specific heat and diffusivity.
  [[nodiscard]] Float4 conductance(Site site, int axis, const Quad& q) const {
    if (site == faceOf(axis)) return viscosity_.reader()[q.previous(axis)];
    if (site != Site::centre) return viscosityAtCorners(axisOf(site), axis).reader()[q];
    return inSeries(density_.reader()[q], density_.reader()[q.previous(axis)]);
  }
  [[nodiscard]] Quad quadAt(Index<D> sample) const { return density_.quadAt(sample); }

  Properties properties;
  // The liquid's, as it counts.
  Grid<D> fraction;
  // One over the density on each face.
  VectorField<D> lightness;

 private:
  static Float4 inSeries(Float4 a, Float4 b) { return 2.0F * a * b / max(a + b, splat(1e-20F)); }

  Grid<D> density_;
  Grid<D> viscosity_;
  std::array<Grid<D>, D == 2 ? 1 : 3> shear_;
};

// What diffusion acts in. With neither part, it is one fluid that fills the domain.
template <int D>
struct Medium {
  // It reaches only where this is negative.
  const Grid<D>* level = nullptr;
  const Mixture<D>* mixture = nullptr;

  [[nodiscard]] bool isUniform() const { return level == nullptr && mixture == nullptr; }
};

}  // namespace eddy
