#pragma once

#include "numerics/diffusion_links.hpp"

namespace eddy {

// Where viscosity joins a velocity to a solid. It is a dashpot, which dissipates  stiffness slip^2,  with
//
//   slip = u(face) - passed u(next) - ofOwn motion(face) - ofNext motion(next)
//
// So at unit viscosity it drags the solid with  stiffness slip,  times `ofOwn` at one face and `ofNext` at the other.
template <int D>
struct WallLink {
  int axis;
  Index<D> face;
  Index<D> next;
  float stiffness;
  float passed;
  float ofOwn;
  float ofNext;

  [[nodiscard]] double drag(const Velocity<D>& velocity, const Obstacles<D>& solids) const {
    const Grid<D>& motion = solids.motion[axis];
    return stiffness * (double{velocity[axis][face]} - double{passed} * velocity[axis][next] -
                        double{ofOwn} * motion[face] - double{ofNext} * motion[next]);
  }
};

// Those that start from a cell's low faces. One that joins two open faces starts from the more open.
template <int D, class Visit>
void forEachWallLink(const Obstacles<D>& solids, Medium<D> medium, Index<D> face, const Visit& visit) {
  const Index<D> size = solids.kind.cells();
  for (int axis = 0; axis < D; ++axis) {
    const DiffusionLinks<D> links(solids, faceOf(axis), {}, medium);
    const float open = links.capacity(face);
    if (open == 0) continue;
    for (const Side side : kSides<D>) {
      const int across = axisOf(side);
      Index<D> next = face + stepTowards<D>(side);
      if (solids.domain.isPeriodic(across)) next[across] = (next[across] + size[across]) % size[across];
      if (next[across] < 0) continue;
      const DiffusionLink link = links.towards(face, side);
      const bool isOthers = link.diagonal < 0 || (link.diagonal == 0 && isLow(side));
      if ((link.ofOwn == 0 && link.ofNext == 0) || (isOthers && next[across] < size[across])) continue;
      const float stiffness = link.weight + link.diagonal;
      visit(WallLink<D>{axis, face, next, stiffness, link.weight / stiffness, link.ofOwn / stiffness,
                        link.ofNext / stiffness});
    }
  }
}

}  // namespace eddy
