#include "engines/mac/swept_momentum.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/parallel.hpp"

namespace eddy {

// Calls visit(account, axis, face, its open fraction) for each face that a solid covers some of.
template <int D>
template <class Visit>
void SweptMomentum<D>::forEachCutFace(const Flow<D>& flow, const Visit& visit) {
  const Obstacles<D>& solids = flow.obstacles();
  const RowLayout cells(solids.owner);
  for (int axis = 0; axis < D; ++axis) {
    for (int j = 0; j < cells.rows; ++j) {
      cells.visit(j, [&, open = solids.open[axis].reader(), owners = solids.owner.reader()](const Quad& q) {
        const Float4 owner = max(owners[q], owners[q.previous(axis)]);
        forEachLane(q.inside & (open[q] < 1.0F) & (owner >= 0.0F), [&](int lane) {
          visit(accounts_[static_cast<std::size_t>(owner[lane])][axis], axis, q.sample<D>(lane), double{open[q][lane]});
        });
      });
    }
  }
}

template <int D>
void SweptMomentum<D>::begin(const Flow<D>& flow) {
  for (Account& account : std::views::join(accounts_))
    account = {.lastGain = flow.solids.areMoving() ? account.lastGain : 0};
}

template <int D>
void SweptMomentum<D>::addCovered(const Flow<D>& flow, const Velocity<D>& lastChange, double sign) {
  forEachCutFace(flow, [&](Account& account, int axis, Index<D> face, double open) {
    account.volume += sign * (open - 1);
    account.momentum += sign * (open - 1) * flow.fluid.velocity[axis][face];
    account.change += sign * (open - 1) * lastChange[axis][face];
  });
}

// The force is minus the BDF2 derivative of the fluid's momentum, less what pressure and viscosity account for.
template <int D>
void SweptMomentum<D>::finish(const Flow<D>& flow, const Velocity<D>& start, const Velocity<D>& extrapolated,
                              Bdf2 bdf2) {
  if (!flow.solids.areMoving()) return;
  const double toForce = -std::pow(flow.fluid.domain.dx, D) / (bdf2.factor() * flow.dt);
  forEachCutFace(flow, [&](Account& account, int axis, Index<D> face, double open) {
    const double from = std::lerp(start[axis][face], extrapolated[axis][face], bdf2.inertia());
    if (flow.settings.selfAdvection)
      account.force += toForce * std::min(open - 0.5, 0.0) * (flow.fluid.velocity[axis][face] - from);
  });
  for (std::size_t k = 0; k < accounts_.size(); ++k) {
    const Solid<D>& body = flow.solids.bodies()[k];
    for (int axis = 0; axis < D; ++axis) {
      Account& account = accounts_[k][axis];
      const double gain = account.momentum - body.motion.velocity[axis] * account.volume;
      account.force += toForce * (gain + bdf2.inertia() * (account.change - std::exchange(account.lastGain, gain)));
      // A solid that keeps still is measured as it would be alone.
      if (!body.isFree() && !body.item->shape.variesInTime()) account.force = 0;
    }
  }
}

template class SweptMomentum<2>;
template class SweptMomentum<3>;

}  // namespace eddy
