#include "engines/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "engines/flow_fields.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

constexpr int kMostArrowsHigh = 36;

void drawColoredSmoke(ThreadPool& pool, const Fluid& fluid, Picture& picture) {
  const int nx = fluid.domain.nx;
  picture.field.resize(nx, fluid.domain.ny, kLanes);
  parallelFor(pool, fluid.domain.ny, kLanes * nx, [&](int j) {
    const std::array rows{fluid["red"].row(j), fluid["green"].row(j), fluid["blue"].row(j), fluid["smoke"].row(j)};
    float* out = &picture.field.values[kLanes * j * nx];
    for (int i = 0; i < nx; ++i) store(out + kLanes * i, Float4{rows[0][i], rows[1][i], rows[2][i], rows[3][i]});
  });
}

void drawArrows(const Fluid& fluid, Picture& picture) {
  const int spacing = picture.arrowSpacing = arrowSpacingFor(fluid.domain);
  Image& arrows = picture.arrows;
  arrows.resize(fluid.domain.nx / spacing, fluid.domain.ny / spacing, 2);
  const Velocity<2>& velocity = fluid.velocity;
  const int toNextFace = velocity.isStaggered() ? 1 : 0;
  auto out = arrows.values.begin();
  for (int row = 0, j = spacing / 2; row < arrows.height; ++row, j += spacing) {
    for (int column = 0, i = spacing / 2; column < arrows.width; ++column, i += spacing) {
      *out++ = (velocity[kX](i, j) + velocity[kX](i + toNextFace, j)) / 2;
      *out++ = (velocity[kY](i, j) + velocity[kY](i, j + toNextFace)) / 2;
    }
  }
}

void drawCloseUp(const Fluid& fluid, const ViewSettings& view, Picture& picture) {
  // In cells. No screen has room for the numbers of more.
  constexpr int kReach = 48;
  const Domain& domain = fluid.domain;
  if (static_cast<float>(std::min(domain.nx, domain.ny)) > kReach * view.magnification / 2) return;
  const auto first = [](float centre, int cells) {
    return std::clamp(static_cast<int>(centre * static_cast<float>(cells)) - kReach, 0,
                      std::max(cells - 2 * kReach, 0));
  };
  CloseUp& near = picture.closeUp;
  near.i = first(view.centreX, domain.nx);
  near.j = first(view.centreY, domain.ny);
  near.isStaggered = fluid.velocity.isStaggered();
  near.samples.resize(std::min(domain.nx, 2 * kReach) + 1, std::min(domain.ny, 2 * kReach) + 1, 3);
  auto out = near.samples.values.begin();
  const Image& field = picture.field;
  for (int j = near.j; j < near.j + near.samples.height; ++j) {
    for (int i = near.i; i < near.i + near.samples.width; ++i) {
      *out++ = fluid.velocity[kX](i, j);
      *out++ = fluid.velocity[kY](i, j);
      *out++ = i < domain.nx && j < domain.ny ? field.values[(j * domain.nx + i + 1) * field.channels - 1] : 0;
    }
  }
}

}  // namespace

Range extentOf(const Grid<2>& field) {
  Range extent{field(0, 0), field(0, 0)};
  for (int j = 0; j < field.samples().y; ++j) {
    const auto [low, high] = std::ranges::minmax(std::span(field.row(j), field.samples().x));
    extent = {std::min<double>(extent.min, low), std::max<double>(extent.max, high)};
  }
  return extent;
}

void drawField(ThreadPool& pool, const Grid<2>& field, Picture& picture) {
  const int nx = field.nx();
  picture.field.resize(nx, field.ny(), 1);
  parallelFor(pool, field.ny(), nx, [&](int j) { std::copy_n(field.row(j), nx, &picture.field.values[j * nx]); });
  picture.largestMagnitude = maxAbs(pool, field);
  picture.rootMeanSquare = static_cast<float>(std::sqrt(sumOfSquares(pool, field) / nx / field.ny()));
}

int arrowSpacingFor(const Domain& domain) { return (domain.ny + kMostArrowsHigh - 1) / kMostArrowsHigh; }

void drawPicture(Flow& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture) {
  Lease scratch = flow.work.lease();
  picture.domain = flow.fluid.domain;
  if (shown.name == "smoke" && flow.settings.colored && view.colormap == Colormap::automatic) {
    drawColoredSmoke(flow.pool, flow.fluid, picture);
  } else {
    const double datum = flow.fluid.datumOf(shown);
    const Grid<2>& stored = gridNamed(flow, shown.name, scratch);
    if (datum != 0)
      assign(flow.pool, scratch,
             [add = static_cast<float>(datum), values = stored.reader()](const Quad& q) { return values[q] + add; });
    const Grid<2>& field = datum != 0 ? scratch : stored;
    drawField(flow.pool, field, picture);
    if (shown.colorRange == ColorRange::extremes) picture.extent = extentOf(field);
  }
  if (view.streamlines && flow.level() == nullptr)
    flow.streamFunction.draw(flow.pool, flow.fluid.velocity, flow.obstacles(), view.lines, picture);
  followStreaklines(flow, view);
  if (flow.streaklines) flow.streaklines->draw(picture);
  if (view.numbers) drawCloseUp(flow.fluid, view, picture);
  if (view.arrows) {
    drawArrows(flow.fluid, picture);
    picture.fullSpeed = maxAbs(flow.pool, gridNamed(flow, "speed", scratch));
  }
  picture.solids = flow.solids.image();
  const Tracers& tracers = flow.tracers;
  for (int k = 0; k < tracers.count(); ++k) picture.dots.push_back({{tracers.x()[k], tracers.y()[k]}, Dot::kTracer});
}

}  // namespace eddy
