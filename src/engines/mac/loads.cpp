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

// The torque on a solid of the pressure in one cell, and of the friction on its two low faces.
void addTorques(const Flow& flow, double viscosity, Index<2> cell, float spin, Load& load) {
  const Obstacles<2>& solids = flow.obstacles();
  const float dx = solids.domain.dx;
  const auto armTo = [&](Vec2 cells) { return nearestImage(solids.domain, dx * cells - load.centre); };
  const auto torqueAt = [&](int axis, Index<2> face) {
    return leverOf(armTo(solids.closedMiddle(axis, face)), along<2>(axis, 1.0F))[kTurn];
  };
  Twist push;
  for (const Side side : kSides<2>) {
    const double closed = (isLow(side) ? -dx : dx) * (1 - solids.opening(cell, side));
    push[axisOf(side)] += closed;
    if (closed != 0) push[kTurn] += closed * torqueAt(axisOf(side), isLow(side) ? cell : cell + stepTowards<2>(side));
  }
  load.pressure[kTurn] += flow.pressure()[cell] * push[kTurn];
  if (viscosity == 0) return;
  forEachWallLink(solids, flow.level(), cell, [&](const WallLink& link) {
    load.viscous[kTurn] += viscosity * link.drag(flow.fluid.velocity, solids) *
                           (link.ofOwn * torqueAt(link.axis, link.face) + link.ofNext * torqueAt(link.axis, link.next));
  });
  // On a turning wall, the part of the stress that the Laplacian leaves out is viscosity times spin, along the wall.
  if (flow.level() == nullptr) load.viscous[kTurn] += viscosity * spin * dot(push.linear(), armTo(centreOf(cell)));
}

}  // namespace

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
  const auto addCell = [&](std::size_t solid, int i, int j) {
    Load& load = loads[solid];
    if (withTorques) addTorques(flow, viscosity, {i, j}, solids[solid].motion.spin, load);
    const double push = double{pressure(i, j)} * fluid.domain.dx;
    load.pressure[0] += push * (obstacles.opening({i, j}, kLeft) - obstacles.opening({i, j}, kRight));
    load.pressure[1] += push * (obstacles.opening({i, j}, kBottom) - obstacles.opening({i, j}, kTop));
    if (temperature != nullptr)
      load.heat -= lossToSolids({obstacles, Site::centre, flow.solids.heldValues("temperature"), flow.level()},
                                *temperature, i, j);
    if (viscosity == 0) return;
    load.viscous[0] += viscosity * lossToSolids({obstacles, Site::xFace, {}, flow.level()}, fluid.velocity[kX], i, j);
    load.viscous[1] += viscosity * lossToSolids({obstacles, Site::yFace, {}, flow.level()}, fluid.velocity[kY], i, j);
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
