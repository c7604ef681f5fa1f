#include "engines/mac/liquid_picture.hpp"

#include <array>

#include "engines/drawing.hpp"
#include "engines/mac/body_forces.hpp"
#include "engines/mac/liquid.hpp"
#include "numerics/distance.hpp"
#include "numerics/interpolation.hpp"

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
    for (int i = 0; i < image.width; ++i) {
      float above = 0;
      for (int di = -2; di <= 2 && j + 1 < image.height; ++di) above += pixel(i + di, j + 1)[kDepth] / 5;
      const float wet = std::clamp(0.5F - pixel(i, j)[kLevel], 0.0F, 1.0F);
      pixel(i, j)[kDepth] = wet > 0 ? above + wet : kept * above;
    }
  }
}

// A tap has no particles, and takes its colour straight from the scene.
void drawDye(const Staggered<2>& flow, const Grid<2>& level, Image& image) {
  constexpr Float4 kUsualDye{0.95F, 0.12F, 0.42F, 1};
  const Fluid<2>& fluid = flow.fluid;
  image.resize(fluid.domain.nx, fluid.domain.ny, kLanes);
  const auto draw = [&](const Quad& q, Int4 lanes, const auto& valuesOf) {
    std::array<Float4, kLanes> channels{};
    for (const auto& [spec, grid] : fluid.scalars) {
      if (spec->key() == "smoke") channels[spec->tint < 0 ? 3 : spec->tint] = valuesOf(*spec, grid);
    }
    forEachLane(lanes, [&](int lane) {
      const Float4 own{channels[0][lane], channels[1][lane], channels[2][lane], channels[3][lane]};
      store(&image.values[kLanes * (q.j * image.width + q.i + lane)], flow.settings.colored ? own : own[3] * kUsualDye);
    });
  };
  forEachQuad(flow.pool, fluid["smoke"], [&](const Quad& q) {
    draw(q, q.inside, [&](const FieldSpec&, const Grid<2>& grid) { return grid.reader()[q]; });
  });
  for (const Solid<2>& tap : flow.solids.taps()) {
    forEachPeriodicCopy(fluid.domain, tap.shape, [&](const Shape& shape) {
      forEachQuadIn(fluid["smoke"], boundsInCells(shape, fluid.domain.dx, 2), [&](const Quad& q) {
        const Vec4x2 points = fluid.domain.dx * q.position(offsetOf<2>(Site::centre));
        const Int4 isTap = (signedDistance(shape, points) < 0.0F) | (level.reader()[q] > 0.5F);
        draw(q, q.inside & isTap, [&](const FieldSpec& field, const Grid<2>&) {
          return evaluate(tap.item->fluid, field, points, flow.time);
        });
      });
    });
  }
}

}  // namespace

void drawLiquid(Staggered<2>& flow, const Grid<2>& surface, const Grid<2>& whiteness, Look look, Picture& picture) {
  const Domain& domain = flow.fluid.domain;
  const float fallSpeed = flow.mac.gravity > 0 ? flow.fallSpeed() : INFINITY;
  Lease level = flow.work.lease();
  copy(flow.pool, surface, level);
  includeTaps(flow, level, [](Float4 phi, Float4 distance) { return min(phi, distance); });
  if (flow.scene->hasDye) drawDye(flow, surface, picture.dye);
  Image& image = picture.liquid;
  image.resize(domain.nx, domain.ny, kChannels);
  const auto u = readersAt(flow.fluid.velocity, Site::centre);
  const Grid<2>* temperature = flow.fluid.find("temperature");
  const Range heat = look == Look::lava && temperature != nullptr ? extentOf(*temperature) : Range{0, 0};
  const auto warmthAt = [&](const Quad& q) {
    if (heat.max == heat.min) return splat(0.5F);
    return (temperature->reader()[q] - static_cast<float>(heat.min)) / static_cast<float>(heat.max - heat.min);
  };
  forEachQuad(flow.pool, whiteness, [&, phi = level.reader(), foam = whiteness.reader()](const Quad& q) {
    const Float4 speed = look == Look::lava ? warmthAt(q) : sqrt(lengthSquared(vectorsAt(u, q))) / fallSpeed;
    for (int lane = 0; lane < kLanes && q.inside[lane] != 0; ++lane) {
      store(&image.values[kChannels * (q.j * domain.nx + q.i + lane)],
            Float4{phi[q][lane], foam[q][lane], 0, speed[lane]});
    }
  });
  addDepth(image, flow.scene->hasAir() ? 0.92F : 0.5F);
}

void drawPicture(Liquid& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture) {
  drawPicture(static_cast<Flow<2>&>(flow), shown, view, picture);
  drawBodies(flow, view, picture);
  Lease scratch = flow.work.lease();
  if (shown.name == "smoke") {
    flow.surface.computeOccupancy(scratch);
    addTaps(flow, scratch);
    drawField(flow.pool, scratch, picture);
  }
  transferOf(flow).depositTotal(flow.particles, Liquid::kFoam, scratch, Liquid::kVolume);
  drawLiquid(flow, flow.surface.level, scratch, view.look, picture);
  const float fallSpeed = flow.fallSpeed();
  for (int first = 0; first < flow.particles.count(); first += kLanes) {
    const Float4 height = Sampler(flow.surface.level).at(flow.particles.positions(first));
    for (int lane = 0, k = first; lane < kLanes && k < flow.particles.count(); ++lane, ++k) {
      const float speed = length(Vec2{flow.particles[Particles::kU][k], flow.particles[Particles::kV][k]}) / fallSpeed;
      if (view.markers || view.look == Look::cells) {
        picture.dots.push_back({flow.particles.position(k), 0.8F + speed});
      } else if (height[lane] >= kSprayLevel) {
        picture.dots.push_back({flow.particles.position(k), Dot::kSpray});
      }
    }
  }
}

}  // namespace eddy
