// From either kind of liquid to the plain data of a `Picture`.
#include <array>

#include "engines/drawing.hpp"
#include "engines/mac/body_forces.hpp"
#include "engines/mac/liquid.hpp"
#include "engines/mac/taps.hpp"
#include "engines/mac/vof.hpp"
#include "engines/volume_drawing.hpp"
#include "numerics/distance.hpp"
#include "numerics/fields.hpp"
#include "numerics/heights.hpp"
#include "numerics/interpolation.hpp"
#include "numerics/periodic.hpp"

namespace eddy {
namespace {

enum Channel : std::uint8_t { kLevel, kWhiteness, kDepth, kSpeed, kChannels };

// Light comes from the air above and spreads sideways as it goes down, so a drop casts only a soft shadow.
// Past each cell of air, the shade fades to `kept` of itself.
void addDepth(Image& image, float kept) {
  const auto pixel = [&](int i, int j) {
    return &image.values[kChannels * (j * image.width + std::clamp(i, 0, image.width - 1))];
  };
  for (int j = image.height - 1; j >= 0; --j) {
    offerPause();
    for (int i = 0; i < image.width; ++i) {
      float above = 0;
      for (int di = -2; di <= 2 && j + 1 < image.height; ++di) above += pixel(i + di, j + 1)[kDepth] / 5;
      const float wet = std::clamp(0.5F - pixel(i, j)[kLevel], 0.0F, 1.0F);
      pixel(i, j)[kDepth] = wet > 0 ? above + wet : kept * above;
    }
  }
}

template <int D>
void drawDye(const Staggered<D>& flow, const Slice<D>& slice, const Grid<2>& level, Image& image) {
  constexpr Float4 kUsualDye{0.95F, 0.12F, 0.42F, 1};
  const Fluid<D>& fluid = flow.fluid;
  image.resize(slice.domain.nx, slice.domain.ny, kLanes);
  const auto draw = [&](const Quad& q, Int4 lanes, const FieldSpec& field, Float4 values) {
    forEachLane(lanes, [&](int lane) {
      float* pixel = &image.values[kLanes * (q.j * image.width + q.i + lane)];
      flow.settings.colored ? void(pixel[field.tint < 0 ? 3 : field.tint] = values[lane])
                            : store(pixel, values[lane] * kUsualDye);
    });
  };
  for (const auto& [spec, grid] : fluid.scalars) {
    if (spec->key() != "smoke") continue;
    const Grid<2>& flat = slice.of(grid);
    forEachQuad(flow.pool, flat, [&](const Quad& q) { draw(q, q.inside, *spec, flat.reader()[q]); });
    // In 2D a tap is drawn as liquid. It has no particles, and takes its colour straight from the scene.
    for (const Solid<D>& tap : flow.solids.taps().first(D == 2 ? flow.solids.taps().size() : 0)) {
      forEachPeriodicCopy(fluid.domain, tap.shape, [&](const Shape& shape) {
        forEachQuadIn(flat, boundsInCells(shape, fluid.domain.dx, 2), [&](const Quad& q) {
          const Vec4x2 points = fluid.domain.dx * q.position(offsetOf<2>(Site::centre));
          const Int4 isTap = (signedDistance(shape, points) < 0.0F) | (level.reader()[q] > 0.5F);
          draw(q, q.inside & isTap, *spec, evaluate(tap.item->fluid, *spec, points, flow.time));
        });
      });
    }
  }
}

// For glowing wax, its warmth; and else the speed, as a fraction of a fall's.
template <int D>
void findLiveliness(Staggered<D>& flow, Look look, Grid<D>& liveliness) {
  const Grid<D>* temperature = flow.fluid.find("temperature");
  if (look != Look::lava) {
    computeSpeed(flow.pool, flow.fluid.velocity, liveliness);
    return scale(flow.pool, liveliness, flow.mac.gravity > 0 ? 1 / flow.fallSpeed() : 0);
  }
  const Range heat = temperature != nullptr ? extentOf(*temperature) : Range{0, 0};
  assign(flow.pool, liveliness, [=](const Quad& q) {
    if (heat.max == heat.min) return splat(0.5F);
    return (temperature->reader()[q] - static_cast<float>(heat.min)) / static_cast<float>(heat.max - heat.min);
  });
}

// From the distance to the surface, and from how white the liquid is.
template <int D>
void drawLiquid(Staggered<D>& flow, const Grid<D>& surface, const Grid<D>& whiteness, const ViewSettings& view,
                Picture& picture) {
  const Slice<D> slice(flow.fluid.domain, view.space);
  Lease level = flow.work.lease();
  Lease liveliness = flow.work.lease();
  copy(flow.pool, surface, level);
  if (D == 2) includeTaps(flow, level, [](Float4 phi, Float4 distance) { return min(phi, distance); });
  findLiveliness(flow, view.look, liveliness);
  if (flow.scene->hasDye) drawDye(flow, slice, slice.of(surface), picture.dye);
  Image& image = picture.liquid;
  image.resize(slice.domain.nx, slice.domain.ny, kChannels);
  parallelFor(flow.pool, image.height, image.width, [&](int j) {
    for (int i = 0; i < image.width; ++i) {
      const Index<D> cell = slice.cellAt(i, j);
      store(&image.values[kChannels * (j * image.width + i)],
            Float4{level[cell], whiteness[cell], 0, liveliness[cell]});
    }
  });
  // No light falls along a level slice.
  if (slice.axes.y == kY) addDepth(image, flow.scene->hasAir() ? 0.92F : 0.5F);
  if constexpr (D == 3) {
    if (view.space.showing != Showing::flat)
      drawLiquidVolume(flow, view, level, view.look == Look::lava ? liveliness : whiteness, picture.volume);
  }
}

template <int D>
void drawParticles(const Liquid<D>& flow, const ViewSettings& view, Picture& picture) {
  // In a box, more would only hide each other.
  constexpr int kMostInBox = 150'000;
  const Particles<D>& particles = flow.particles;
  const bool showsAll = view.markers || view.look == Look::cells;
  const DotPainter<D> paint(flow.fluid.domain, view, picture);
  const Sampler level(flow.surface.level);
  const int stride = D == 3 && showsAll ? particles.count() / kMostInBox + 1 : 1;
  for (int first = 0; first < particles.count(); first += kLanes) {
    offerPauseAt(first);
    const Int4 isShown =
        showsAll ? (kLaneIndex + first) % stride == 0 : level.at(particles.positions(first)) >= kSprayLevel;
    forEachLane(isShown & (kLaneIndex + first < particles.count()), [&](int lane) {
      paint(particles.position(first + lane),
            showsAll ? 0.8F + length(particles.velocity(first + lane)) / flow.fallSpeed() : Dot::kSpray);
    });
  }
}

}  // namespace

template <int D>
void drawPicture(Liquid<D>& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture) {
  drawPicture(static_cast<Flow<D>&>(flow), shown, view, picture);
  drawBodies(flow, view, picture);
  Lease scratch = flow.work.lease();
  if (shown.name == "smoke") {
    flow.surface.computeOccupancy(scratch);
    addTaps(flow, scratch);
    drawField(flow.pool, Slice<D>(flow.fluid.domain, view.space).of(scratch), picture);
  }
  flow.depositor.findTotal(flow.particles, Liquid<D>::kFoam, scratch, Liquid<D>::kVolume);
  drawLiquid(flow, flow.surface.level, scratch, view, picture);
  drawParticles(flow, view, picture);
}

template <int D>
void drawPicture(VolumeOfFluid<D>& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture) {
  drawPicture(static_cast<Flow<D>&>(flow), shown, view, picture);
  drawBodies(flow, view, picture);
  const Grid<D>& surface = *flow.findSurface();
  Lease scratch = flow.work.lease();
  if (shown.name == "smoke") {
    computeOccupancy(flow, scratch);
    drawField(flow.pool, Slice<D>(flow.fluid.domain, view.space).of(scratch), picture);
  }
  // Specks show as mist and foam.
  assign(flow.pool, scratch, [f = flow.fraction.reader(), v = flow.volumes.reader()](const Quad& q) {
    return where(isSpeck<D>(f, q) & (v[q] == 1.0F), min(f[q], 1.0F - f[q]));
  });
  drawLiquid(flow, surface, scratch, view, picture);
  picture.hasAir = flow.hasAir();
}

EDDY_OVERLOAD_IN_2D_AND_3D(void, drawPicture, Liquid, const FieldSpec&, const ViewSettings&, Picture&);
EDDY_OVERLOAD_IN_2D_AND_3D(void, drawPicture, VolumeOfFluid, const FieldSpec&, const ViewSettings&, Picture&);

}  // namespace eddy
