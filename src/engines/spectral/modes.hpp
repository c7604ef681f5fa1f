// Calculus on the Fourier modes of a periodic velocity.
#pragma once

#include <vector>

#include "core/domain.hpp"
#include "core/grid.hpp"
#include "core/thread_pool.hpp"
#include "engines/state.hpp"

namespace eddy {

// Complex fields, each a real and an imaginary part: u + i v, and in 3D also w. A scalar is the first alone.
template <int D>
using ComplexFields = std::array<Grid<D>, 2 * (D - 1)>;

// Results are scaled for the inverse transform. `spectrum` must have been through `wrap`.
template <int D>
class Modes {
 public:
  using Spectrum = ComplexFields<D>;

  Modes(ThreadPool& pool, const Domain& domain);

  void wrap(Spectrum& spectrum) const;
  void setDamping(double viscosity, double dt);

  // Viscosity multiplies mode k by exp(-viscosity |k|^2 dt), and projection removes its part along k.
  void diffuseAndProject(const Spectrum& spectrum, bool projects, Spectrum& result) const;
  // factor * div u, in the first real part.
  void divergence(const Spectrum& spectrum, float factor, Spectrum& result) const;
  // The pressure that `diffuseAndProject` implies: laplacian p = div u / dt.
  void pressure(const Spectrum& spectrum, float dt, Spectrum& result) const;

  // A row of [k, E] for each shell of modes, where k counts waves across the height. The E sum to the kinetic energy.
  [[nodiscard]] Array energyByShell(const Spectrum& spectrum) const;

 private:
  struct Axis {
    // In radians per unit length.
    std::vector<float> wavenumber;
    std::vector<float> damping;
    // Zero for the Nyquist mode, which has no sign and so no derivative that is real. One for the rest.
    std::vector<float> isSigned;

    Axis(int cells, double length);
  };

  template <class Kernel>
  void forEachMode(const Spectrum& spectrum, Spectrum& result, const Kernel& kernel) const;

  ThreadPool* pool_;
  Domain domain_;
  Vector<Axis, D> axes_;
};

}  // namespace eddy
