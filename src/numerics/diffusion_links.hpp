#pragma once

#include <optional>
#include <span>

#include "numerics/mixture.hpp"
#include "numerics/obstacles.hpp"

namespace eddy {

// What diffuses into a sample from one side, at unit diffusivity:  weight (neighbour - own) - diagonal own + source.
// The last two terms are a Dirichlet condition on a solid's outline.
struct DiffusionLink {
  float weight = 0;
  float diagonal = 0;
  float source = 0;
  // For a velocity: the source is these two times the solid's motion, on the sample's own face and on the next.
  float ofOwn = 0;
  float ofNext = 0;
};

// The Laplacian beside solids, to second order and symmetric.
//
// A velocity lies at the middle of the open part of its face, and is the solid's on the outline (Cheny and Botella
// 2010). A scalar crosses a face as far as it is open, and takes a solid's value, if that has one, on the outline
// between two centres (Gibou et al. 2002).
template <int D>
class DiffusionLinks {
 public:
  // For each shape, or none where it insulates.
  using HeldValues = std::span<const std::optional<float>>;

  DiffusionLinks(const Obstacles<D>& obstacles, Site site, HeldValues held = {}, Medium<D> medium = {})
      : solids_(&obstacles), site_(site), held_(held), medium_(medium) {}

  [[nodiscard]] const Obstacles<D>& obstacles() const { return *solids_; }
  [[nodiscard]] Medium<D> medium() const { return medium_; }
  // How much a sample holds, as a fraction of a cell; zero if a solid gives it its value.
  [[nodiscard]] float capacity(Index<D> at) const;
  [[nodiscard]] DiffusionLink towards(Index<D> at, Side side) const;
  // Of the solid that a cell is in or beside.
  [[nodiscard]] std::optional<float> heldNear(Index<D> at) const;

 private:
  [[nodiscard]] float openPart(Index<D> at) const {
    return site_ == Site::centre ? openPartOfCell(at) : solids_->opening(at, lowSide(axisOf(site_)));
  }
  [[nodiscard]] float openPartOfCell(Index<D> at) const;
  [[nodiscard]] bool isLiquid(Index<D> cell) const { return medium_.level == nullptr || (*medium_.level)[cell] < 0; }
  [[nodiscard]] bool crossesAir(Index<D> sample, Side side) const;
  [[nodiscard]] DiffusionLink besideSolids(Index<D> at, Side side) const;
  [[nodiscard]] DiffusionLink pastEdge(Index<D> at, Side side) const;
  [[nodiscard]] DiffusionLink betweenCentres(Index<D> at, Side side) const;

  const Obstacles<D>* solids_;
  Site site_;
  HeldValues held_;
  Medium<D> medium_;
};

}  // namespace eddy
