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

void Liquid::draw(const Velocity<2>& velocity, bool withMarkers, Picture& picture) {
  const Domain& domain = obstacles_->domain;
  const float fallSpeed = std::sqrt(std::max(settings_.gravity, 1e-9F) * domain.height());
  Lease whiteness = work_->lease();
  transfer_.depositTotal(particles_, kFoam, whiteness, kVolume);
  Image& image = picture.liquid;
  image.resize(domain.nx, domain.ny, kChannels);
  const SiteReader u(velocity[kX], Site::centre);
  const SiteReader v(velocity[kY], Site::centre);
  forEachQuad(*pool_, whiteness, [&, phi = surface_.level.reader(), foam = whiteness.reader()](const Quad& q) {
    const Float4 speed = sqrt(lengthSquared(Vec4x2{u[q], v[q]})) / fallSpeed;
    for (int lane = 0; lane < kLanes && q.inside[lane] != 0; ++lane) {
      store(&image.values[kChannels * (q.j * domain.nx + q.i + lane)],
            Float4{phi[q][lane], foam[q][lane], 0, speed[lane]});
    }
  });
  addDepth(image);

  for (int first = 0; first < particles_.count(); first += kLanes) {
    const Float4 height = Sampler(surface_.level).at(particles_.positions(first));
    for (int lane = 0, k = first; lane < kLanes && k < particles_.count(); ++lane, ++k) {
      const float speed = length(Vec2{particles_[Particles::kU][k], particles_[Particles::kV][k]}) / fallSpeed;
      if (withMarkers) {
        picture.dots.push_back({particles_.position(k), 0.8F + speed});
      } else if (height[lane] >= kSprayLevel) {
        picture.dots.push_back({particles_.position(k), Dot::kSpray});
      }
    }
  }
}

}  // namespace eddy
