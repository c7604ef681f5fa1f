#pragma once

#include "numerics/diffusion_links.hpp"

namespace eddy {

// Where viscosity joins a velocity to a solid. It is a dashpot, which dissipates  stiffness slip^2,  with
//
//   slip = u(face) - passed u(next) - ofOwn motion(face) - ofNext motion(next)
//
// So at unit viscosity it drags the solid with  stiffness slip,  times `ofOwn` at one face and `ofNext` at the other.
struct WallLink {
  int axis;
  Index<2> face;
  Index<2> next;
  float stiffness;
  float passed;
  float ofOwn;
  float ofNext;

  [[nodiscard]] double drag(const Velocity<2>& velocity, const Obstacles<2>& solids) const {
    const Grid<2>& motion = solids.motion[axis];
    return stiffness * (double{velocity[axis][face]} - double{passed} * velocity[axis][next] -
                        double{ofOwn} * motion[face] - double{ofNext} * motion[next]);
  }
};

// Those that start from a cell's two low faces. One that joins two open faces starts from the more open.
template <class Visit>
void forEachWallLink(const Obstacles<2>& solids, Medium medium, Index<2> face, const Visit& visit) {
  const Index<2> size = solids.domain.size<2>();
  for (int axis = 0; axis < 2; ++axis) {
    const DiffusionLinks links(solids, faceOf(axis), {}, medium);
    const float open = links.capacity(face.x, face.y);
    if (open == 0) continue;
    for (const Side side : kSides<2>) {
      const int across = axisOf(side);
      Index<2> next = face + stepTowards<2>(side);
      if (solids.domain.isPeriodic(across)) next[across] = (next[across] + size[across]) % size[across];
      if (next[across] < 0) continue;
      const DiffusionLink link = links.towards(face.x, face.y, side);
      const bool isOthers = link.diagonal < 0 || (link.diagonal == 0 && isLow(side));
      if ((link.ofOwn == 0 && link.ofNext == 0) || (isOthers && next[across] < size[across])) continue;
      const float stiffness = link.weight + link.diagonal;
      visit(WallLink{axis, face, next, stiffness, link.weight / stiffness, link.ofOwn / stiffness,
                     link.ofNext / stiffness});
    }
  }
}

}  // namespace eddy
