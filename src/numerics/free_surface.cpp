#include "numerics/free_surface.hpp"

#include <utility>

#include "numerics/halo.hpp"
#include "numerics/interpolation.hpp"

namespace eddy {
namespace {

// In cells: more than jitter can move the particles' surface, so still water is left alone.
constexpr float kSlack = 0.3F;
// The share of the difference given up for each cell travelled, and the travel in a step that counts as none.
constexpr float kYieldPerCell = 0.3F;
constexpr float kStill = 0.02F;
// A cut cell with less room than this often holds no particle, so it goes by its neighbours.
constexpr float kSliver = 0.6F;

template <class Term>
Float4 overNeighbours(const Quad& q, const Term& term) {
  return (term(q.left()) + term(q.right())) + (term(q.down()) + term(q.up()));
}

// The mean of the neighbours' levels, in which the more open ones count for more.
Float4 levelBeside(const Quad& q, GridReader level, GridReader room) {
  const auto say = [&](const Quad& at) { return room[at] * room[at] + 1e-4F; };
  return overNeighbours(q, [&](const Quad& at) { return say(at) * level[at]; }) / overNeighbours(q, say);
}

}  // namespace

FreeSurface::FreeSurface(ThreadPool& pool, const Obstacles& obstacles, Grid<2>& scratch)
    : level(obstacles.domain), fill(level), pool_(&pool), obstacles_(&obstacles), capacity_(level), next_(&scratch) {
  describeSolids();
}

float FreeSurface::openShareAt(Vec2 point) const {
  if (!obstacles_->any()) return 1;
  if (obstacles_->kind(static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))) ==
      Obstacles::kVoxel)
    return 0;
  return clamp(0.5F + 2.0F * Sampler(obstacles_->distance).at({splat(point.x), splat(point.y)}), 0, 1)[0];
}

// Deposits a particle from the middle of each quarter cell within reach of a centre.
void FreeSurface::describeSolids() {
  capacity_.fill(1);
  if (!obstacles_->any()) return;
  constexpr std::array kOffsets{-0.75F, -0.25F, 0.25F, 0.75F};
  parallelFor(*pool_, capacity_.ny(), capacity_.nx(), [&](int j) {
    for (int i = 0; i < capacity_.nx(); ++i) {
      if (obstacles_->clearance(i, j) > 2) continue;
      float sum = 0;
      for (int k = 0; k < 16 && obstacles_->distance(i, j) > -2; ++k) {
        const Vec2 offset{kOffsets[k % 4], kOffsets[k / 4]};
        sum += (1 - std::abs(offset.x)) * (1 - std::abs(offset.y)) *
               openShareAt(Vec2{static_cast<float>(i) + 0.5F, static_cast<float>(j) + 0.5F} + offset);
      }
      capacity_(i, j) = sum / Particles::kPerCell;
    }
  });
  fillHalo(capacity_, neutralEdges(obstacles_->domain));
}

void FreeSurface::adoptNext() {
  next_->moveTo(Site::centre);
  std::swap(level, *next_);
}

void FreeSurface::carry(const Velocity<2>& velocity, float dt) {
  const float cellsPerSpeed = dt / obstacles_->domain.dx;
  const SiteReader u(velocity[kX], Site::centre);
  const SiteReader v(velocity[kY], Site::centre);
  forEachQuad(
      *pool_, level,
      [=, confine = Confiner<2>(obstacles_->domain), before = Sampler(level), out = next_->writer()](const Quad& q) {
        out.set(q, before.at(confine(q.position(offsetOf<2>(Site::centre)) - cellsPerSpeed * Vec4x2{u[q], v[q]})));
      });
  adoptNext();
  fillHalo(level, neutralEdges(obstacles_->domain));
}

void FreeSurface::followParticles(const Velocity<2>& velocity, float dt) {
  const float cellsPerSpeed = dt / obstacles_->domain.dx;
  const SiteReader u(velocity[kX], Site::centre);
  const SiteReader v(velocity[kY], Site::centre);
  forEachQuad(
      *pool_, level,
      [=, held = fill.reader(), room = capacity_.reader(), phi = level.reader(), out = next_->writer()](const Quad& q) {
        // Near a flat surface this is the distance to it, falling a little short a cell away.
        const Float4 shortfall = 0.5F - min(held[q] / max(room[q], splat(0.02F)), splat(1));
        const Float4 yield =
            clamp(kYieldPerCell * (cellsPerSpeed * sqrt(lengthSquared(Vec4x2{u[q], v[q]})) - kStill), 0, 0.5F);
        Float4 yielded = lerp(phi[q], shortfall * (1.0F + abs(shortfall)), yield);
        // A cell that is partly solid has few particles to go by, and they lie to one side.
        const Float4 slack = kSlack + (1.0F - room[q]);
        if (any(room[q] < kSliver))
          yielded = room[q] < kSliver ? lerp(phi[q], levelBeside(q, phi, room), min(8.0F * yield, splat(1))) : yielded;
        out.set(q, shortfall < 0.0F ? min(yielded, shortfall + slack) : max(yielded, shortfall - slack));
      });
  adoptNext();
  tidy(false);
}

void FreeSurface::labelCells(const Particles& particles) {
  parallelFor(*pool_, level.ny(), level.nx(), [&](int j) {
    for (int i = 0; i < level.nx(); ++i) level(i, j) = particles.countIn(i, j) > 0 ? -0.5F : 0.5F;
  });
  tidy(true);
}

// The cells beside the surface say where it is. The others take a step towards |grad level| = 1 (Rouy and Tourin 1992),
// without which waves would run slow. One in a solid follows its open neighbours.
void FreeSurface::tidy(bool wholeCells) {
  const EdgeRules edges = neutralEdges(obstacles_->domain);
  fillHalo(level, edges);
  const Obstacles& solids = *obstacles_;
  forEachQuad(
      *pool_, level, [&, phi = level.reader(), room = capacity_.reader(), out = next_->writer()](const Quad& q) {
        const Int4 isLiquid = phi[q] < 0.0F;
        const Float4 across =
            overNeighbours(q, [&](const Quad& at) { return where((phi[at] < 0.0F) != isLiquid, splat(1)); });
        const Float4 a = min(abs(phi[q.left()]), abs(phi[q.right()]));
        const Float4 b = min(abs(phi[q.down()]), abs(phi[q.up()]));
        const Float4 gap = min(abs(a - b), splat(1));
        const Float4 fromNeighbours = min(a, b) + 0.5F * (gap + sqrt(2.0F - gap * gap));
        const Float4 depth = across == 0.0F ? min(fromNeighbours, splat(kFarthest)) : min(abs(phi[q]), splat(1));
        Float4 value = isLiquid ? -depth : depth;
        if (solids.any() && any(room[q] < 1.0F)) {
          const GridReader openU = solids.open[kX].reader();
          const GridReader openV = solids.open[kY].reader();
          const Int4 isShut = (openU[q] + openU[q.right()]) + (openV[q] + openV[q.up()]) == 0.0F;
          const Int4 isSliver = wholeCells ? (room[q] < kSliver) & ~isLiquid : Int4{};
          value = isShut | isSliver ? levelBeside(q, phi, room) : value;
        }
        out.set(q, value);
      });
  adoptNext();
  fillHalo(level, edges);
}

void FreeSurface::computeCrowding(Grid<2>& crowding) const {
  forEachQuad(
      *pool_, level,
      [phi = level.reader(), held = fill.reader(), room = capacity_.reader(), out = crowding.writer()](const Quad& q) {
        const auto highestInRow = [&](const Quad& at) { return max(phi[at], max(phi[at.left()], phi[at.right()])); };
        const Int4 isDeep = max(highestInRow(q), max(highestInRow(q.down()), highestInRow(q.up()))) < 0.0F;
        out.set(q, clamp(held[q] - room[q], where(isDeep, splat(-0.5F)), splat(1)));
      });
}

void FreeSurface::computeOccupancy(Grid<2>& occupancy) const {
  const Obstacles& solids = *obstacles_;
  forEachQuad(*pool_, level, [&, phi = level.reader(), out = occupancy.writer()](const Quad& q) {
    const Float4 open = solids.any() ? where(solids.kind.reader()[q] != Obstacles::kVoxel,
                                             clamp(0.5F + solids.distance.reader()[q], 0, 1))
                                     : splat(1);
    out.set(q, open * clamp(0.5F - phi[q], 0, 1));
  });
}

}  // namespace eddy
