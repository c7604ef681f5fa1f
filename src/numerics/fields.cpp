#include "numerics/fields.hpp"

#include "core/parallel.hpp"
#include "numerics/interpolation.hpp"

namespace eddy {

void clear(ThreadPool& pool, Grid& grid, float value) {
  const int quads = grid.stride() / kLanes;
  parallelFor(pool, static_cast<int>(grid.storage().size()) / quads, grid.nx(),
              [=, all = grid.storage().data()](int line) { std::fill_n(all + line * quads, quads, splat(value)); });
}

void copy(ThreadPool& pool, const Grid& from, Grid& to) {
  const int quads = to.stride() / kLanes;
  to.moveTo(from.site());
  parallelFor(pool, static_cast<int>(to.storage().size()) / quads, to.nx(),
              [=, in = from.storage().data(), out = to.storage().data()](int line) {
                for (int k = line * quads; k < (line + 1) * quads; ++k) out[k] = in[k];
              });
}

void scale(ThreadPool& pool, Grid& grid, float factor) {
  const GridWriter values = grid.writer();
  forEachQuad(pool, grid, [=](const Quad& q) { values.set(q, flushTiny(factor * values[q])); });
}

void addScaled(ThreadPool& pool, Grid& target, float factor, const Grid& source) {
  const GridWriter sum = target.writer();
  const auto add = [&](auto term) { forEachQuad(pool, target, [=](const Quad& q) { sum.add(q, factor * term[q]); }); };
  if (source.site() == target.site()) {
    add(source.reader());
  } else {
    add(SiteReader(source, target.site()));
  }
}

void addBuoyancy(ThreadPool& pool, const Grid& temperature, float ambient, float factor, Grid& v) {
  forEachQuad(pool, v, [=, warmth = SiteReader(temperature, v.site()), out = v.writer()](const Quad& q) {
    out.add(q, factor * (warmth[q] - ambient));
  });
}

void resample(ThreadPool& pool, const Grid& source, Grid& target) {
  forEachQuad(pool, target,
              [from = SiteReader(source, target.site()), to = target.writer()](const Quad& q) { to.set(q, from[q]); });
}

double sumOf(ThreadPool& pool, const Grid& grid) {
  return sumOverQuads(pool, grid, [values = grid.reader()](const Quad& q) { return values[q]; });
}

double sumOfSquares(ThreadPool& pool, const Grid& grid) {
  return sumOverQuads(pool, grid, [values = grid.reader()](const Quad& q) { return values[q] * values[q]; });
}

float maxAbs(ThreadPool& pool, const Grid& grid) {
  return maxAbsOverQuads(pool, grid, [values = grid.reader()](const Quad& q) { return values[q]; });
}

// Zero times a number is zero; times infinity or NaN it is NaN, which survives the sum.
bool isFinite(ThreadPool& pool, const Grid& grid) {
  return sumOverQuads(pool, grid, [values = grid.reader()](const Quad& q) { return 0.0F * values[q]; }) == 0;
}

void computeSpeed(ThreadPool& pool, const Velocity& velocity, Grid& speed) {
  const SiteReader u(velocity.u, Site::centre);
  const SiteReader v(velocity.v, Site::centre);
  const GridWriter out = speed.writer();
  forEachQuad(pool, speed, [=](const Quad& q) { out.set(q, sqrt(lengthSquared({u[q], v[q]}))); });
}

void computeVorticity(ThreadPool& pool, const Velocity& velocity, float dx, Grid& vorticity) {
  const SiteReader u(velocity.u, Site::centre);
  const SiteReader v(velocity.v, Site::centre);
  const GridWriter out = vorticity.writer();
  const float perTwoCells = 0.5F / dx;
  forEachQuad(pool, vorticity, [=](const Quad& q) {
    out.set(q, perTwoCells * ((v[q.right()] - v[q.left()]) - (u[q.up()] - u[q.down()])));
  });
}

double enstrophy(ThreadPool& pool, const Grid& vorticity, float dx) {
  return sumOfSquares(pool, vorticity) * dx * dx / 2;
}

double kineticEnergy(ThreadPool& pool, const Velocity& velocity, float dx) {
  double sum = sumOfSquares(pool, velocity.u) + sumOfSquares(pool, velocity.v);
  // A face on the domain's edge has only half a cell of fluid.
  const auto halfSquare = [](double value) { return value * value / 2; };
  const Grid& u = velocity.u;
  const Grid& v = velocity.v;
  for (int j = 0; u.site() == Site::xFace && j < u.ny(); ++j) sum -= halfSquare(u(0, j)) + halfSquare(u(u.nx(), j));
  for (int i = 0; v.site() == Site::yFace && i < v.nx(); ++i) sum -= halfSquare(v(i, 0)) + halfSquare(v(i, v.ny()));
  return sum * dx * dx / 2;
}

}  // namespace eddy
