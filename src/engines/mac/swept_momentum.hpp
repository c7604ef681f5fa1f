#pragma once

#include <array>
#include <vector>

#include "engines/flow.hpp"
#include "numerics/bdf2.hpp"

namespace eddy {

// In the flux form, a moving solid takes momentum from the fluid in two ways besides pressure and viscosity. It covers
// and uncovers faces, and advection moves a face that is less than half open as if it were half open. Both are part of
// the force on it, which is then the same in every frame.
template <int D>
class SweptMomentum {
 public:
  void resize(std::size_t solids) { accounts_.resize(solids); }

  // A step calls these in order, the second once before the solids move, with a sign of -1, and once after.
  void begin(const Flow<D>& flow);
  void addCovered(const Flow<D>& flow, const Velocity<D>& lastChange, double sign);
  // Straight after advection.
  void finish(const Flow<D>& flow, const Velocity<D>& start, const Velocity<D>& extrapolated, Bdf2 bdf2);

  [[nodiscard]] double force(std::size_t solid, int axis) const { return accounts_[solid][axis].force; }

 private:
  // Sums over the faces, in cells, of the change in how open each is, times 1, its velocity, and its last change.
  struct Account {
    double volume = 0;
    double momentum = 0;
    double change = 0;
    // The momentum that the fluid gained by the last step's move, as the solid sees it.
    double lastGain = 0;
    double force = 0;
  };

  template <class Visit>
  void forEachCutFace(const Flow<D>& flow, const Visit& visit);

  std::vector<std::array<Account, D>> accounts_;
};

}  // namespace eddy
