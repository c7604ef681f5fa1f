// Works out the light that the renderer cannot: the shadow of the smoke, on itself and on the ground.
#include "engines/exports.hpp"
#include "engines/volcano/volcano_engine.hpp"
#include "numerics/fields.hpp"

namespace eddy {
namespace {

// More add nothing that can be seen.
constexpr int kMostDrawn = 60'000;
// The optical depth that a fresh puff adds to its cell.
constexpr float kPuffDepth = 0.035F;

int strideFor(const Swarm& swarm) { return swarm.count() / kMostDrawn + 1; }

// From 1 at birth to 0 at the end of a life.
Float4 thicknessAt(Float4 lifeUsed) { return clamp(2.2F * (1.0F - lifeUsed), 0, 1); }

}  // namespace

// The sun is low, so its light is followed across the cube a column at a time, dimming by Beer's law.
void VolcanoEngine::findSunlight() {
  const int n = sunlight_.n();
  const float perLength = static_cast<float>(n) / width_;
  std::ranges::fill(smokeDepth_.values(), 0.0F);
  for (int first = 0; first < smoke_.count(); first += kLanes) {
    const Vec4x3 at = perLength * smoke_.vectors(Swarm::kX, first);
    const Int4 isInside = (min(at.x, at.y) >= 0.0F) & (max(max(at.x, at.y), at.z) < static_cast<float>(n));
    const Int4 cells = Cube::cellsOf(at, n);
    const Float4 depth = where(smoke_.living(first) & isInside,
                               kPuffDepth * thicknessAt(smoke_.four(Swarm::kAge, first) / settings_.smokeLife));
    for (int lane = 0; lane < kLanes; ++lane) smokeDepth_.data()[cells[lane]] += depth[lane];
  }
  // It comes from low y, so each row of constant y needs only the one before it.
  const Vec4x3 towardsSun =
      (1 / -Landscape::kSun[1]) * splat3(Landscape::kSun[0], Landscape::kSun[1], Landscape::kSun[2]);
  for (int row = 0; row < n; ++row) {
    for (int layer = 0; layer < n; ++layer) {
      for (int i = 0; i < n; i += kLanes) {
        const Vec4x3 before =
            Vec4x3{toFloat(kLaneIndex + i), splat(static_cast<float>(row)), splat(static_cast<float>(layer))} +
            towardsSun;
        const Float4 depth = smokeDepth_.at(before);
        sunlight_.set((layer * n + row) * n + i,
                      row == 0 ? splat(1) : flushTiny(sunlight_.at(before) / (1.0F + depth + 0.5F * depth * depth)));
      }
    }
  }
}

void VolcanoEngine::drawGround(Landscape& landscape) {
  lavaCover_.fill(0);
  lavaHeat_.fill(0);
  const int stride = strideFor(lava_);
  for (int first = 0; first < lava_.count(); first += kLanes * stride) {
    const Vec4x3 at = lava_.vectors(Swarm::kX, first);
    const Int4 isFlowing = lava_.living(first) & (at.z < terrain_.under({at.x, at.y}).height + scene_->domain.dx / 4);
    for (int lane = 0; lane < kLanes; ++lane) {
      if (isFlowing[lane] == 0) continue;
      terrain_.spread(lavaCover_, {at.x[lane], at.y[lane]}, static_cast<float>(stride));
      terrain_.spread(lavaHeat_, {at.x[lane], at.y[lane]},
                      static_cast<float>(stride) * (lava_[Swarm::kTemperature][first + lane] - kAirTemperature));
    }
  }
  Image& image = landscape.ground;
  image.resize(lavaCover_.nx(), lavaCover_.ny(), kLanes);
  const float dx = scene_->domain.dx;
  // Half a particle covers half a cell, on a grid of 160.
  const float halfCover = 0.5F * std::pow(160 * dx / width_, 2.0F);
  forEachQuad(*pool_, lavaCover_, [&](const Quad& q) {
    const Vec4x2 place = dx * q.position(lavaCover_.offset());
    const Float4 height = terrain_.height.reader()[q];
    const Float4 warmth =
        (lavaHeat_.reader()[q] + halfCover * terrain_.warmth.reader()[q]) / (lavaCover_.reader()[q] + halfCover);
    const Float4 sun = sunlight_.at((static_cast<float>(sunlight_.n()) / width_) * Vec4x3{place.x, place.y, height} -
                                    splat3(0.5F, 0.5F, 0.5F));
    for (int lane = 0; lane < kLanes && q.inside[lane] != 0; ++lane) {
      store(&image.values[kLanes * (q.j * image.width + q.i + lane)],
            Float4{height[lane] / width_, terrain_.deposit.reader()[q][lane] / width_, kAirTemperature + warmth[lane],
                   sun[lane]});
    }
  });
}

void VolcanoEngine::drawParticles(Landscape& landscape) const {
  landscape.lava.clear();
  landscape.smoke.clear();
  for (int k = 0; k < lava_.count(); k += strideFor(lava_)) {
    const auto of = [&](Swarm::Column column) { return lava_[column][k] / width_; };
    landscape.lava.push_back({{of(Swarm::kX), of(Swarm::kY), of(Swarm::kZ)},
                              lava_[Swarm::kTag][k],
                              {of(Swarm::kU), of(Swarm::kV), of(Swarm::kW), lava_[Swarm::kTemperature][k]}});
  }
  const float cells = static_cast<float>(sunlight_.n());
  for (int first = 0; first < smoke_.count(); first += kLanes * strideFor(smoke_)) {
    const Vec4x3 at = (1 / width_) * smoke_.vectors(Swarm::kX, first);
    const Vec4x3 inCube = cells * at - splat3(0.5F, 0.5F, 0.5F);
    const Float4 age = smoke_.four(Swarm::kAge, first);
    const Float4 sun = sunlight_.at(inCube);
    const Float4 sky =
        1.0F / (1.0F + smokeDepth_.at(inCube + splat3(0, 0, 1)) + smokeDepth_.at(inCube + splat3(0, 0, 2.5F)));
    const Float4 thickness = thicknessAt(age / settings_.smokeLife);
    for (int lane = 0; lane < std::min(kLanes, smoke_.count() - first); ++lane) {
      landscape.smoke.push_back({{at.x[lane], at.y[lane], at.z[lane]},
                                 smoke_[Swarm::kTag][first + lane],
                                 {age[lane], thickness[lane], sun[lane], sky[lane]}});
    }
  }
}

void VolcanoEngine::draw(const FieldSpec&, const ViewSettings&, Picture& picture) {
  picture.domain = scene_->domain;
  drawField(*pool_, terrain_.height, picture);
  Landscape& landscape = picture.landscape;
  findSunlight();
  drawGround(landscape);
  drawParticles(landscape);
  landscape.ventHeight = ventPosition()[2] / width_;
  const auto isFresh = [](float age) { return age < 1.5F; };
  const auto fresh = static_cast<float>(std::ranges::count_if(lava_.values(Swarm::kAge), isFresh));
  landscape.glow = fresh / (fresh + 1500);
}

}  // namespace eddy
