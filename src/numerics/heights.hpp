// The shape of an interface, from the fraction of each cell that is liquid. The sum of the fractions along a column is
// the interface's height in it, and differences of heights give its slope and curvature (Cummins, Francois and Kothe
// 2005; Popinet 2009). Halos must be filled.
#pragma once

#include <functional>

#include "core/grid.hpp"

namespace eddy {

// A cell's weight in a mean over the interface. A full one has a little, if the interface lies right on its face.
template <int D>
Float4 interfaceWeight(GridReader fraction, const Quad& q) {
  const Float4 f = fraction[q];
  const Float4 jump = maxOverAxes<D>(
      [&](int axis) { return max(abs(fraction[q.next(axis)] - f), abs(fraction[q.previous(axis)] - f)); });
  return f * (1.0F - f) + where(jump > 0.9F, splat(1e-6F));
}

// Whether a cell holds a speck of one fluid that is too small to have an outline.
template <int D>
Int4 isSpeck(GridReader fraction, const Quad& q) {
  Int4 isAlone = (fraction[q] > 0.0F) & (fraction[q] < 1.0F);
  if (!any(isAlone)) return isAlone;
  forEachInBlock<D>(q, -1, 1,
                    [&](const Quad& at, Index<D>) { isAlone &= (fraction[at] > 0.5F) == (fraction[q] > 0.5F); });
  return isAlone;
}

// Towards the air, over the cells within one step (Youngs 1984).
template <int D>
Vec4<D> roughNormal(GridReader fraction, const Quad& q) {
  Vec4<D> sum{};
  forEachInBlock<D>(q, -1, 1, [&](const Quad& at, Index<D> steps) {
    const float weight = foldAxes<D>([&](int axis) { return steps[axis] == 0 ? 2.0F : 1.0F; }, std::multiplies());
    sum = sum - fraction[at] * splat(weight * cornerOf(steps));
  });
  return normalized(sum);
}

// The divergence of the normals of the smoothed fractions, at a cell's corners (Brackbill, Kothe and Zemach 1992). It
// is noisy, but needs no columns.
template <int D>
[[gnu::noinline]] Float4 roughCurvature(GridReader fraction, const Quad& q) {
  Float4 divergence{};
  forEachInBlock<D>(q, 0, 1, [&](const Quad& corner, Index<D> which) {
    Vec4<D> normal{};
    forEachInBlock<D>(corner, -2, 1, [&](const Quad& at, Index<D> steps) {
      const Vec<D> weights = perAxis<D>([&](int across) {
        const auto along = [&](int axis) {
          if (axis == across) return steps[axis] < 0 ? 1.0F : -1.0F;
          return steps[axis] == -2 || steps[axis] == 1 ? 1.0F : 3.0F;
        };
        return foldAxes<D>(along, std::multiplies());
      });
      normal = normal + fraction[at] * splat(weights);
    });
    divergence += dot(normalized(normal), splat(perAxis<D>([&](int axis) { return which[axis] == 0 ? -1.0F : 1.0F; })));
  });
  return divergence / static_cast<float>(1U << (D - 1));
}

template <int D>
struct InterfaceFit {
  // A unit vector, towards the air.
  Vec4<D> normal{};
  // In one over cells, and positive for a drop.
  Float4 curvature{};
  // One if the columns go from liquid to air; zero if none does, and the curvature is unknown.
  Float4 trust{};
};

// From the columns along one axis. In 3D one at a corner is two cells above the middle one where the interface lies
// across a diagonal, so they must reach further than the halo does. Past that they take in nothing more.
template <int D>
[[gnu::always_inline]] inline InterfaceFit<D> fitAlong(GridReader fraction, const Quad& q, int axis, int cells,
                                                       Int4 isAirHigh) {
  constexpr int kHalo = Grid<D>::kHalo;
  Float4 shortfall{};
  // Towards the air a column may only empty, so that it does not take in the next drop.
  const auto heightAt = [&](const Quad& middle) {
    Float4 driest = fraction[middle];
    Float4 wettest = driest;
    Float4 height = driest;
    const auto beyond = [&](int steps) {
      if (D == 2) return fraction[middle.next(axis, steps)];
      const Int4 place = middle.indices(axis) + steps;
      const Int4 isStored = (place >= -kHalo) & (place < cells + kHalo);
      return any(isStored) ? (isStored ? fraction[middle.next(axis, steps)] : fraction[middle]) : fraction[middle];
    };
    for (int steps = 1; steps <= (D == 2 ? kHalo : kHalo + 2); ++steps) {
      const Float4 high = beyond(steps);
      const Float4 low = beyond(-steps);
      driest = min(driest, isAirHigh ? high : low);
      wettest = max(wettest, isAirHigh ? low : high);
      height += driest - (1.0F - wettest);
    }
    shortfall = max(shortfall, driest + (1.0F - wettest));
    return height;
  };
  const Float4 own = heightAt(q);
  Vec4<D> normal = along<D>(axis, isAirHigh ? splat(1) : splat(-1));
  Vec4<D> bend{};
  for (int turn = 1; turn < D; ++turn) {
    const int across = (axis + turn) % D;
    const Float4 before = heightAt(q.previous(across));
    const Float4 after = heightAt(q.next(across));
    normal[across] = 0.5F * (before - after);
    bend[across] = (own - before) + (own - after);
  }
  const Float4 stretch = lengthSquared(normal);
  Float4 sum = sumOverAxes<D>([&](int across) { return bend[across] * (stretch - normal[across] * normal[across]); });
  if constexpr (D == 3) {
    const int b = (axis + 1) % D;
    const int c = (axis + 2) % D;
    const auto riseAt = [&](const Quad& at) { return heightAt(at.next(b)) - heightAt(at.previous(b)); };
    sum += 0.5F * (riseAt(q.next(c)) - riseAt(q.previous(c))) * normal[b] * normal[c];
  }
  const Float4 shrink = 1.0F / sqrt(stretch);
  return {shrink * normal, sum * shrink / stretch, clamp(1.0F - 10.0F * shortfall, 0, 1)};
}

// The axis nearest to the normal has nearly all the weight. Blending the axes keeps the fit from jumping.
template <int D>
InterfaceFit<D> fitInterface(GridReader fraction, const Quad& q, Index<D> cells) {
  const Vec4<D> rough = roughNormal<D>(fraction, q);
  const Float4 steepest = max(largestPart(rough), splat(0.5F));
  InterfaceFit<D> sum;
#pragma unroll
  for (int axis = 0; axis < D; ++axis) {
    const InterfaceFit<D> fit = fitAlong<D>(fraction, q, axis, cells[axis], rough[axis] > 0.0F);
    Float4 weight = rough[axis] / steepest;
    for (int squaring = 0; squaring < 3; ++squaring) weight *= weight;
    weight *= fit.trust;
    sum = {sum.normal + weight * fit.normal, sum.curvature + weight * fit.curvature, sum.trust + weight};
  }
  const Float4 trust = min(sum.trust, splat(1));
  const Vec4<D> normal = normalized(sum.normal + (1.0F - trust) * rough);
  // A lone speck has no direction, and is taken to lie flat.
  return {select(lengthSquared(normal) > 0.5F, normal, splat(along<D>(kY, 1.0F))),
          sum.curvature / max(sum.trust, splat(1e-9F)), trust};
}

template <int D>
Float4 curvatureOf(const InterfaceFit<D>& fit, GridReader fraction, const Quad& q, Int4 isWanted) {
  if (!any(isWanted & (fit.trust < 1.0F))) return fit.curvature;
  return lerp(roughCurvature<D>(fraction, q), fit.curvature, fit.trust);
}

}  // namespace eddy
