#include "engines/spectral/modes.hpp"

#include <cmath>
#include <numbers>

#include "core/parallel.hpp"
#include "numerics/halo.hpp"

namespace eddy {
namespace {

int signedIndex(int index, int cells) { return 2 * index <= cells ? index : index - cells; }

// Four modes. A `Vec4x2` here is a complex number.
struct Mode {
  Vec4x2 k;
  Float4 damping;
  Float4 isSigned;
  // The transform of u + i v, and the part of the velocity along k, times |k|.
  Vec4x2 whole;
  Vec4x2 alongK;

  [[nodiscard]] Float4 overKSquared() const { return where(lengthSquared(k) > 0.0F, 1.0F / lengthSquared(k)); }
};

Vec4x2 times(Vec4x2 a, Vec4x2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
Vec4x2 times(Float4 a, Vec4x2 b) { return {a * b.x, a * b.y}; }
Vec4x2 timesI(Vec4x2 a) { return {-a.y, a.x}; }

}  // namespace

Modes::Axis::Axis(int cells, double length) : wavenumber(cells + kLanes), damping(wavenumber), isSigned(wavenumber) {
  for (int index = 0; index < cells; ++index) {
    wavenumber[index] = static_cast<float>(2 * std::numbers::pi * signedIndex(index, cells) / length);
    isSigned[index] = 2 * index == cells ? 0 : 1;
  }
}

Modes::Modes(ThreadPool& pool, const Domain& domain)
    : pool_(&pool), domain_(domain), x_(domain.nx, domain.width()), y_(domain.ny, domain.height()) {}

void Modes::wrap(Velocity<2>& spectrum) const {
  for (Grid<2>* part : {&spectrum[kX], &spectrum[kY]}) fillHalo(*part, neutralEdges(domain_));
}

void Modes::setDamping(double viscosity, double dt) {
  for (Axis* axis : {&x_, &y_}) {
    std::ranges::transform(axis->wavenumber, axis->damping.begin(), [&](double k) {
      const double factor = std::exp(-viscosity * k * k * dt);
      return factor > 1e-15 ? static_cast<float>(factor) : 0.0F;
    });
  }
}

// Since u and v are real, their own transforms follow from W(k) and the conjugate of W(-k): half the sum is u's, and
// half the difference is i times v's.
template <class Kernel>
void Modes::forEachMode(const Velocity<2>& spectrum, Velocity<2>& result, const Kernel& kernel) const {
  const int nx = domain_.nx;
  const int ny = domain_.ny;
  const float perCell = 1 / static_cast<float>(domain_.cells());
  const GridReader real = spectrum[kX].reader();
  const GridReader imaginary = spectrum[kY].reader();
  const auto reversed = [](Float4 a) { return __builtin_shufflevector(a, a, 3, 2, 1, 0); };
  forEachQuad(*pool_, result[kX],
              [=, this, outReal = result[kX].writer(), outImaginary = result[kY].writer()](const Quad& q) {
                const Quad opposite = q.moved(nx - (kLanes - 1) - 2 * q.i, ny - 2 * q.j);
                const Vec4x2 whole{real[q], imaginary[q]};
                const Vec4x2 conjugate{reversed(real[opposite]), -reversed(imaginary[opposite])};
                const Vec4x2 k{load(&x_.wavenumber[q.i]), splat(y_.wavenumber[q.j])};
                const Vec4x2 alongK = 0.5F * (times(k.x, whole + conjugate) - times(k.y, timesI(whole - conjugate)));
                const Vec4x2 value = kernel(Mode{k, load(&x_.damping[q.i]) * y_.damping[q.j],
                                                 load(&x_.isSigned[q.i]) * y_.isSigned[q.j], whole, alongK});
                outReal.set(q, flushTiny(perCell * value.x));
                outImaginary.set(q, flushTiny(perCell * value.y));
              });
}

void Modes::diffuseAndProject(const Velocity<2>& spectrum, bool projects, Velocity<2>& result) const {
  forEachMode(spectrum, result, [projects](const Mode& mode) {
    if (!projects) return times(mode.damping, mode.whole);
    return times(mode.damping * mode.isSigned, mode.whole - times(mode.overKSquared(), times(mode.k, mode.alongK)));
  });
}

void Modes::divergence(const Velocity<2>& spectrum, float factor, Velocity<2>& result) const {
  forEachMode(spectrum, result,
              [factor](const Mode& mode) { return times(factor * mode.isSigned, timesI(mode.alongK)); });
}

void Modes::pressure(const Velocity<2>& spectrum, float dt, Velocity<2>& result) const {
  forEachMode(spectrum, result, [dt](const Mode& mode) {
    return times(-mode.damping * mode.isSigned * mode.overKSquared() / dt, timesI(mode.alongK));
  });
}

// A mode and its opposite share a ring, and their |W|^2 add up to their |u|^2 + |v|^2.
Array Modes::energyByRing(const Velocity<2>& spectrum) const {
  const auto ringOf = [&](int i, int j) {
    const double across = static_cast<double>(signedIndex(i, domain_.nx)) * domain_.ny / domain_.nx;
    return static_cast<std::size_t>(std::lround(std::hypot(across, signedIndex(j, domain_.ny))));
  };
  std::vector<double> energy(ringOf(domain_.nx / 2, domain_.ny / 2) + 1);
  for (int j = 0; j < domain_.ny; ++j) {
    for (int i = 0; i < domain_.nx; ++i)
      energy[ringOf(i, j)] += std::pow(spectrum[kX](i, j), 2) + std::pow(spectrum[kY](i, j), 2);
  }
  const double scale = std::pow(domain_.dx, 2) / 2 / static_cast<double>(domain_.cells());
  Array rings{{static_cast<int>(energy.size()), 2}, {}};
  for (std::size_t ring = 0; ring < energy.size(); ++ring) {
    rings.data.insert(rings.data.end(), {static_cast<float>(ring), static_cast<float>(scale * energy[ring])});
  }
  return rings;
}

}  // namespace eddy
