#include "numerics/advection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "numerics/fields.hpp"
#include "numerics/halo.hpp"

namespace eddy {
namespace {

constexpr int kQuadsInStrip = 64;
template <class T>
using PerQuad = std::array<T, kQuadsInStrip>;

template <int D>
[[gnu::noinline]] void sampleAll(const Sampler<D> sampler, std::span<const Vec4<D>> points, PerQuad<Float4>& values) {
  for (std::size_t n = 0; n < points.size(); ++n) values[n] = sampler.at(points[n]);
}

// Where the paths through the samples of a field end among them.
template <int D>
class PathEnds {
 public:
  PathEnds(const Domain& domain, const VectorField<D>& stored, const Grid<D>& field, bool isShared)
      : stored_(stored.readers()),
        toOther_(field.site() == Site::centre ? 0 : -field.stride(axisOf(field.site()))),
        sampler_(field),
        offset_(field.offset()),
        confine_(domain),
        isShared_(isShared) {}

  [[gnu::always_inline]] Stencil<D> operator[](const Quad& q) const {
    if (!isShared_) return sampler_.locate(vectorsAt(stored_, q));
    Vec4<D> way =
        perAxis<D>([&](int axis) { return where(q.inside, stored_[axis][q] + stored_[axis][q.moved(toOther_, 0)]); });
    if (confine_.wraps()) way = confine_(q.position(offset_) + way) - q.position(offset_);
    return sampler_.locateFrom(q, way);
  }

 private:
  Vector<GridReader, D> stored_;
  // In memory, to the cell on a face's other side.
  int toOther_;
  Sampler<D> sampler_;
  Vec<D> offset_;
  Confiner<D> confine_;
  bool isShared_;
};

// No path crosses a wall.
template <int D>
void fillHaloOfPaths(Workspace<D>& work, VectorField<D>& ways) {
  const Domain& domain = work.domain;
  const EdgeRules across = edgesWith(domain, EdgeRule::Kind::pinned, {SideKind::freeSlip, SideKind::noSlip});
  for (int axis = 0; axis < D; ++axis) {
    EdgeRules rules = neutralEdges(domain);
    for (const Side side : {lowSide(axis), opposite(lowSide(axis))}) rules[side] = across[side];
    fillHalo(work.pool, ways[axis], rules, 1);
  }
}

}  // namespace

// Calls body(layout, row, begin, end) for the columns of each row that are traced.
template <int D>
template <class Body>
void Advector<D>::forEachRow(const Grid<D>& shape, const Body& body) const {
  const RowLayout layout(shape);
  parallelFor(work_->pool, layout.rows, layout.columns, [=, within = within_](int row) {
    const auto [begin, end] = within != nullptr ? (*within)[row] : typename Reach<D>::Span{0, layout.columns};
    body(layout, row, begin, end);
  });
}

template <int D>
template <class Body>
void Advector<D>::forEachStrip(const Grid<D>& shape, const Body& body) const {
  forEachRow(shape, [=](const RowLayout<D>& layout, int row, int begin, int end) {
    layout.visitStrips(row, begin, end, kQuadsInStrip, body);
  });
}

template <int D>
template <class Kernel>
void Advector<D>::forEachTraced(const Grid<D>& shape, const Kernel& kernel) const {
  forEachRow(shape,
             [=](const RowLayout<D>& layout, int row, int begin, int end) { layout.visit(row, begin, end, kernel); });
}

// The midpoint rule, second order: departure = x - dt u(x - dt/2 u(x)).
// Heun's, of the same order: departure = x - dt (u(x) + u(x - dt u(x))) / 2.
// The velocity half a step ahead is 2 u(x) - u(x - dt/2 u(x)) to the same order, which saves sampling it.
template <int D>
Advector<D>::Advector(Workspace<D>& work, const Obstacles<D>& obstacles, const Velocity<D>& velocity,
                      std::optional<Site> site, float dt, AdvectionMethod method, const Reach<D>* within)
    : work_(&work),
      obstacles_(&obstacles),
      near_(obstacles),
      method_(method),
      within_(within),
      isShared_(!site),
      departure_(work.leaseVectors(false)),
      arrival_(work.leaseVectors(false)),
      openFraction_(work.lease(site.value_or(Site::centre))) {
  const float cellsPerSpeed = dt / work.domain.dx;
  const Vec<D> offset = openFraction_.offset();
  const bool needsArrival = method.scheme != AdvectionScheme::semiLagrangian;
  const auto atSite = readersAt(velocity, openFraction_.site());
  const auto components = perAxis<D>([&](int axis) { return Sampler(velocity[axis]); });
  const Confiner<D> confine(work.domain);
  forEachStrip(openFraction_, [=, isShared = isShared_, departure = departure_.writers(),
                               arrival = arrival_.writers()](const Strip& strip) {
    PerQuad<Vec4<D>> here;
    PerQuad<Vec4<D>> there;
    std::array<PerQuad<Float4>, D> later;
    strip.visit([&](const Quad& q, int n) {
      here[n] = vectorsAt(atSite, q);
      there[n] = confine(q.position(offset) - lookAheadOf(method.backtrace) * cellsPerSpeed * here[n]);
    });
    for (int axis = 0; axis < D && method.backtrace != Backtrace::euler; ++axis)
      sampleAll<D>(components[axis], std::span(there).first(strip.quads), later[axis]);
    strip.visit([&](const Quad& q, int n) {
      const Vec4<D> position = q.position(offset);
      const Vec4<D> behind = meanAlongPath(method.backtrace, here[n],
                                           [&](float) { return perAxis<D>([&](int axis) { return later[axis][n]; }); });
      const auto endOf = [&](Vec4<D> way) __attribute__((always_inline)) {
        return isShared ? 0.5F * confine.limit(position, way) : confine(position + way);
      };
      setVectors(departure, q, endOf(-cellsPerSpeed * behind));
      if (needsArrival) setVectors(arrival, q, endOf(cellsPerSpeed * (2 * here[n] - behind)));
    });
  });
  if (isShared_) fillHaloOfPaths<D>(work, departure_);
  if (isShared_ && needsArrival) fillHaloOfPaths<D>(work, arrival_);
  if (obstacles.hasBarriers()) retraceNearSolids(velocity, cellsPerSpeed);
}

template <int D>
template <class Visit>
void Advector<D>::forEachNearSolid(const Visit& visit) {
  if (!obstacles_->hasBarriers()) return;
  forEachTraced(openFraction_, [&visit, fraction = openFraction_.reader()](const Quad& q) {
    forEachLane(fraction[q] != 0.0F, [&](int lane) { visit(q.sample<D>(lane)); });
  });
}

template <int D>
void Advector<D>::retraceNearSolids(const Velocity<D>& velocity, float cellsPerSpeed) {
  const Site site = openFraction_.site();
  const bool needsArrival = method_.scheme != AdvectionScheme::semiLagrangian;
  // How far past the end of a path the interpolation can read, from a face.
  const float margin = method_.interpolation == Interpolation::linear ? 1.6F : 2.6F;
  const GridReader clearance = obstacles_->barrierClearance().reader();
  const GridReader room = (site == Site::centre ? obstacles_->clearance : obstacles_->open[axisOf(site)]).reader();
  forEachTraced(openFraction_, [=, fraction = openFraction_.writer(), atSite = readersAt(velocity, site),
                                departure = departure_.readers(), arrival = arrival_.readers()](const Quad& q) {
    const Vec4<D> position = q.position(offsetOf<D>(site));
    Float4 reach =
        max(cellsPerSpeed * largestPart(vectorsAt(atSite, q)), largestPart(vectorsAt(departure, q) - position));
    if (needsArrival) reach = max(reach, largestPart(vectorsAt(arrival, q) - position));
    // What lies in a solid is overwritten afterwards, so it needs no care.
    fraction.set(q, where((clearance[q] < reach + margin) & (room[q] > 0.0F), splat(1)));
  });
  forEachNearSolid([&](Index<D> sample) {
    const auto follow = [&](float towards, VectorField<D>& ends) {
      const Path<D> path = near_.follow(velocity, site, sample, towards, method_.backtrace);
      for (int axis = 0; axis < D; ++axis) ends[axis][sample] = path.end[axis];
      return path.openFraction;
    };
    openFraction_[sample] = std::max(follow(-cellsPerSpeed, departure_), 1e-6F);
    if (needsArrival) follow(cellsPerSpeed, arrival_);
  });
}

// Semi-Lagrangian (Stam 1999): p(x) = q(departure).
// MacCormack (Selle et al. 2008): carrying p back again should return q, and half of what it misses by is the error
// in p. The corrected value is held within the samples that p was drawn from, so no new extreme appears.
template <int D>
template <Interpolation kKind>
void Advector<D>::gather(const Grid<D>& field, Grid<D>& result) {
  const bool corrects = method_.scheme == AdvectionScheme::macCormack;
  const Site site = field.site();
  Lease predicted = work_->lease(site);
  // The result holds the lower bound until it is found.
  Grid<D>& lowest = result;
  Lease highest = work_->lease(site);
  for (Grid<D>* grid : {static_cast<Grid<D>*>(&predicted), &result}) {
    if (within_ != nullptr) clear(work_->pool, *grid);
  }
  const auto endsIn = [&](const VectorField<D>& stored) {
    return PathEnds<D>(work_->domain, stored, field, isShared_);
  };
  forEachTraced(field, [=, out = predicted.writer(), before = Sampler(field), departure = endsIn(departure_),
                        low = lowest.writer(), high = highest.writer()](const Quad& q) {
    const Stencil<D> stencil = departure[q];
    const Corners<D> around = before.corners(stencil);
    if (corrects) {
      low.set(q, around.lowest());
      high.set(q, around.highest());
    }
    out.set(q, flushTiny(kKind == Interpolation::linear ? around.blend(stencil.fraction)
                                                        : before.template interpolate<kKind>(stencil)));
  });
  forEachNearSolid([&](Index<D> sample) { predicted[sample] = near_.blendAt(site, departureOf(sample)).of(field); });
  if (!corrects) return result.swap(predicted);

  fillHalo(work_->pool, predicted, neutralEdges(work_->domain));
  forEachTraced(field, [out = result.writer(), arrival = endsIn(arrival_), after = Sampler<D>(predicted),
                        original = field.reader(), p = predicted.reader(), low = lowest.reader(),
                        high = highest.reader()](const Quad& q) {
    const Float4 error = 0.5F * (after.template interpolate<kKind>(arrival[q]) - original[q]);
    out.set(q, flushTiny(clamp(p[q] - error, low[q], high[q])));
  });
  forEachNearSolid([&](Index<D> sample) {
    const float error = 0.5F * (near_.blendAt(site, pointAt(arrival_, sample)).of(predicted) - field[sample]);
    result[sample] = near_.blendAt(site, departureOf(sample)).limit(predicted[sample] - error, field);
  });
}

// The classical scheme: each cell hands its value to the cells around its arrival. Several can write to one, so it
// runs on one thread, and suits no GPU.
template <int D>
void Advector<D>::scatter(const Grid<D>& field, Grid<D>& result) {
  const Index<D> cells = field.cells();
  const auto inDomain = [&](Index<D> cell) {
    return perAxis<D>([&](int axis) {
      return work_->domain.isPeriodic(axis) ? (cell[axis] + cells[axis]) % cells[axis]
                                            : std::clamp(cell[axis], 0, cells[axis] - 1);
    });
  };
  result.fill(0);
  const RowLayout layout(field);
  for (int row = 0; row < layout.rows; ++row) {
    for (Index<D> cell = layout.firstIn(row).template sample<D>(0); cell.x < cells.x; ++cell.x) {
      const Vec<D> arrival = pointAt(arrival_, cell);
      const auto hasLeft = [&](int axis) {
        return arrival[axis] < 0 || arrival[axis] > static_cast<float>(cells[axis]);
      };
      if (std::abs(field[cell]) < 1e-18F || maxOverAxes<D>(hasLeft)) continue;
      for (const auto& [sample, weight] : near_.blendAt(Site::centre, arrival).terms)
        result[inDomain(sample)] += weight * field[cell];
    }
  }
}

template <int D>
void Advector<D>::carryInto(const Grid<D>& field, Grid<D>& result) {
  if (method_.scheme == AdvectionScheme::forward) return scatter(field, result);
  switch (method_.interpolation) {
    case Interpolation::linear: gather<Interpolation::linear>(field, result); break;
    case Interpolation::cubic: gather<Interpolation::cubic>(field, result); break;
    case Interpolation::fedkiw: gather<Interpolation::fedkiw>(field, result); break;
    case Interpolation::monotone: gather<Interpolation::monotone>(field, result); break;
  }
  if (field.site() == Site::centre) return;
  // Fluid cannot have come out of a solid. A face whose path an outline cut short would read its own speed again, and
  // with each projection gain more; so for the part of the way that is missing, it takes the solid's.
  forEachNearSolid([&](Index<D> face) {
    if (openFraction_[face] < 1)
      result[face] = std::lerp(near_.motionAt(field.site(), departureOf(face)), result[face], openFraction_[face]);
  });
}

template <int D>
void Advector<D>::carry(Grid<D>& field) {
  Lease carried = work_->lease(field.site());
  carryInto(field, carried);
  field.swap(carried);
}

template <int D>
void Advector<D>::carry(Grid<D>& field, Interpolation interpolation, const Reach<D>* within) {
  method_.interpolation = interpolation;
  within_ = within;
  carry(field);
}

// The old velocity must stand until its last component has been traced.
template <int D>
void Advector<D>::carryVelocity(Workspace<D>& work, const Obstacles<D>& obstacles, Velocity<D>& velocity, float dt,
                                AdvectionMethod method) {
  if (!velocity.isStaggered()) {
    Advector paths(work, obstacles, velocity, Site::centre, dt, method);
    for (Grid<D>& component : velocity) paths.carry(component);
    return;
  }
  Lease carried = work.leaseVectors(/*isStaggered=*/true);
  for (int axis = 0; axis < D; ++axis)
    Advector(work, obstacles, velocity, faceOf(axis), dt, method).carryInto(velocity[axis], carried[axis]);
  velocity.swap(carried);
}

template class Advector<2>;
template class Advector<3>;

}  // namespace eddy
