#include "engines/volcano/air.hpp"

#include <cmath>
#include <utility>

namespace eddy {
namespace {

// The rate at which the weather draws all the air back to the wind.
constexpr float kWeatherRate = 0.12F;
// A cell needs about this many puffs in it to be as hot as they are.
constexpr float kThinSmoke = 6;

}  // namespace

Air::Air(ThreadPool& pool, int n, float width, Vec2 wind)
    : pool_(&pool), n_(n), dx_(width / static_cast<float>(n)), stride_{1, n, n * n} {
  for (Cube* cube : {&pressure, &divergence, &isOpen_, &isSolved_, &heat_, &crowd_, &correction_, &direction_})
    *cube = Cube(n);
  for (auto* cubes : {&velocity, &next_, &vorticity_}) cubes->fill(Cube(n));
  std::ranges::fill(velocity[0].values(), wind.x);
  std::ranges::fill(velocity[1].values(), wind.y);
}

Int4 Air::isSky(Vec4x3 cell) const {
  return (min(cell.x, cell.y) == 0.0F) | (max(max(cell.x, cell.y), cell.z) == static_cast<float>(n_ - 1));
}

// Semi-Lagrangian, with a straight backtrace: the air moves only a small part of a cell in a step.
void Air::advect(float dt) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec4x3 offset = splat3(axis == 0 ? 0 : 0.5F, axis == 1 ? 0 : 0.5F, axis == 2 ? 0 : 0.5F);
    forEachInCube(*pool_, n_, [=, this](int index, Vec4x3 cell) {
      next_[axis].set(index, flushTiny(velocity[axis].at(cell - (dt / dx_) * velocityInCells(cell + offset))));
    });
  }
  std::swap(velocity, next_);
}

// Each half of the puffs has its own pair of sums, so that two threads can add at once.
void Air::gatherHeat(const Swarm& smoke) {
  const std::array sums{std::pair{&heat_, &crowd_}, std::pair{&next_.front(), &next_.back()}};
  const std::array borders{0, smoke.count() / 2, smoke.count()};
  pool_->run(2, [&](int half) {
    const std::span heat = sums[half].first->values();
    const std::span crowd = sums[half].second->values();
    for (const std::span sum : {heat, crowd}) std::ranges::fill(sum, 0.0F);
    for (int first = borders[half], end = borders[half + 1]; first < end; first += kLanes) {
      const Int4 cells = Cube::cellsOf((1 / dx_) * smoke.vectors(Swarm::kX, first), n_);
      const Float4 hotness =
          (smoke.four(Swarm::kTemperature, first) - kAirTemperature) / (kVentTemperature - kAirTemperature);
#pragma clang loop unroll(full)
      for (int lane = 0; lane < kLanes; ++lane) {
        if (first + lane >= end) continue;
        heat[cells[lane]] += hotness[lane];
        crowd[cells[lane]] += 1;
      }
    }
  });
  forEachInCube(*pool_, n_, [this](int c, Vec4x3) {
    heat_.set(c, heat_[c] + next_.front()[c]);
    crowd_.set(c, crowd_[c] + next_.back()[c]);
  });
}

// N x w, as in numerics/confinement.hpp, with w in units of velocity: the curl times dx.
void Air::findConfinement() {
  forEachInCube(*pool_, n_, [this](int c, Vec4x3) {
    // Of one component along another axis, at the cell's centre.
    const auto change = [&](int component, int axis) {
      const auto centred = [&](int at) {
        return velocity[component][at] + velocity[component][at + stride_[component]];
      };
      return 0.25F * isSolved_[c] * (centred(c + stride_[axis]) - centred(c - stride_[axis]));
    };
    for (int axis = 0; axis < 3; ++axis)
      vorticity_[axis].set(c, change((axis + 2) % 3, (axis + 1) % 3) - change((axis + 1) % 3, (axis + 2) % 3));
  });
  forEachInCube(*pool_, n_, [this](int c, Vec4x3) {
    const auto curl = [&](int at) { return Vec4x3{vorticity_[0][at], vorticity_[1][at], vorticity_[2][at]}; };
    const auto rise = [&](int step) {
      return sqrt(dot(curl(c + step), curl(c + step))) - sqrt(dot(curl(c - step), curl(c - step)));
    };
    const Vec4x3 gradient{rise(stride_[0]), rise(stride_[1]), rise(stride_[2])};
    const Vec4x3 force = (1.0F / (sqrt(dot(gradient, gradient)) + 1e-6F)) * cross(gradient, curl(c));
    next_[0].set(c, force.x);
    next_[1].set(c, force.y);
    next_[2].set(c, force.z);
  });
}

void Air::addForces(const Swarm& smoke, const VolcanoSettings& settings, Vec2 wind) {
  gatherHeat(smoke);
  findConfinement();
  const float dt = settings.dt;
  const float weather = -std::expm1(-kWeatherRate * dt);
  for (int axis = 0; axis < 3; ++axis) {
    const float windward = std::array{wind.x, wind.y, 0.0F}[axis];
    const float lift = axis == 2 ? settings.buoyancy : 0;
    forEachInCube(*pool_, n_, [=, this, spin = settings.confinement](int c, Vec4x3 cell) {
      const auto force = [&](int at) { return spin * next_[axis][at] + lift * heat_[at] / (crowd_[at] + kThinSmoke); };
      const Float4 forced = velocity[axis][c] + 0.5F * dt * (force(c) + force(c - stride_[axis]));
      velocity[axis].set(c, isSky(cell) ? splat(windward) : lerp(forced, splat(windward), splat(weather)));
    });
  }
}

float Air::computeDivergence(float dt) {
  return maxAbsOverCube(*pool_, n_, [this, factor = dt / dx_](int c, Vec4x3) {
    const auto across = [&](int axis) { return velocity[axis][c + stride_[axis]] - velocity[axis][c]; };
    divergence.set(c, factor * isSolved_[c] * (across(0) + across(1) + across(2)));
    return divergence[c];
  });
}

// It also closes every face of a solid.
void Air::subtractGradient(const Cube& potential, float factor) {
  forEachInCube(*pool_, n_, [&](int c, Vec4x3) {
    for (int axis = 0; axis < 3; ++axis) {
      const int behind = c - stride_[axis];
      velocity[axis].set(
          c, isOpen_[c] * isOpen_[behind] * (velocity[axis][c] - factor * (potential[c] - potential[behind])));
    }
  });
}

// Conjugate gradients for A correction = -divergence, which they use up. Every open cell has the sky above it, so A is
// never singular; and the grid is small enough to do without multigrid.
int Air::solve(float tolerance, int iterations) {
  const int row = stride_[1];
  const int layer = stride_[2];
  float* x = correction_.data();
  float* r = divergence.data();
  float* d = direction_.data();
  float* product = next_[0].data();
  const float* open = isOpen_.data();
  const float* solved = isSolved_.data();
  double alignment = sumOverCube(*pool_, n_, [=](int c, Vec4x3) {
    store(x + c, Float4{});
    store(r + c, -load(r + c));
    store(d + c, load(r + c));
    return load(r + c) * load(r + c);
  });
  for (int done = 1;; ++done) {
    const double curvature = sumOverCube(*pool_, n_, [=](int c, Vec4x3) {
      const auto to = [&](int step) { return load(open + c + step) * (load(d + c) - load(d + c + step)); };
      store(product + c, load(solved + c) * ((to(-1) + to(1)) + (to(-row) + to(row)) + (to(-layer) + to(layer))));
      return load(d + c) * load(product + c);
    });
    const auto alpha = static_cast<float>(curvature > 0 ? alignment / curvature : 0);
    const double next = sumOverCube(*pool_, n_, [=](int c, Vec4x3) {
      store(x + c, load(x + c) + alpha * load(d + c));
      store(r + c, flushTiny(load(r + c) - alpha * load(product + c)));
      return load(r + c) * load(r + c);
    });
    const auto beta = static_cast<float>(alignment > 0 ? next / std::exchange(alignment, next) : 0);
    const float residual = maxAbsOverCube(*pool_, n_, [=](int c, Vec4x3) {
      store(d + c, load(r + c) + beta * load(d + c));
      return load(r + c);
    });
    if (!(residual > tolerance) || done == iterations) return done;
  }
}

SolveReport Air::project(const Terrain& terrain, const VolcanoSettings& settings) {
  forEachInCube(*pool_, n_, [&](int c, Vec4x3 cell) {
    const Vec4x3 centre = dx_ * (cell + splat3(0.5F, 0.5F, 0.5F));
    const Int4 isOpen = centre.z > terrain.under({centre.x, centre.y}).height;
    isOpen_.set(c, where(isOpen, splat(1)));
    isSolved_.set(c, where(isOpen & ~isSky(cell), splat(1)));
    pressure.set(c, isSolved_[c] * pressure[c]);
  });
  const float cellsPerSpeed = settings.dt / dx_;
  subtractGradient(pressure, cellsPerSpeed);
  SolveReport report{0, computeDivergence(settings.dt)};
  if (report.residual <= settings.tolerance) return report;
  // A little is left in hand for rounding.
  report.iterations = solve(0.98F * settings.tolerance, settings.iterations);
  subtractGradient(correction_, 1 / cellsPerSpeed);
  forEachInCube(*pool_, n_, [&](int c, Vec4x3) {
    pressure.set(c, pressure[c] + correction_[c] / (cellsPerSpeed * cellsPerSpeed));
  });
  report.residual = computeDivergence(settings.dt);
  return report;
}

}  // namespace eddy
