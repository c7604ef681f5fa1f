#include "engines/mac/loads.hpp"

#include <algorithm>

#include "numerics/distance.hpp"
#include "numerics/moments.hpp"
#include "numerics/wall_links.hpp"

namespace eddy {

namespace {

double lossToSolids(const DiffusionLinks& links, const Grid<2>& field, int i, int j) {
  double sum = 0;
  if (links.capacity(i, j) == 0) return sum;
  for (const Side side : kSides<2>) {
    const DiffusionLink link = links.towards(i, j, side);
    sum += double{link.diagonal} * field(i, j) - link.source;
  }
  return sum;
}

double torqueAt(const Obstacles<2>& solids, Vec2 centre, int axis, Index<2> face) {
  const Vec2 arm = nearestImage(solids.domain, solids.domain.dx * solids.closedMiddle(axis, face) - centre);
  return leverOf(arm, along<2>(axis, 1.0F))[kTurn];
}

// What a unit pressure in one cell does to the solid beside it, over dx.
Twist pushOf(const Obstacles<2>& solids, Index<2> cell, Vec2 centre, bool withTorque) {
  Twist push;
  for (const Side side : kSides<2>) {
    const double closed = (isLow(side) ? -1.0 : 1.0) * (1 - solids.opening(cell, side));
    push[axisOf(side)] += closed;
    if (closed != 0 && withTorque)
      push[kTurn] += closed * torqueAt(solids, centre, axisOf(side), isLow(side) ? cell : cell + stepTowards<2>(side));
  }
  return push;
}

// Of the friction on a cell's two low faces, at unit viscosity.
double frictionTorqueOf(const Flow& flow, Index<2> cell, const Twist& push, Vec2 centre, float spin) {
  const Obstacles<2>& solids = flow.obstacles();
  const float dx = solids.domain.dx;
  double torque = 0;
  forEachWallLink(solids, flow.medium(), cell, [&](const WallLink& link) {
    torque += link.drag(flow.fluid.velocity, solids) * (link.ofOwn * torqueAt(solids, centre, link.axis, link.face) +
                                                        link.ofNext * torqueAt(solids, centre, link.axis, link.next));
  });
  // On a turning wall, the part of the stress that the Laplacian leaves out is viscosity times spin, along the wall.
  if (flow.medium().isUniform())
    torque += spin * dx * dot(push.linear(), nearestImage(solids.domain, dx * centreOf(cell) - centre));
  return torque;
}

}  // namespace

double headAt(const Flow& flow, Vec2 gravity, Index<2> cell, Vec2 offset) {
  const float deeper = dot(gravity, offset);
  if (flow.mixture != nullptr) return flow.fluid.domain.dx * flow.mixture->density()[cell] * deeper;
  const float depth = -length(gravity) * (*flow.level())[cell];
  return flow.fluid.domain.dx * (std::max(depth + deeper, 0.0F) - std::max(depth, 0.0F));
}

void findLoads(const Flow& flow, double viscosity, std::span<Load> loads, bool withTorques) {
  const std::span<const Solid> solids = flow.solids.bodies();
  for (std::size_t k = 0; k < loads.size(); ++k) {
    loads[k] = {};
    loads[k].centre = solids[k].shape.centre + solids[k].shape.turned(centroidOf(solids[k].shape));
  }
  for (const FreeBody& body : flow.solids.free().all) {
    if (body.number < std::ssize(loads)) loads[body.number].centre = body.centreIn(solids[body.number].shape);
  }
  const Fluid& fluid = flow.fluid;
  const Obstacles<2>& obstacles = flow.obstacles();
  const Grid<2>& pressure = flow.pressure();
  const Grid<2>* temperature = fluid.find("temperature");
  const bool hasHead = !flow.medium().isUniform();
  const Vec2 gravity = hasHead ? flow.scene->gravity() : Vec2{};
  const double density = flow.projection->density();
  const auto addCell = [&](std::size_t solid, int i, int j) {
    Load& load = loads[solid];
    const Twist push = pushOf(obstacles, {i, j}, load.centre, withTorques || hasHead);
    double atOutline = pressure(i, j);
    if (hasHead && push != Twist()) {
      const bool isVoxels = flow.settings.solids == SolidCells::voxel && !solids[solid].isFree();
      const Vec2 middle =
          isVoxels ? 0.5F * push.linear() : middleOfCut(fluid.domain, {i, j}, push, load.centre, solids[solid].shape);
      atOutline += density * headAt(flow, gravity, {i, j}, middle);
    }
    load.pressure += atOutline * fluid.domain.dx * push;
    if (withTorques && viscosity != 0)
      load.viscous[kTurn] += viscosity * frictionTorqueOf(flow, {i, j}, push, load.centre, solids[solid].motion.spin);
    if (temperature != nullptr)
      load.heat -= lossToSolids({obstacles, Site::centre, flow.solids.heldValues("temperature"), flow.medium()},
                                *temperature, i, j);
    if (viscosity == 0) return;
    load.viscous[0] += viscosity * lossToSolids({obstacles, Site::xFace, {}, flow.medium()}, fluid.velocity[kX], i, j);
    load.viscous[1] += viscosity * lossToSolids({obstacles, Site::yFace, {}, flow.medium()}, fluid.velocity[kY], i, j);
  };
  const RowLayout row(pressure);
  for (int j = 0; !loads.empty() && j < fluid.domain.ny; ++j) {
    row.visit(j, 0, row.columns,
              [&, owner = obstacles.owner.reader(), distance = obstacles.distance.reader()](const Quad& q) {
                const Int4 counts = q.inside & (owner[q] >= 0.0F) & (owner[q] < static_cast<float>(loads.size())) &
                                    (distance[q] > -1.0F) & obstacles.isNearOutline(q);
                forEachLane(counts,
                            [&](int lane) { addCell(static_cast<std::size_t>(owner[q][lane]), q.i + lane, j); });
              });
  }
}

// The wall lies halfway between a cell and its ghost.
HeldWall readWall(const Grid<2>& temperature, const Domain& domain, Side side) {
  const auto [di, dj] = stepTowards<2>(side);
  const int cells = isVertical(side) ? domain.ny : domain.nx;
  HeldWall wall;
  for (int k = 0; k < cells; ++k) {
    const int i = isVertical(side) ? (isLow(side) ? 0 : domain.nx - 1) : k;
    const int j = isVertical(side) ? k : (isLow(side) ? 0 : domain.ny - 1);
    const double inside = temperature(i, j);
    const double ghost = temperature(i + di, j + dj);
    wall.temperature += (ghost + inside) / 2 / cells;
    wall.gradient += (ghost - inside) / domain.dx / cells;
  }
  return wall;
}

}  // namespace eddy
