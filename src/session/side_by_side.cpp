#include "session/side_by_side.hpp"

#include <algorithm>
#include <cmath>

#include "engines/drawing.hpp"
#include "numerics/halo.hpp"
#include "numerics/interpolation.hpp"

namespace eddy {

void shareScales(std::span<Pane> panes) {
  for (Pane& pane : panes) {
    for (const Pane& other : panes) {
      if (other.scale.label != pane.scale.label) continue;
      pane.scale.low = std::min(pane.scale.low, other.scale.low);
      pane.scale.high = std::max(pane.scale.high, other.scale.high);
      pane.picture.fullSpeed = std::max(pane.picture.fullSpeed, other.picture.fullSpeed);
    }
  }
}

void drawDifference(const Array& first, const Array& last, const Pane& model, Pane& pane) {
  Grid<2> other(Domain{last.shape[1], last.shape[0]});
  fromArray(last.data, other, other.cells());
  fillHalo(other, neutralEdges(model.picture.domain));
  const Sampler sampler(other);
  const int columns = first.shape[1];
  const Vec2 stretch{static_cast<float>(other.nx()) / static_cast<float>(columns),
                     static_cast<float>(other.ny()) / static_cast<float>(first.shape[0])};

  ThreadPool thisThread(1);
  Grid<2> difference(Domain{columns, first.shape[0]});
  fromArray(first.data, difference, difference.cells());
  forEachQuad(thisThread, difference, [=, values = difference.writer(), at = difference.offset()](const Quad& q) {
    const Vec4x2 position = q.position(at);
    values.set(q, sampler.at({where(q.inside, stretch.x * position.x), stretch.y * position.y}) - values[q]);
  });

  pane.scene = model.scene;
  pane.picture.clear();
  pane.picture.domain = model.picture.domain;
  pane.picture.solids = model.picture.solids;
  drawField(thisThread, difference, pane.picture);
  pane.scale = chooseSignedScale("Difference", pane.picture, pane.scale);
  pane.scale.unit = model.scale.unit;
}

}  // namespace eddy
