#include "render/volume_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/colormap_texture.hpp"

namespace eddy {
namespace {

// A denser screen gains nothing from more rays.
constexpr float kMostRays = 2.1e6F;
constexpr float kSlicePixels = 900;

// In cells: a box around all that a ray can meet, but for the slice.
Bounds<3> contentsOf(const Volume& volume) {
  Bounds<3> all{cornerOf(volume.air.size), {}};
  for (const Voxels* voxels :
       {volume.liquid.empty() ? &volume.air : &volume.liquid, &volume.vortices, volume.solids.get()}) {
    for (int axis = 0; voxels != nullptr && !voxels->empty() && axis < 3; ++axis) {
      all.low[axis] = std::max(std::min(all.low[axis], voxels->occupied.low[axis] - 1), 0.0F);
      all.high[axis] =
          std::min(std::max(all.high[axis], voxels->occupied.high[axis] + 1), cornerOf(volume.air.size)[axis]);
    }
  }
  return all;
}

float bloomOf(const Pane& pane) { return pane.scene->read(viewTable()).bloom; }

}  // namespace

VolumeRenderer::VolumeRenderer() {
  uploadColormap(Colormap::flame, flame_);
  uploadColormap(Colormap::inferno, speeds_);
}

void VolumeRenderer::upload(std::size_t index, const Pane& pane,
                            const std::function<void(const gl::Target&)>& drawSlice) {
  View& view = views_[index];
  const Volume& volume = pane.picture.volume;
  const auto send = [](const Voxels& voxels, gl::VolumeTexture& texture) {
    if (!voxels.empty()) texture.assign(voxels.size, voxels.cells);
  };
  send(volume.air, view.air);
  send(volume.tint, view.tint);
  send(volume.liquid, view.liquid);
  send(volume.vortices, view.vortices);
  if (std::exchange(view.uploadedSolids, volume.solids) != volume.solids && volume.solids)
    send(*volume.solids, view.solids);
  uploadColormap(pane.scale.map, view.colormap);

  view.viewpoint = {};
  const Domain& flat = pane.picture.domain;
  const bool hasSlice = spaceOf(*pane.scene).hasSlice;
  const float scale = hasSlice ? kSlicePixels / std::max(flat.width(), flat.height()) : 0;
  view.slice.assign(std::max(static_cast<int>(scale * flat.width()), 1),
                    std::max(static_cast<int>(scale * flat.height()), 1), gl::kBytes);
  if (hasSlice) drawSlice(view.slice);
}

gl::Program& VolumeRenderer::inBox(gl::Program& program, const View& view, const Pane& pane,
                                   const Camera& camera) const {
  const Volume& volume = pane.picture.volume;
  const SpaceSettings space = spaceOf(*pane.scene);
  const Slice<3>& slice = camera.slice;
  return program.use()
      .set("eye", camera.eye)
      .set("right", camera.axes[kX])
      .set("up", camera.axes[kY])
      .set("forward", camera.axes[kZ])
      .set("lens", camera.lens)
      .set("cells", cornerOf(volume.air.size))
      .set("air", view.air)
      .set("vortices", view.vortices)
      .set("solids", view.solids)
      .set("hasVortices", !volume.vortices.empty())
      .set("liquid", view.liquid)
      .set("hasLiquid", !volume.liquid.empty())
      .set("look", static_cast<int>(pane.scene->read(viewTable()).look))
      .set("hasSolids", volume.solids != nullptr)
      .set("extinction", Volume::kDensest * space.opacity / static_cast<float>(volume.domain.ny))
      .set("sliceAxis", space.hasSlice ? slice.axis : -1)
      .set("sliceAt", slice.inBox({})[slice.axis]);
}

// Particles are sorted from the back to the front, and the far ones must be drawn first.
void VolumeRenderer::drawDots(View& view, const Pane& pane, const Camera& camera, Vec2 pixels) {
  std::vector<Float4> dots = pane.picture.volume.dots;
  if (camera.axes[kZ].z > 0) std::ranges::reverse(dots);
  view.dots.assign(std::span<const Float4>(dots));
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  view.dots.draw(inBox(dots_, view, pane, camera).set("pixels", pixels).set("speeds", speeds_));
  glDisable(GL_BLEND);
}

void VolumeRenderer::march(View& view, const Pane& pane, const Camera& camera, Vec2 size) {
  const Volume& volume = pane.picture.volume;
  const auto pixels = [&](float length) { return std::max(static_cast<int>(view.fraction * length), 1); };
  view.picture.assign(pixels(size.x), pixels(size.y), gl::kBytes);
  view.picture.bind();
  const Bounds<3> contents = contentsOf(volume);
  const bool isBySpeed = pane.scale.label == kVortexSpeed;
  const ViewSettings settings = pane.scene->read(viewTable());
  const bool mapsSmoke = settings.colormap != Colormap::automatic && !isBySpeed && settings.field == ViewedField::smoke;
  std::optional<gl::Program>& rays = rays_[volume.liquid.empty() ? 0 : 1];
  if (!rays)
    rays.emplace(gl::Program::Files{"cover"}, gl::Program::Files{"box", "box_light", "box_surfaces",
                                                                 volume.liquid.empty() ? "box_smoke" : "box_liquid"});
  inBox(*rays, view, pane, camera)
      .set("low", contents.low)
      .set("high", contents.high)
      .set("sun", Volume::kSun)
      .set("fire", volume.fire)
      .set("tint", view.tint)
      .set("slice", view.slice)
      .set("colormap", view.colormap)
      .set("flame", flame_)
      .set("hasTint", !volume.tint.empty())
      .set("smokeScale", mapsSmoke ? Volume::kDensest : 0.0F)
      .set("speedScale", isBySpeed ? volume.fullSpeed / pane.scale.high : 0.0F)
      .set("isFine", view.fraction > 0.6F)
      .drawQuads();
  if (!volume.dots.empty()) drawDots(view, pane, camera, view.fraction * size);
  view.bloom.begin(size.x / size.y, false, false);
  if (bloomOf(pane) == 0) return;
  fire_.use().set("scene", view.picture).drawQuads();
  view.bloom.spread();
}

void VolumeRenderer::draw(std::size_t index, const Pane& pane, const Camera& camera, Vec2 size, Detail* detail,
                          const std::function<void()>& directToScreen) {
  View& view = views_[index];
  const std::array viewpoint{camera.eye.x, camera.eye.y, camera.eye.z, size.x, size.y};
  const bool hasMoved = std::exchange(view.viewpoint, viewpoint) != viewpoint;
  if (detail != nullptr && hasMoved) detail->noteMovement();
  // In sixteenths, so that the texture is seldom made anew.
  const float fraction = detail != nullptr ? std::ceil(16 * detail->fraction()) / 16 : 1;
  if (hasMoved || (fraction == 1 && view.fraction < 1)) {
    view.fraction = fraction;
    march(view, pane, camera,
          (detail != nullptr ? std::min(std::sqrt(kMostRays / (size.x * size.y)), 1.0F) : 1) * size);
  }
  if (detail != nullptr) detail->noteDrawn(view.fraction);
  directToScreen();
  finish_.use()
      .set("scene", view.picture)
      .set("glow", view.bloom.glow())
      .set("bloom", 1.5F * bloomOf(pane))
      .drawQuads();
}

}  // namespace eddy
