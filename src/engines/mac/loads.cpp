#include "engines/mac/loads.hpp"

#include <algorithm>

#include "numerics/distance.hpp"
#include "numerics/moments.hpp"
#include "numerics/periodic.hpp"
#include "numerics/wall_links.hpp"

namespace eddy {

namespace {

template <int D>
Vec<D> centreOfMassOf(const Shape& shape) {
  if constexpr (D == 2)
    return shape.centre + shape.turned(centroidOf(shape));
  else
    return shape.place<D>() + shape.axes.toScene(inSpace(centroidOf(shape)));
}

template <int D>
double lossToSolids(const DiffusionLinks<D>& links, const Grid<D>& field, Index<D> sample) {
  double sum = 0;
  if (links.capacity(sample) == 0) return sum;
  for (const Side side : kSides<D>) {
    const DiffusionLink link = links.towards(sample, side);
    sum += double{link.diagonal} * field[sample] - link.source;
  }
  return sum;
}

template <int D>
Screw<D> torqueOf(Vec<D> arm, Vec<D> force) {
  Screw<D> lever = leverOf(arm, force);
  std::fill_n(lever.parts.begin(), D, 0);
  return lever;
}

// Of a unit force across a face.
template <int D>
Screw<D> torqueAt(const Obstacles<D>& solids, Vec<D> centre, int axis, Index<D> face) {
  return torqueOf(nearestImage(solids.domain, solids.domain.dx * solids.closedMiddle(axis, face) - centre),
                  along<D>(axis, 1.0F));
}

// What a unit pressure in one cell does to the solid beside it, over the area of a face.
template <int D>
Screw<D> pushOf(const Obstacles<D>& solids, Index<D> cell, Vec<D> centre, bool withTorque) {
  Screw<D> push;
  for (const Side side : kSides<D>) {
    const double closed = (isLow(side) ? -1.0 : 1.0) * (1 - solids.opening(cell, side));
    push[axisOf(side)] += closed;
    if (closed != 0 && withTorque) push += closed * torqueAt(solids, centre, axisOf(side), faceOn(cell, side));
  }
  return push;
}

// Of the friction on a cell's low faces, at unit viscosity.
template <int D>
Screw<D> frictionTorqueOf(const Flow<D>& flow, Index<D> cell, Vec<D> push, Vec<D> centre, Vec3 spin) {
  const Obstacles<D>& solids = flow.obstacles();
  const float dx = solids.domain.dx;
  Screw<D> torque;
  forEachWallLink(solids, flow.medium(), cell, [&](const WallLink<D>& link) {
    torque += link.drag(flow.fluid.velocity, solids) * (link.ofOwn * torqueAt(solids, centre, link.axis, link.face) +
                                                        link.ofNext * torqueAt(solids, centre, link.axis, link.next));
  });
  // On a turning wall, the part of the stress that the Laplacian leaves out is viscosity times spin, along the wall.
  if (flow.medium().isUniform())
    torque +=
        dx * torqueOf(nearestImage(solids.domain, dx * centreOf(cell) - centre), RigidMotion<D>{{}, spin}.at(push));
  return torque;
}

// The pressure at the piece of an outline that a cell pushes on, less that at the cell's centre.
template <int D>
double headOnOutline(const Flow<D>& flow, const Solid<D>& solid, Index<D> cell, const Screw<D>& push, Vec<D> centre,
                     Vec<D> gravity) {
  const Vec<D> middle = flow.solids.isVoxels(solid) ? 0.5F * push.linear()
                                                    : middleOfCut(flow.fluid.domain, cell, push, centre, solid.shape);
  return flow.projection->density() * headAt(flow, gravity, cell, middle);
}

}  // namespace

template <int D>
double headAt(const Flow<D>& flow, Vec<D> gravity, Index<D> cell, Vec<D> offset) {
  const float deeper = dot(gravity, offset);
  if (flow.mixture != nullptr) return flow.fluid.domain.dx * flow.mixture->density()[cell] * deeper;
  const float depth = -length(gravity) * (*flow.level())[cell];
  return flow.fluid.domain.dx * (std::max(depth + deeper, 0.0F) - std::max(depth, 0.0F));
}

template <int D>
void findLoads(const Flow<D>& flow, double viscosity, std::type_identity_t<std::span<Load<D>>> loads,
               bool withTorques) {
  const std::span<const Solid<D>> solids = flow.solids.bodies();
  for (std::size_t k = 0; k < loads.size(); ++k) {
    loads[k] = {};
    loads[k].centre = centreOfMassOf<D>(solids[k].shape);
  }
  for (const FreeBody<D>& body : flow.solids.free().all) {
    if (body.number < std::ssize(loads)) loads[body.number].centre = body.centreIn(solids[body.number].shape);
  }
  const Fluid<D>& fluid = flow.fluid;
  const Obstacles<D>& obstacles = flow.obstacles();
  const Grid<D>& pressure = flow.pressure();
  const Grid<D>* temperature = fluid.find("temperature");
  const bool hasHead = !flow.medium().isUniform();
  const Vec<D> gravity = hasHead ? flow.scene->template gravity<D>() : Vec<D>{};
  const float dx = fluid.domain.dx;
  // A link is an area over a length.
  const double toLink = timesCell<D - 2>(1, dx);
  const auto addCell = [&](std::size_t solid, Index<D> cell) {
    Load<D>& load = loads[solid];
    const Screw<D> push = pushOf(obstacles, cell, load.centre, withTorques || hasHead);
    double atOutline = pressure[cell];
    if (hasHead && push != Screw<D>())
      atOutline += headOnOutline(flow, solids[solid], cell, push, load.centre, gravity);
    load.pressure += timesCell<D - 1>(atOutline, dx) * push;
    if (withTorques && viscosity != 0)
      load.viscous +=
          toLink * viscosity * frictionTorqueOf(flow, cell, push.linear(), load.centre, solids[solid].motion.spin);
    if (temperature != nullptr)
      load.heat -=
          toLink * lossToSolids({obstacles, Site::centre, flow.solids.heldValues("temperature"), flow.medium()},
                                *temperature, cell);
    for (int axis = 0; viscosity != 0 && axis < D; ++axis)
      load.viscous[axis] +=
          toLink * viscosity * lossToSolids({obstacles, faceOf(axis), {}, flow.medium()}, fluid.velocity[axis], cell);
  };
  if (loads.empty()) return;
  forEachQuad(pressure, [&, owner = obstacles.owner.reader(), distance = obstacles.distance.reader()](const Quad& q) {
    const Int4 isOwned = q.inside & (owner[q] >= 0.0F) & (owner[q] < static_cast<float>(loads.size()));
    if (!any(isOwned)) return;
    forEachLane(isOwned & (distance[q] > -1.0F) & obstacles.isNearOutline(q),
                [&](int lane) { addCell(static_cast<std::size_t>(owner[q][lane]), q.sample<D>(lane)); });
  });
}

// The wall lies halfway between a cell and its ghost.
template <int D>
HeldWall readWall(const Grid<D>& temperature, const Domain& domain, Side side) {
  const int cells = countOnSide(temperature.cells(), side);
  HeldWall wall;
  forEachOnSide(temperature.cells(), side, [&](Index<D> cell) {
    const double inside = temperature[cell];
    const double ghost = temperature[cell + stepTowards<D>(side)];
    wall.temperature += (ghost + inside) / 2 / cells;
    wall.gradient += (ghost - inside) / domain.dx / cells;
  });
  return wall;
}

EDDY_IN_2D_AND_3D(findLoads);
EDDY_IN_2D_AND_3D(readWall);
EDDY_IN_2D_AND_3D(headAt);

}  // namespace eddy
