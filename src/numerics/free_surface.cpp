#include "numerics/free_surface.hpp"

#include <utility>

#include "numerics/fields.hpp"
#include "numerics/halo.hpp"

namespace eddy {
namespace {

// In cells: more than jitter can move the particles' surface, so still water is left alone.
constexpr float kSlack = 0.3F;
// The fraction of the difference given up for each cell travelled, and the travel in a step that counts as none.
constexpr float kRelaxationPerCell = 0.3F;
constexpr float kStill = 0.02F;
// A cut cell with less room than this often holds no particle, so it goes by its neighbours.
constexpr float kSliver = 0.6F;
// In cells. Half of this is about what one particle puts in a cell, so a lone one is still spray.
constexpr float kThinnestThread = 0.3F;
// Nearer to the air than this, the area is counted from the particles.
constexpr float kThickDepth = 2.5F;

// The largest value(quad) in the nine cells around.
template <class Value>
Float4 highestAround(const Quad& q, const Value& value) {
  Float4 highest = value(q);
  for (int dj = -1; dj <= 1; ++dj) {
    for (int di = -1; di <= 1; ++di) highest = max(highest, value(q.moved(di, dj)));
  }
  return highest;
}

// The mean of the neighbours' levels, in which the more open ones count for more.
Float4 levelBeside(const Quad& q, GridReader level, GridReader room) {
  const auto weight = [&](const Quad& at) { return room[at] * room[at] + 1e-4F; };
  return sumOverNeighbours<2>(q, [&](const Quad& at) { return weight(at) * level[at]; }) /
         sumOverNeighbours<2>(q, weight);
}

}  // namespace

FreeSurface::FreeSurface(Workspace<2>& work, const Obstacles<2>& obstacles)
    : level(work.domain), fill(work.domain), work_(&work), obstacles_(&obstacles), capacity_(work.domain) {
  findCapacity();
}

float FreeSurface::openFractionAt(Vec2 point) const {
  if (!obstacles_->any()) return 1;
  if (obstacles_->isInVoxel(point)) return 0;
  return clamp(0.5F + 2.0F * Sampler(obstacles_->distance).at(splat(point)), 0, 1)[0];
}

// Deposits a particle from the middle of each quarter cell within reach of a centre.
void FreeSurface::findCapacity() {
  capacity_.fill(1);
  if (!obstacles_->any()) return;
  constexpr std::array kOffsets{-0.75F, -0.25F, 0.25F, 0.75F};
  parallelFor(work_->pool, capacity_.ny(), capacity_.nx(), [&](int j) {
    for (int i = 0; i < capacity_.nx(); ++i) {
      if (obstacles_->clearance(i, j) > 2) continue;
      float sum = 0;
      for (int k = 0; k < 16 && obstacles_->distance(i, j) > -2; ++k) {
        const Vec2 offset{kOffsets[k % 4], kOffsets[k / 4]};
        sum += (1 - std::abs(offset.x)) * (1 - std::abs(offset.y)) *
               openFractionAt(Vec2{static_cast<float>(i) + 0.5F, static_cast<float>(j) + 0.5F} + offset);
      }
      capacity_(i, j) = sum / Particles::kPerCell;
    }
  });
  fillHalo(capacity_, neutralEdges(obstacles_->domain));
}

// With value(quad), which may read the old level.
template <class Value>
void FreeSurface::replaceLevel(const Value& value) {
  Lease next = work_->lease();
  assign(work_->pool, next, value);
  level.swap(next);
  fillHalo(level, neutralEdges(work_->domain));
}

void FreeSurface::carry(const Velocity<2>& velocity, float dt, Vec2 drift) {
  replaceLevel([drift, cellsPerSpeed = dt / work_->domain.dx, u = readersAt(velocity, Site::centre),
                velocityAt = VelocitySampler(work_->domain, velocity), confine = Confiner<2>(work_->domain),
                phi = level.reader(), before = Sampler(level)](const Quad& q) {
    const Vec4x2 position = q.position(offsetOf<2>(Site::centre));
    const Vec4x2 here = vectorsAt(u, q);
    const Int4 isNear = abs(phi[q]) < kFarthest;
    const Vec4x2 behind =
        any(isNear) ? select(isNear, velocityAt(position - 0.5F * cellsPerSpeed * (here + splat(drift))), here) : here;
    return before.at(confine(position - cellsPerSpeed * behind));
  });
}

void FreeSurface::followParticles(const Velocity<2>& velocity, float dt, bool keepsThreads) {
  const float cellsPerSpeed = dt / work_->domain.dx;
  if (keepsThreads) fillHalo(fill, neutralEdges(work_->domain));
  replaceLevel([=, u = readersAt(velocity, Site::centre), held = fill.reader(), room = capacity_.reader(),
                phi = level.reader()](const Quad& q) {
    const auto fullness = [&](const Quad& at) { return held[at] / max(room[at], splat(0.02F)); };
    // A thread ends where it is half as full as in its middle.
    const Float4 full = keepsThreads ? clamp(1.1F * highestAround(q, fullness), kThinnestThread, 1) : splat(1);
    // Near a flat surface this is the distance to it, falling a little short a cell away.
    const Float4 shortfall = 0.5F - min(fullness(q) / full, splat(1));
    const Float4 relaxation =
        clamp(kRelaxationPerCell * (cellsPerSpeed * sqrt(lengthSquared(vectorsAt(u, q))) - kStill), 0, 0.5F);
    Float4 relaxed = lerp(phi[q], shortfall * (1.0F + abs(shortfall)), relaxation);
    // A cell that is partly solid has few particles to go by, and they lie to one side.
    const Float4 slack = kSlack + (1.0F - room[q]);
    if (any(room[q] < kSliver))
      relaxed = room[q] < kSliver ? lerp(phi[q], levelBeside(q, phi, room), min(8.0F * relaxation, splat(1))) : relaxed;
    return shortfall < 0.0F ? min(relaxed, shortfall + slack) : max(relaxed, shortfall - slack);
  });
  redistance(false);
}

void FreeSurface::labelCells(const Particles& particles) {
  parallelFor(work_->pool, level.ny(), level.nx(), [&](int j) {
    for (int i = 0; i < level.nx(); ++i) level(i, j) = particles.countIn(i, j) > 0 ? -0.5F : 0.5F;
  });
  fillHalo(level, neutralEdges(work_->domain));
  redistance(true);
}

// The cells beside the surface say where it is. The others take a step towards |grad level| = 1 (Rouy and Tourin 1992),
// without which waves would run slow. One in a solid follows its open neighbours.
void FreeSurface::redistance(bool wholeCells) {
  const Obstacles<2>& solids = *obstacles_;
  replaceLevel([&, phi = level.reader(), room = capacity_.reader()](const Quad& q) {
    const Int4 isLiquid = phi[q] < 0.0F;
    const Float4 across =
        sumOverNeighbours<2>(q, [&](const Quad& at) { return where((phi[at] < 0.0F) != isLiquid, splat(1)); });
    const Float4 a = min(abs(phi[q.left()]), abs(phi[q.right()]));
    const Float4 b = min(abs(phi[q.down()]), abs(phi[q.up()]));
    const Float4 gap = min(abs(a - b), splat(1));
    const Float4 fromNeighbours = min(a, b) + 0.5F * (gap + sqrt(2.0F - gap * gap));
    const Float4 depth = across == 0.0F ? min(fromNeighbours, splat(kFarthest)) : min(abs(phi[q]), splat(1));
    Float4 value = isLiquid ? -depth : depth;
    if (solids.any() && any(room[q] < 1.0F)) {
      const Int4 isShut = ~solids.hasOpenFace(q);
      const Int4 isSliver = wholeCells ? (room[q] < kSliver) & ~isLiquid : Int4{};
      value = isShut | isSliver ? levelBeside(q, phi, room) : value;
    }
    // A stream hangs from its tap.
    return solids.supply.empty() ? value : (solids.supply.reader()[q] < 0.0F ? min(value, splat(-0.5F)) : value);
  });
}

void FreeSurface::computeCrowding(Grid<2>& crowding) const {
  forEachQuad(
      work_->pool, level,
      [phi = level.reader(), held = fill.reader(), room = capacity_.reader(), out = crowding.writer()](const Quad& q) {
        const Int4 isDeep = highestAround(q, [&](const Quad& at) { return phi[at]; }) < 0.0F;
        out.set(q, clamp(held[q] - room[q], where(isDeep, splat(-0.5F)), splat(1)));
      });
}

void FreeSurface::computeOccupancy(Grid<2>& occupancy) const {
  const Obstacles<2>& solids = *obstacles_;
  forEachQuad(work_->pool, level, [&, phi = level.reader(), out = occupancy.writer()](const Quad& q) {
    const Float4 open = solids.any()
                            ? where(solids.kind.reader()[q] != kVoxel, clamp(0.5F + solids.distance.reader()[q], 0, 1))
                            : splat(1);
    out.set(q, open * clamp(0.5F - phi[q], 0, 1));
  });
}

double FreeSurface::area() const {
  return sumOverQuads(work_->pool, level,
                      [phi = level.reader(), held = fill.reader(), room = capacity_.reader()](const Quad& q) {
                        return phi[q] < -kThickDepth ? room[q] : held[q];
                      });
}

}  // namespace eddy
