#include "numerics/implicit_diffusion.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/fields.hpp"

namespace eddy {

namespace {

// Of the guess's error, which is itself of second order in dt.
constexpr double kErrorLeft = 1e-3;
// Beyond this many, multigrid is quicker.
constexpr int kMostSweeps = 14;

// Of the nine that a sample's links can touch.
Int4 wetCellsAround(GridReader level, const Quad& q) {
  Int4 count{};
  for (int cell = 0; cell < 9; ++cell) count -= level[q.moved(cell % 3 - 1, cell / 3 - 1)] < 0.0F;
  return count;
}

}  // namespace

ImplicitDiffusion::ImplicitDiffusion(ThreadPool& pool, const Domain& domain, Site site, const EdgeRules& edges)
    : pool_(&pool), domain_(domain), site_(site), edges_(edges), solver_(pool, domain), mass_(domain), source_(domain) {
  for (const Side side : kSides<2>) {
    const int lines = domain.size<2>()[axisAlong(side)];
    for (int line = 0; line < lines; ++line) {
      if (isHeld(side, line)) edgeWeights_[side].resize(lines);
    }
  }
}

// Nothing diffuses through an open side, though a corner that it shares with a wall belongs to the wall.
bool ImplicitDiffusion::isHeld(Side side, int line) const {
  return fixesEdge(edges_[side].kinds.at(line)) &&
         (site_ == faceOf(axisAlong(side)) || domain_.sides[side].at(line) != SideKind::open);
}

// A face that lies on the edge is not an unknown, so the first one is a cell further in.
bool ImplicitDiffusion::isOnEdge(int i, int j, Side side) const {
  if (domain_.isPeriodic(axisOf(side))) return false;
  if (side == kLeft) return i <= (site_ == Site::xFace ? 1 : 0);
  if (side == kBottom) return j <= (site_ == Site::yFace ? 1 : 0);
  return side == kRight ? i == domain_.nx - 1 : j == domain_.ny - 1;
}

[[gnu::flatten, gnu::noinline]] void ImplicitDiffusion::assembleSample(PoissonOperator<2>& a,
                                                                       const DiffusionLinks& links,
                                                                       const Grid<2>* lightness, int i, int j) {
  const bool isOnSide = (site_ == Site::xFace && i == 0 && !domain_.isPeriodic(kX)) ||
                        (site_ == Site::yFace && j == 0 && !domain_.isPeriodic(kY));
  const float capacity = isOnSide ? 0 : links.capacity(i, j);
  a.diagonal(i, j) = mass_(i, j) = capacity * a.mass / (capacity > 0 && lightness != nullptr ? (*lightness)(i, j) : 1);
  if (const Mixture* mixture = links.medium().mixture)
    a.diagonal(i, j) = mass_(i, j) *= mixture->capacity(site_, mixture->quadAt({i, j}))[0];
  source_(i, j) = 0;
  for (const Side side : kSides<2>) {
    DiffusionLink link = capacity > 0 ? links.towards(i, j, side) : DiffusionLink();
    const bool isEdge = isOnEdge(i, j, side);
    if (isEdge && !isOnSide && isHeld(side, isVertical(side) ? j : i)) {
      // The edge is a cell from the last face across it, and half a cell from anything else.
      const bool isAcross = site_ == (isVertical(side) ? Site::xFace : Site::yFace);
      link.diagonal += edgeWeights_[side][isVertical(side) ? j : i] = (isAcross ? 1.0F : 2.0F) * link.weight;
    }
    a.diagonal(i, j) += link.diagonal;
    source_(i, j) += link.source;
    if (side == kLeft) a.weight[kX](i, j) = isEdge ? 0 : link.weight;
    if (side == kBottom) a.weight[kY](i, j) = isEdge ? 0 : link.weight;
  }
}

double ImplicitDiffusion::largestSpread(const DiffusionLinks& links) const {
  const bool isPinned = std::ranges::any_of(edgeWeights_, [](const auto& weights) { return !weights.empty(); });
  const double perCell = links.medium().isUniform() ? 10 : 100;
  return (isPinned && links.medium().isUniform() ? 1e12 : perCell * static_cast<double>(domain_.cells())) * domain_.dx *
         domain_.dx;
}

void ImplicitDiffusion::assemble(const DiffusionLinks& links, double spread, const Grid<2>* lightness) {
  const Grid<2>* level = links.medium().level;
  const Mixture* mixture = links.medium().mixture;
  if (std::exchange(assembledFor_, spread) == spread && links.medium().isUniform()) return;
  const double strength = std::min(spread, largestSpread(links)) / (double{domain_.dx} * domain_.dx);
  const Obstacles<2>& solids = links.obstacles();
  solver_.assemble([&](PoissonOperator<2>& a) {
    a.mass = static_cast<float>(1 / std::max(strength, 1e-12));
    forEachQuad(*pool_, mass_, [&](const Quad& q) {
      // Away from sides, outlines and the surface, a sample is wholly in the fluid or wholly out of it.
      Int4 isPlain = (q.indices(kX) > 1) & (q.indices(kY) > 1) & (q.indices(kX) < domain_.nx - 1) &
                     (q.indices(kY) < domain_.ny - 1);
      Int4 isFluid = kAllLanes;
      if (solids.any()) {
        isPlain &= ~solids.isNearOutline(q);
        isFluid = solids.kind.reader()[q] == 0.0F;
      }
      if (level != nullptr) {
        const Int4 wet = wetCellsAround(level->reader(), q);
        isPlain &= (wet == 0) | (wet == 9);
        isFluid &= wet > 0;
      }
      for (int axis = 0; axis < 2; ++axis)
        a.weight[axis].writer().set(
            q, where(isFluid, mixture != nullptr ? mixture->conductance(site_, axis, q) : splat(1)));
      const Float4 capacity = where(isFluid, mixture != nullptr ? mixture->capacity(site_, q) : splat(1));
      for (Grid<2>* grid : {&a.diagonal, &mass_}) grid->writer().set(q, capacity * a.mass);
      source_.writer().set(q, Float4{});
      forEachLane(q.inside & ~isPlain, [&](int lane) { assembleSample(a, links, lightness, q.i + lane, q.j); });
    });
    for (int j = 0; j < domain_.ny; ++j) a.weight[kX](domain_.nx, j) = a.weight[kX](0, j);
    std::copy_n(a.weight[kY].row(0), domain_.nx, a.weight[kY].row(domain_.ny));
  });
  spectralRadius_ = 4 / (4 + double{solver_.matrix().mass});
  if (mixture == nullptr) return;
  spectralRadius_ = maxAbsOverQuads(*pool_, mass_, [a = solver_.matrix().rows()](const Quad& q) {
    return where(a.inverse(q) > 0.0F, 1.0F - a.diagonal[q] * a.inverse(q));
  });
}

template <class Visit>
void ImplicitDiffusion::forEachOnEdge(Side side, const Visit& visit) const {
  const int first = site_ == (isVertical(side) ? Site::xFace : Site::yFace) ? 1 : 0;
  const int across = isLow(side) ? first : (isVertical(side) ? domain_.nx : domain_.ny) - 1;
  const std::span<const float> values = edges_[side].values;
  for (int line = 0; line < std::ssize(edgeWeights_[side]); ++line) {
    visit(isVertical(side) ? across : line, isVertical(side) ? line : across, edgeWeights_[side][line],
          values.empty() ? 0 : values[line]);
  }
}

void ImplicitDiffusion::findResidual(const Grid<2>& field, const Grid<2>& guess, Grid<2>& residual) const {
  const PoissonOperator<2>& matrix = solver_.matrix();
  forEachQuad(*pool_, matrix,
              [whole = matrix.mass, out = residual.writer(), mass = mass_.reader(), source = source_.reader(),
               old = field.reader(), near = guess.reader()]<class Rows>(const Quad& q, const Rows& a) {
                out.set(q, (Rows::kIsPlain ? whole * old[q] : mass[q] * old[q] + source[q]) - a.apply(near, q));
              });
  for (const Side side : kSides<2>)
    forEachOnEdge(side, [&](int i, int j, float weight, float value) { residual(i, j) += weight * value; });
}

void ImplicitDiffusion::apply(Grid<2>& field, const Grid<2>& guess, const DiffusionLinks& links, double spread) {
  assemble(links, spread);
  findResidual(field, guess, solver_.rightHandSide());
  solve(field, guess);
}

void ImplicitDiffusion::solve(Grid<2>& field, const Grid<2>& guess) {
  const PoissonOperator<2>& matrix = solver_.matrix();
  const Grid<2>& b = solver_.rightHandSide();
  const double errorLeftBySweep = spectralRadius_ / (1 + std::sqrt(1 - spectralRadius_ * spectralRadius_));
  // An even number leaves an error of the same sign, which extrapolation cannot feed on.
  const double sweeps = 2 * std::ceil(std::log(kErrorLeft / 2) / std::log(errorLeftBySweep) / 2);
  if (sweeps > 0 && sweeps <= kMostSweeps) {
    solver_.solveByChebyshev(static_cast<int>(sweeps), spectralRadius_);
  } else {
    const float largest =
        maxAbsOverQuads(*pool_, matrix, [rhs = b.reader()](const Quad& q, const auto&) { return rhs[q]; });
    solver_.solve({.tolerance = static_cast<float>(kErrorLeft) * largest, .iterations = 30});
  }
  // A field of faces is one sample longer than the solver's grid, and that sample must keep its value.
  forEachQuad(*pool_, matrix,
              [=, values = field.writer(), near = guess.reader(), change = solver_.solution().reader()](const Quad& q,
                                                                                                        const auto& a) {
                store(values.origin + q.index,
                      (q.inside & (a.inverse(q) > 0.0F)) ? flushTiny(near[q] + change[q]) : values[q]);
              });
  relaxOpenFaces(field);
}

// A face on an open side has half a cell of its own, coupled to the face inside it. Left free, it would answer pressure
// with a divergence that viscosity turns into a larger pressure.
void ImplicitDiffusion::relaxOpenFaces(Grid<2>& field) const {
  const float weight = 2 / (2 + solver_.matrix().mass);
  for (const Side side : kSides<2>) {
    if (!domain_.sides[side].has(SideKind::open) || site_ != (isVertical(side) ? Site::xFace : Site::yFace)) continue;
    const auto [di, dj] = stepTowards<2>(side);
    for (int line = 0; line < (isVertical(side) ? domain_.ny : domain_.nx); ++line) {
      const int i = isVertical(side) ? std::max(di, 0) * domain_.nx : line;
      const int j = isVertical(side) ? line : std::max(dj, 0) * domain_.ny;
      if (domain_.sides[side].at(line) == SideKind::open)
        field(i, j) = std::lerp(field(i, j), field(i - di, j - dj), weight);
    }
  }
}

}  // namespace eddy
