#include "engines/drawing.hpp"
#include "engines/mac/liquid.hpp"
#include "numerics/interpolation.hpp"

namespace eddy {
namespace {

enum Channel : std::uint8_t { kLevel, kWhiteness, kDepth, kSpeed, kChannels };

// Light comes from the air above and spreads sideways as it goes down, so a drop casts only a soft shadow.
void addDepth(Image& image) {
  const auto pixel = [&](int i, int j) {
    return &image.values[kChannels * (j * image.width + std::clamp(i, 0, image.width - 1))];
  };
  for (int j = image.height - 1; j >= 0; --j) {
    for (int i = 0; i < image.width; ++i) {
      float above = 0;
      for (int di = -2; di <= 2 && j + 1 < image.height; ++di) above += pixel(i + di, j + 1)[kDepth] / 5;
      const float wet = std::clamp(0.5F - pixel(i, j)[kLevel], 0.0F, 1.0F);
      pixel(i, j)[kDepth] = wet > 0 ? above + wet : 0.5F * above;
    }
  }
}

}  // namespace

void drawPicture(Liquid& flow, const FieldSpec& shown, const ViewSettings& view, Picture& picture) {
  drawPicture(static_cast<Flow&>(flow), shown, view, picture);
  if (shown.name == "smoke") {
    Lease occupancy = flow.work.lease();
    flow.surface.computeOccupancy(occupancy);
    drawField(flow.pool, occupancy, picture);
  }
  const Domain& domain = flow.fluid.domain;
  const float fallSpeed = flow.fallSpeed();
  Lease whiteness = flow.work.lease();
  flow.transfer.depositTotal(flow.particles, Liquid::kFoam, whiteness, Liquid::kVolume);
  Image& image = picture.liquid;
  image.resize(domain.nx, domain.ny, kChannels);
  const auto u = readersAt(flow.fluid.velocity, Site::centre);
  forEachQuad(flow.pool, whiteness, [&, phi = flow.surface.level.reader(), foam = whiteness.reader()](const Quad& q) {
    const Float4 speed = sqrt(lengthSquared(vectorsAt(u, q))) / fallSpeed;
    for (int lane = 0; lane < kLanes && q.inside[lane] != 0; ++lane) {
      store(&image.values[kChannels * (q.j * domain.nx + q.i + lane)],
            Float4{phi[q][lane], foam[q][lane], 0, speed[lane]});
    }
  });
  addDepth(image);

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
