// Boundary conditions, as the values of the ghost samples around a grid.
#pragma once

#include <cstdint>
#include <span>

#include "core/domain.hpp"
#include "core/grid.hpp"

namespace eddy {

struct EdgeRule {
  enum class Kind : std::uint8_t {
    // No gradient across the edge: a ghost equals its mirror image.
    mirror,
    // The field passes through the given value at the edge: a ghost is twice that, less its mirror image.
    pinned,
    // The given value holds at the edge and beyond it.
    constant,
    // For the velocity across an open side: outflow carries on, and anything that enters starts from rest.
    outflow,
    // For a sample on the edge: the line through it and its mirror image carries on.
    straight,
    wrap,
  };

  Kind kind = Kind::mirror;
  // One for each sample on the edge, in the order of the grid. Empty means zero.
  std::span<const float> values{};

  [[nodiscard]] bool fixesEdge() const { return kind == Kind::pinned || kind == Kind::constant; }
};

using EdgeRules = PerSide<EdgeRule>;

// Wraps across periodic sides and mirrors at all others.
EdgeRules neutralEdges(const Domain& domain);

// Fills the ghosts, and also the samples that lie on an edge whose rule fixes them.
template <int D>
void fillHalo(Grid<D>& grid, const EdgeRules& rules);

template <int D>
void fillHalo(VectorField<D>& field, const EdgeRules& rules) {
  for (Grid<D>& component : field) fillHalo(component, rules);
}

}  // namespace eddy
