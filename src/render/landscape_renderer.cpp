#include "render/landscape_renderer.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace eddy {
namespace {

constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;
// Half the narrower side of the view, at a distance of one.
constexpr float kLens = 0.36F;
constexpr float kDistance = 1.15F;
constexpr float kLowestEye = 0.06F;
// Smoke is costly to fill, and gains nothing from a denser screen.
constexpr float kMostPixels = 2.1e6F;

}  // namespace

void LandscapeRenderer::upload(const Landscape& landscape) {
  ground_.assign(landscape.ground.width, landscape.ground.height, gl::floats(4), landscape.ground.values.data());
  lavaSprites_.assign(std::span(landscape.lava));
}

// A counting sort into thin slices, the furthest first.
void LandscapeRenderer::sortSmoke(const std::vector<Sprite>& smoke, const Vec3& forward) {
  constexpr int kSlices = 2048;
  const auto sliceOf = [&](const Sprite& puff) {
    const float depth = (puff.position[0] - 0.5F) * forward[0] + (puff.position[1] - 0.5F) * forward[1] +
                        (puff.position[2] - 0.5F) * forward[2];
    return static_cast<int>(std::max(0.0F, std::min((0.5F - depth / 3) * kSlices, kSlices - 1.0F)));
  };
  std::array<int, kSlices> next{};
  for (const Sprite& puff : smoke) ++next[sliceOf(puff)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0);
  sorted_.resize(smoke.size());
  for (const Sprite& puff : smoke) sorted_[next[sliceOf(puff)]++] = puff;
  smokeSprites_.assign(std::span<const Sprite>(sorted_));
}

void LandscapeRenderer::draw(const Landscape& landscape, const CameraSettings& camera, const gl::Texture& blackBody,
                             Vec2 size, const std::function<void()>& directToScreen) {
  const float yaw = camera.yaw * kRadiansPerDegree;
  const float distance = kDistance / camera.zoom;
  // The camera stops short of the ground.
  const float pitch =
      std::max(camera.pitch * kRadiansPerDegree, std::asin(std::max((kLowestEye - camera.aim) / distance, -1.0F)));
  const Vec3 forward{-std::sin(yaw) * std::cos(pitch), std::cos(yaw) * std::cos(pitch), -std::sin(pitch)};
  const Vec3 right{std::cos(yaw), std::sin(yaw), 0};
  const Vec3 up{-std::sin(yaw) * std::sin(pitch), std::cos(yaw) * std::sin(pitch), std::cos(pitch)};
  const Vec3 eye{0.5F - distance * forward[0], 0.5F - distance * forward[1], camera.aim - distance * forward[2]};
  const auto inWorld = [&](gl::Program& program) -> gl::Program& {
    return program.use()
        .set("eye", eye)
        .set("forward", forward)
        .set("right", right)
        .set("up", up)
        .set("lens", (kLens / std::min(size.x, size.y)) * size)
        .set("sun", Landscape::kSun)
        .set("vent", Vec3{0.5F, 0.5F, landscape.ventHeight})
        .set("glow", landscape.glow)
        .set("plain", camera.isPlain)
        .set("ground", ground_)
        .set("blackBody", blackBody);
  };
  sortSmoke(landscape.smoke, forward);

  const float detail = std::min(1.0F, std::sqrt(kMostPixels / (size.x * size.y)));
  stage_.beginSolids(std::max(1, static_cast<int>(detail * size.x)), std::max(1, static_cast<int>(detail * size.y)));
  inWorld(sky_).drawQuads();
  glEnable(GL_DEPTH_TEST);
  inWorld(terrain_).drawStrips(2 * (ground_.width() + 2), ground_.height() + 1);
  stage_.beginSoftThings();
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  lavaSprites_.draw(inWorld(lava_));
  smokeSprites_.draw(inWorld(puff_));
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);

  bloom_.begin(size.x / size.y, false, false);
  fire_.use().set("scene", stage_.picture()).drawQuads();
  bloom_.spread();
  directToScreen();
  finish_.use()
      .set("scene", stage_.picture())
      .set("glow", bloom_.glow())
      .set("bloom", camera.isPlain ? 0.0F : 1.7F)
      .drawQuads();
}

}  // namespace eddy
