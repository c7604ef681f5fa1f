// Calculus on the Fourier modes of a periodic velocity. A spectrum is the transform of u + i v.
#pragma once

#include <vector>

#include "core/domain.hpp"
#include "core/grid.hpp"
#include "core/thread_pool.hpp"
#include "engines/state.hpp"

namespace eddy {

// Results are scaled for the inverse transform. `spectrum` must have been through `wrap`.
class Modes {
 public:
  Modes(ThreadPool& pool, const Domain& domain);

  void wrap(Velocity<2>& spectrum) const;
  void setDamping(double viscosity, double dt);

  // Viscosity multiplies mode k by exp(-viscosity |k|^2 dt), and projection removes its part along k.
  void diffuseAndProject(const Velocity<2>& spectrum, bool projects, Velocity<2>& result) const;
  // factor * div u, in the real part.
  void divergence(const Velocity<2>& spectrum, float factor, Velocity<2>& result) const;
  // The pressure that `diffuseAndProject` implies: laplacian p = div u / dt.
  void pressure(const Velocity<2>& spectrum, float dt, Velocity<2>& result) const;

  // A row of [k, E] for each ring of modes, where k counts waves across the height. The E sum to the kinetic energy.
  [[nodiscard]] Array energyByRing(const Velocity<2>& spectrum) const;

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
  void forEachMode(const Velocity<2>& spectrum, Velocity<2>& result, const Kernel& kernel) const;

  ThreadPool* pool_;
  Domain domain_;
  Axis x_;
  Axis y_;
};

}  // namespace eddy
