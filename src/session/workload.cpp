#include "session/workload.hpp"

#include <algorithm>
#include <numeric>

#include "numerics/distance.hpp"

namespace eddy {
namespace {

constexpr double kWorkToVisitCell = 8;
constexpr double kWorkToReadItem = 2e4;

double workInCell(const FluidFormulas& fluid) {
  double work = 0;
  for (const auto& [field, formula] : fluid.given) work += formula.work();
  // The density is found again for each colour.
  for (const Formula& color : fluid.color) work += fluid["smoke"] ? fluid["smoke"]->work() + color.work() : 0;
  return work;
}

double cellsIn(Bounds<3> bounds, const Domain& domain) {
  // Written so that a size that is not a number counts as the whole.
  const auto span = [](double size, int cells) { return size < cells ? std::max(size, 1.0) : cells; };
  return span(bounds.high.x - bounds.low.x, domain.nx) * span(bounds.high.y - bounds.low.y, domain.ny) *
         span(bounds.high.z - bounds.low.z, domain.nz);
}

double workOf(const Item& item, const Domain& domain) {
  const ShapeFormulas& shape = item.shape;

  // A drain or a tap is tried against every particle.
  const bool isEverywhere = shape.changesSize() || item.role == Role::drain || item.role == Role::tap;
  Shape upright = shape.atTime(0);
  upright.centre = {};
  if (shape.angle.variesInTime()) upright.axes[kX] = upright.axes[kY] = {1, 1, 0};
  const double cells = cellsIn(boundsInCells<3>(isEverywhere ? Shape() : upright, domain.dx, 4), domain);
  return cells * (kWorkToVisitCell + 3.0 * static_cast<double>(shape.edges.size()) + workInCell(item.fluid) +
                  sumOverAxes<3>([&](int axis) { return item.acceleration[axis].work(); }));
}

}  // namespace

double workOf(const Scene& scene) {
  const Domain& domain = scene.domain;
  double work = static_cast<double>(domain.cells()) * (workInCell(scene.initial) + scene.initialTerrain.work() +
                                                       scene.initialLiquid.value_or(Formula()).work());
  for (const Item& item : scene.items) work += workOf(item, domain);
  for (const PaintedRun& run : scene.painted) work += 1.0 * (run.top - run.bottom) * (run.right - run.left);
  work += 4 * scene.value("diffusion_iterations") * static_cast<double>(domain.cells());

  // The strokes of one step are all made at once.
  double heaviest = 0;
  double inStep = 0;
  for (std::size_t k = 0; k < scene.strokes.size(); ++k) {
    const auto& [step, stroke] = scene.strokes[k];
    if (k > 0 && step != scene.strokes[k - 1].step) inStep = 0;
    const float reach = (length(stroke.to - stroke.from) + 2 * stroke.radius) / domain.dx;
    inStep += stroke.act == Act::pour || stroke.act == Act::blow || stroke.act == Act::drop
                  ? 100.0 * static_cast<double>(domain.cells())
                  : kWorkToVisitCell * cellsIn({{}, {reach, reach, reach}}, domain);
    heaviest = std::max(heaviest, inStep);
  }
  // So are the events of its past, and each change reads the scene anew.
  for (std::size_t k = 0; k < scene.past.size(); ++k) {
    if (k == 0 || scene.past[k].at.step != scene.past[k - 1].at.step) inStep = 0;
    heaviest = std::max(heaviest, inStep += kWorkToVisitCell * static_cast<double>(domain.cells()) +
                                            kWorkToReadItem * static_cast<double>(scene.items.size() + 10));
  }
  return work + heaviest;
}

}  // namespace eddy
