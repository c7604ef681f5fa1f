#include "numerics/halo.hpp"

#include <algorithm>

namespace eddy {
namespace {

// One side of a grid, seen so that the same code serves all four.
struct Edge {
  // The outermost sample of the first line that crosses the edge.
  float* first;
  // Steps in memory: towards the ghosts, and to the next line.
  int outward;
  int along;
  int lines;
  int cellsAcross;
  // Whether the outermost sample lies on the edge itself, as a face does.
  bool onEdge;
};

Edge edgeOf(Grid& grid, Side side) {
  const int sign = isLow(side) ? -1 : 1;
  if (isVertical(side)) {
    float* first = &grid(isLow(side) ? 0 : grid.columns() - 1, 0);
    return {first, sign, grid.stride(), grid.rows(), grid.nx(), grid.site() == Site::xFace};
  }
  float* first = grid.row(isLow(side) ? 0 : grid.rows() - 1);
  return {first, sign * grid.stride(), 1, grid.columns(), grid.ny(), grid.site() == Site::yFace};
}

void fillEdge(const Edge& edge, const EdgeRule& rule) {
  using Kind = EdgeRule::Kind;
  const int out = edge.outward;
  const int mirrorShift = edge.onEdge ? 0 : 1;

  // On a periodic axis the last face is the first one again.
  const int firstGhost = edge.onEdge && (rule.fixesEdge() || (rule.kind == Kind::wrap && out > 0)) ? 0 : 1;
  const auto fill = [&](const auto& ghostValue) {
    // The extra lines at each end fill the corners.
    for (int line = -Grid::kHalo; line < edge.lines + Grid::kHalo; ++line) {
      float* at = edge.first + line * edge.along;
      const float value = rule.values.empty() ? 0 : rule.values[std::clamp(line, 0, edge.lines - 1)];
      for (int depth = firstGhost; depth <= Grid::kHalo; ++depth) at[depth * out] = ghostValue(at, depth, value);
    }
  };
  switch (rule.kind) {
    case Kind::mirror: fill([&](const float* at, int depth, float) { return at[(mirrorShift - depth) * out]; }); break;
    case Kind::pinned:
      fill([&](const float* at, int depth, float value) {
        return depth == 0 ? value : 2 * value - at[(mirrorShift - depth) * out];
      });
      break;
    case Kind::constant: fill([](const float*, int, float value) { return value; }); break;
    case Kind::outflow:
      fill([&](const float* at, int, float) { return out > 0 ? std::max(*at, 0.0F) : std::min(*at, 0.0F); });
      break;
    case Kind::straight: fill([&](const float* at, int depth, float) { return 2 * *at - at[-depth * out]; }); break;
    case Kind::wrap: fill([&](const float* at, int depth, float) { return at[(depth - edge.cellsAcross) * out]; });
  }
}

}  // namespace

EdgeRules neutralEdges(const Domain& domain) {
  EdgeRules rules;
  for (const Side side : kSides) {
    if (domain.sides[side] == SideKind::periodic) rules[side].kind = EdgeRule::Kind::wrap;
  }
  return rules;
}

void fillHalo(Grid& grid, const EdgeRules& rules) {
  // The later side wins a corner. Going by kind, never by axis, keeps a transposed problem the same problem.
  using enum EdgeRule::Kind;
  for (const EdgeRule::Kind kind : {pinned, mirror, outflow, straight, constant, wrap}) {
    for (const Side side : kSides) {
      if (rules[side].kind == kind) fillEdge(edgeOf(grid, side), rules[side]);
    }
  }
}

}  // namespace eddy
