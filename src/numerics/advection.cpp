#include "numerics/advection.hpp"

#include <utility>

#include "core/parallel.hpp"

namespace eddy {

Advector::Advector(ThreadPool& pool, const Obstacles& obstacles)
    : pool_(&pool), obstacles_(&obstacles), near_(obstacles) {}

void Advector::allocate() {
  if (!isNear_.empty()) return;
  for (Grid<2>* grid : {&departure_.x, &departure_.y, &arrival_.x, &arrival_.y, &isNear_, &predicted_, &lowest_,
                        &highest_, &carried_, &carriedU_}) {
    *grid = Grid<2>(obstacles_->domain);
  }
}

// The midpoint rule, second order: departure = x - dt u(x - dt/2 u(x)).
// The velocity half a step ahead is 2 u(x) - u(x - dt/2 u(x)) to the same order, which saves sampling it.
void Advector::trace(const Velocity<2>& velocity, Site site, float dt, AdvectionMethod method) {
  allocate();
  method_ = method;
  isNear_.moveTo(site);
  const Domain& domain = obstacles_->domain;
  const float cellsPerSpeed = dt / domain.dx;
  const Vec2 offset = offsetOf<2>(site);
  const bool needsArrival = method.scheme != AdvectionScheme::semiLagrangian;
  const bool usesMidpoint = method.backtrace == Backtrace::midpoint;
  const SiteReader u(velocity[kX], site);
  const SiteReader v(velocity[kY], site);
  const VelocitySampler velocityAt(domain, velocity);
  const Confiner<2> confine(domain);
  const GridWriter departureX = departure_.x.writer();
  const GridWriter departureY = departure_.y.writer();
  const GridWriter arrivalX = arrival_.x.writer();
  const GridWriter arrivalY = arrival_.y.writer();
  forEachQuad(*pool_, isNear_, [=](const Quad& q) {
    const Vec4x2 position = q.position(offset);
    const Vec4x2 here{u[q], v[q]};
    const Vec4x2 behind = usesMidpoint ? velocityAt(position - 0.5F * cellsPerSpeed * here) : here;
    const Vec4x2 departure = confine(position - cellsPerSpeed * behind);
    departureX.set(q, departure.x);
    departureY.set(q, departure.y);
    if (!needsArrival) return;
    const Vec4x2 arrival = confine(position + cellsPerSpeed * (2 * here - behind));
    arrivalX.set(q, arrival.x);
    arrivalY.set(q, arrival.y);
  });
  if (obstacles_->any()) retraceNearSolids(velocity, cellsPerSpeed);
}

template <class Visit>
void Advector::forEachNearSolid(const Visit& visit) {
  if (!obstacles_->any()) return;
  forEachQuad(*pool_, isNear_, [&visit, isNear = isNear_.reader()](const Quad& q) {
    const Int4 near = isNear[q] != 0.0F;
    if (!any(near)) return;
    for (int lane = 0; lane < kLanes; ++lane) {
      if (near[lane] != 0) visit(q.i + lane, q.j);
    }
  });
}

void Advector::retraceNearSolids(const Velocity<2>& velocity, float cellsPerSpeed) {
  const Site site = isNear_.site();
  const bool needsArrival = method_.scheme != AdvectionScheme::semiLagrangian;
  // How far past the end of a path the interpolation can read, from a face.
  const float margin = method_.interpolation == Interpolation::linear ? 1.6F : 2.6F;
  const SiteReader u(velocity[kX], site);
  const SiteReader v(velocity[kY], site);
  const GridReader inSolid = site == Site::centre
                                 ? obstacles_->clearance.reader()
                                 : (site == Site::xFace ? obstacles_->open[kX] : obstacles_->open[kY]).reader();
  forEachQuad(*pool_, isNear_, [&, clearance = obstacles_->clearance.reader(), out = isNear_.writer()](const Quad& q) {
    const Vec4x2 position = q.position(offsetOf<2>(site));
    const auto reachOf = [&](const Positions& end) {
      return max(abs(end.x.reader()[q] - position.x), abs(end.y.reader()[q] - position.y));
    };
    Float4 reach = max(cellsPerSpeed * max(abs(u[q]), abs(v[q])), reachOf(departure_));
    if (needsArrival) reach = max(reach, reachOf(arrival_));
    // What lies in a solid is overwritten afterwards, so it needs no care.
    out.set(q, where((clearance[q] < reach + margin) & (inSolid[q] > 0.0F), splat(1)));
  });
  forEachNearSolid([&](int i, int j) {
    const bool midpoint = method_.backtrace == Backtrace::midpoint;
    const Path back = near_.follow(velocity, site, i, j, -cellsPerSpeed, midpoint);
    departure_.set(i, j, back.end);
    isNear_(i, j) = std::max(back.share, 1e-6F);
    if (needsArrival) arrival_.set(i, j, near_.follow(velocity, site, i, j, cellsPerSpeed, midpoint).end);
  });
}

// Semi-Lagrangian (Stam 1999): p(x) = q(departure).
// MacCormack (Selle et al. 2008): carrying p back again should return q, and half of what it misses by is the error
// in p. The corrected value is held within the samples that p was drawn from, so no new extreme appears.
template <Interpolation kKind>
void Advector::gather(const Grid<2>& field, Grid<2>& result) {
  const bool corrects = method_.scheme == AdvectionScheme::macCormack;
  predicted_.moveTo(field.site());
  result.moveTo(field.site());
  const Sampler before(field);
  const GridReader departureX = departure_.x.reader();
  const GridReader departureY = departure_.y.reader();
  Grid<2>& prediction = corrects ? predicted_ : result;
  const GridWriter predicted = prediction.writer();
  const GridWriter lowest = lowest_.writer();
  const GridWriter highest = highest_.writer();
  forEachQuad(*pool_, field, [=](const Quad& q) {
    const Vec4x2 departure{departureX[q], departureY[q]};
    const Stencil<2> stencil = before.locate(departure);
    const Corners<2> around = before.corners(stencil);
    predicted.set(
        q, flushTiny(kKind == Interpolation::linear ? around.blend(stencil.fraction) : before.at<kKind>(departure)));
    if (!corrects) return;
    lowest.set(q, around.lowest());
    highest.set(q, around.highest());
  });
  forEachNearSolid(
      [&](int i, int j) { prediction(i, j) = near_.blendAt(field.site(), departure_.at(i, j)).of(field); });
  if (!corrects) return;

  fillHalo(predicted_, neutralEdges(obstacles_->domain));
  const Sampler after(predicted_);
  const GridReader original = field.reader();
  const GridReader arrivalX = arrival_.x.reader();
  const GridReader arrivalY = arrival_.y.reader();
  const GridWriter corrected = result.writer();
  forEachQuad(*pool_, field, [=](const Quad& q) {
    const Float4 error = 0.5F * (after.at<kKind>({arrivalX[q], arrivalY[q]}) - original[q]);

    corrected.set(q, flushTiny(clamp(predicted[q] - error, lowest[q], highest[q])));
  });
  forEachNearSolid([&](int i, int j) {
    const float error = 0.5F * (near_.blendAt(field.site(), arrival_.at(i, j)).of(predicted_) - field(i, j));
    result(i, j) = near_.blendAt(field.site(), departure_.at(i, j)).limit(predicted_(i, j) - error, field);
  });
}

// The classical scheme: each cell hands its value to the four cells around its arrival. Several can write to one, so
// it runs on one thread, and suits no GPU.
void Advector::scatter(const Grid<2>& field, Grid<2>& result) {
  const Domain& domain = obstacles_->domain;
  const auto fold = [](int index, int cells, bool periodic) {
    return periodic ? (index + cells) % cells : std::clamp(index, 0, cells - 1);
  };
  result.fill(0);
  for (int j = 0; j < domain.ny; ++j) {
    for (int i = 0; i < domain.nx; ++i) {
      const Vec2 arrival = arrival_.at(i, j);
      const bool hasLeft = std::min(arrival.x, arrival.y) < 0 || arrival.x > static_cast<float>(domain.nx) ||
                           arrival.y > static_cast<float>(domain.ny);
      if (std::abs(field(i, j)) < 1e-18F || hasLeft) continue;
      const Blend blend = near_.blendAt(Site::centre, arrival);
      for (std::size_t k = 0; k < blend.weight.size(); ++k) {
        result(fold(blend.i[k], domain.nx, domain.isPeriodic(kX)),
               fold(blend.j[k], domain.ny, domain.isPeriodic(kY))) += blend.weight[k] * field(i, j);
      }
    }
  }
}

// Fluid cannot have come out of a solid. A face whose path an outline cut short would read its own speed again, and
// with each projection gain more; so for the part of the way that is missing, it takes the solid's.
void Advector::brakeAtOutlines(Grid<2>& faces) {
  forEachNearSolid([&](int i, int j) {
    if (isNear_(i, j) < 1)
      faces(i, j) = std::lerp(near_.motionAt(faces.site(), departure_.at(i, j)), faces(i, j), isNear_(i, j));
  });
}

void Advector::carryInto(const Grid<2>& field, Grid<2>& result) {
  if (method_.scheme == AdvectionScheme::forward) return scatter(field, result);
  switch (method_.interpolation) {
    case Interpolation::linear: gather<Interpolation::linear>(field, result); break;
    case Interpolation::cubic: gather<Interpolation::cubic>(field, result); break;
    case Interpolation::fedkiw: gather<Interpolation::fedkiw>(field, result); break;
    case Interpolation::monotone: gather<Interpolation::monotone>(field, result); break;
  }
  if (result.site() != Site::centre) brakeAtOutlines(result);
}

void Advector::carry(Grid<2>& field) {
  carryInto(field, carried_);
  std::swap(field, carried_);
}

void Advector::carryVelocity(Velocity<2>& velocity, float dt, AdvectionMethod method) {
  trace(velocity, velocity[kX].site(), dt, method);
  carryInto(velocity[kX], carriedU_);
  if (velocity[kY].site() != velocity[kX].site()) trace(velocity, velocity[kY].site(), dt, method);
  carry(velocity[kY]);
  std::swap(velocity[kX], carriedU_);
}

Backtrack Advector::explain(const Velocity<2>& velocity, const Grid<2>& field, int i, int j, float dt,
                            AdvectionMethod method) {
  trace(velocity, Site::centre, dt, method);
  const Vec2 start = Vec2{static_cast<float>(i), static_cast<float>(j)} + field.offset();
  const Vec4x2 here = VelocitySampler(obstacles_->domain, velocity)({splat(start.x), splat(start.y)});
  Backtrack track{start - (dt / obstacles_->domain.dx / 2) * Vec2{here.x[0], here.y[0]}, departure_.at(i, j), {}};
  const auto add = [&](int column, int row, float weight) {
    track.stencil.push_back({column, row, weight, field(column, row)});
  };

  if (obstacles_->any() && isNear_(i, j) != 0) {
    const Blend blend = near_.blendAt(Site::centre, track.departure);
    for (std::size_t k = 0; k < blend.weight.size(); ++k) add(blend.i[k], blend.j[k], blend.weight[k]);
    return track;
  }
  // The weights of the four samples along an axis are what the interpolant makes of four lone ones.
  const bool isLinear = method.interpolation == Interpolation::linear;
  const auto weightsAt = [&](float position) {
    const std::array lone{Float4{1, 0, 0, 0}, Float4{0, 1, 0, 0}, Float4{0, 0, 1, 0}, Float4{0, 0, 0, 1}};
    const Float4 t = splat(position - std::floor(position));
    return isLinear ? lerp(lone[1], lone[2], t) : interpolateCubic<Interpolation::cubic>(lone, t);
  };
  const Vec2 local = track.departure - field.offset();
  const int skipped = isLinear ? 1 : 0;
  for (int up = skipped; up < kLanes - skipped; ++up) {
    for (int across = skipped; across < kLanes - skipped; ++across) {
      add(static_cast<int>(std::floor(local.x)) + across - 1, static_cast<int>(std::floor(local.y)) + up - 1,
          weightsAt(local.x)[across] * weightsAt(local.y)[up]);
    }
  }
  return track;
}

}  // namespace eddy
