// Whole-grid arithmetic, and the quantities that follow from a velocity. Those need the velocity's halo filled.
#pragma once

#include "core/grid.hpp"
#include "core/thread_pool.hpp"

namespace eddy {

// Both take in the halo. They use the pool, so that each row stays in the cache of the thread that works on it.
void clear(ThreadPool& pool, Grid& grid, float value = 0);
void copy(ThreadPool& pool, const Grid& from, Grid& to);
void scale(ThreadPool& pool, Grid& grid, float factor);
// target += factor * source, with the source read at the target's site.
void addScaled(ThreadPool& pool, Grid& target, float factor, const Grid& source);
// Boussinesq: v += factor * (temperature - ambient).
void addBuoyancy(ThreadPool& pool, const Grid& temperature, float ambient, float factor, Grid& v);
void resample(ThreadPool& pool, const Grid& source, Grid& target);

double sumOf(ThreadPool& pool, const Grid& grid);
double sumOfSquares(ThreadPool& pool, const Grid& grid);
float maxAbs(ThreadPool& pool, const Grid& grid);
bool isFinite(ThreadPool& pool, const Grid& grid);

// Each of these fills a cell-centred grid.
void computeSpeed(ThreadPool& pool, const Velocity& velocity, Grid& speed);
// dv/dx - du/dy, by central differences of the velocity at the centres.
void computeVorticity(ThreadPool& pool, const Velocity& velocity, float dx, Grid& vorticity);

// The integral of the vorticity's square, over two.
double enstrophy(ThreadPool& pool, const Grid& vorticity, float dx);
// The integral of |u|^2 / 2, at unit density.
double kineticEnergy(ThreadPool& pool, const Velocity& velocity, float dx);

}  // namespace eddy
