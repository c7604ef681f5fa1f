#include "render/renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "render/colormap_texture.hpp"

namespace eddy {
namespace {

void uploadImage(const Image& image, gl::Texture& texture) {
  if (image.width > 0 && image.handle == 0)
    texture.assign(image.width, image.height, gl::floats(image.channels), image.values.data());
}

GLuint textureOf(const Image& image, const gl::Texture& uploaded) {
  return image.handle != 0 ? image.handle : uploaded.name();
}

void directToScreen(const Rect& area, const Screen& screen) {
  const auto pixels = [&](float length) { return static_cast<int>(std::lround(length * screen.pixelRatio)); };
  screen.target != nullptr ? screen.target->bind() : glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(pixels(area.x), screen.height - pixels(area.y + area.height), pixels(area.x + area.width) - pixels(area.x),
             pixels(area.y + area.height) - pixels(area.y));
}

gl::Program& withWindow(gl::Program& program, const Viewport& viewport) {
  const Rect& whole = viewport.whole;
  const Rect& seen = viewport.visible;
  return program.set(
      "window", Float4{(seen.x - whole.x) / whole.width, (whole.y + whole.height - seen.y - seen.height) / whole.height,
                       seen.width / whole.width, seen.height / whole.height});
}

}  // namespace

Renderer::Renderer() { uploadColormap(Colormap::inferno, particleColors_); }

void Renderer::draw(const Frame& frame, bool isNew, std::span<const Viewport> viewports, const Screen& screen,
                    const CameraSettings& camera, Color backdrop) {
  directToScreen({}, screen);
  glClearColor(backdrop.red, backdrop.green, backdrop.blue, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  detail.beginFrame();
  for (std::size_t k = 0; k < frame.panes.size(); ++k) {
    if (frame.panes[k].isInBox()) {
      drawBox(k, frame.panes[k], isNew, viewports[k], screen, camera);
      continue;
    }
    if (isNew || frame.panes.size() > 1) upload(frame.panes[k]);
    drawPane(frame.panes[k], viewports[k], screen, camera);
  }
}

void Renderer::drawBox(std::size_t index, const Pane& pane, bool isNew, const Viewport& viewport, const Screen& screen,
                       const CameraSettings& camera) {
  VolumeRenderer& volume = volume_ ? *volume_ : volume_.emplace();
  const auto drawSlice = [&](const gl::Target& target) {
    constexpr float kPixelRatio = 1.5F;
    Viewport all;
    all.whole = all.visible = {0, 0, static_cast<float>(target.width()) / kPixelRatio,
                               static_cast<float>(target.height()) / kPixelRatio};
    upload(pane);
    drawPane(pane, all, {target.width(), target.height(), kPixelRatio, &target}, camera);
  };
  if (isNew) volume.upload(index, pane, drawSlice);
  const Vec2 size = screen.pixelRatio * Vec2{viewport.visible.width, viewport.visible.height};
  if (size.x < 1 || size.y < 1) return;
  volume.draw(index, pane, Camera(*pane.scene, camera, viewport), size, screen.target == nullptr ? &detail : nullptr,
              [&] { directToScreen(viewport.visible, screen); });
}

void Renderer::upload(const Pane& pane) {
  const Picture& picture = pane.picture;
  if (pane.scene->isLandscape()) {
    if (std::exchange(uploadedMap_, Colormap::blackBody) != Colormap::blackBody)
      uploadColormap(Colormap::blackBody, colormap_);
    (landscape_ ? *landscape_ : landscape_.emplace()).upload(picture.landscape);
    return;
  }
  view_ = pane.scene->read(viewTable());
  // A difference is drawn as any signed field is.
  showsSmoke_ = view_.field == ViewedField::smoke && pane.scale.low >= 0;
  if (!showsSmoke_) {
    view_.shading = false;
    view_.bloom = 0;
  }
  uploadImage(picture.field, field_);
  uploadImage(picture.arrows, arrows_);
  uploadImage(picture.stream, stream_);
  if (std::exchange(uploadedSolids_, picture.solids) != picture.solids && picture.solids)
    uploadImage(*picture.solids, solids_);
  uploadImage(picture.liquid, liquid_);
  uploadImage(picture.dye, dye_);
  if (std::exchange(uploadedMap_, pane.scale.map) != pane.scale.map) uploadColormap(pane.scale.map, colormap_);
  particles_.assign(std::span(picture.dots));
  const Domain& domain = picture.domain;
  bloom_.begin(domain.width() / domain.height(), domain.isPeriodic(kX), domain.isPeriodic(kY));
  if (view_.bloom > 0) {
    withColors(lightProgram_.use(), pane).drawQuads();
    bloom_.spread();
  }
}

gl::Program& Renderer::withColors(gl::Program& program, const Pane& pane) const {
  return program.setTexture("field", textureOf(pane.picture.field, field_))
      .set("colormap", colormap_)
      .set("range", Vec2{pane.scale.low, pane.scale.high})
      .set("gamma", pane.scale.gamma)
      .set("colored", pane.picture.field.channels > 1);
}

void Renderer::drawPane(const Pane& pane, const Viewport& viewport, const Screen& screen,
                        const CameraSettings& camera) {
  const Picture& picture = pane.picture;
  if (pane.scene->isLandscape() && landscape_) {
    const Vec2 size = screen.pixelRatio * Vec2{viewport.visible.width, viewport.visible.height};
    landscape_->draw(picture.landscape, camera, colormap_, size, [&] { directToScreen(viewport.visible, screen); });
    return;
  }
  const Domain& domain = picture.domain;
  directToScreen(viewport.visible, screen);
  const auto covering = [&](gl::Program& program) -> gl::Program& {
    return withWindow(program.use(), viewport)
        .set("periodic", Vec2{domain.isPeriodic(kX) ? 1.0F : 0.0F, domain.isPeriodic(kY) ? 1.0F : 0.0F});
  };
  const bool hasLiquid = picture.liquid.width > 0;
  const bool showsLiquid = hasLiquid && showsSmoke_;
  if (!showsLiquid) {
    withColors(covering(fieldProgram_), pane)
        .set("glow", bloom_.glow())
        .set("bloom", view_.bloom)
        .set("solids", picture.solids ? solids_ : colormap_)
        .set("hasSolids", picture.solids != nullptr)
        .set("squareCells", view_.squareCells)
        .set("shading", view_.shading)
        .drawQuads();
  }
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  if (!showsLiquid) drawLines(pane, viewport, screen.pixelRatio);
  constexpr int kAirOnly = -1;
  if (hasLiquid)
    covering(liquidProgram_)
        .set("liquid", liquid_)
        .set("dye", picture.dye.width > 0 ? dye_ : liquid_)
        .set("hasAir", picture.hasAir)
        .set("hasDye", picture.dye.width > 0)
        .set("look", showsLiquid ? static_cast<int>(view_.look) : kAirOnly)
        .drawQuads();
  if (picture.solids) covering(solidsProgram_).set("solids", solids_).drawQuads();
  for (int row = 0; row < view_.tiles; ++row) {
    for (int column = 0; column < view_.tiles; ++column) {
      Viewport tile = viewport;
      tile.whole.x += static_cast<float>(column) * tile.whole.width;
      tile.whole.y -= static_cast<float>(row) * tile.whole.height;
      drawMarks(picture, tile, screen.pixelRatio);
    }
  }
  glDisable(GL_BLEND);
}

void Renderer::drawLines(const Pane& pane, const Viewport& viewport, float pixelRatio) {
  const Picture& picture = pane.picture;
  const auto draw = [&](GLuint levels, bool isStream, float scale, float shift) {
    const auto wraps = [&](bool isPeriodic) { return isPeriodic && !isStream ? 1.0F : 0.0F; };
    withWindow(linesProgram_.use(), viewport)
        .setTexture("levels", levels)
        .set("periodic", Vec2{wraps(picture.domain.isPeriodic(kX)), wraps(picture.domain.isPeriodic(kY))})
        .set("isStream", isStream)
        .set("scale", scale)
        .set("shift", shift)
        .set("pixelRatio", pixelRatio)
        .drawQuads();
  };
  // Half a step off zero, where a wall or still fluid would draw noise.
  const float perUnit = static_cast<float>(view_.lines) / (pane.scale.high - pane.scale.low);
  if (view_.contours) draw(textureOf(picture.field, field_), false, perUnit, 0.5F);
  if (picture.stream.width > 0) draw(stream_.name(), true, 1, 0.5F);
}

void Renderer::drawMarks(const Picture& picture, const Viewport& tile, float pixelRatio) {
  const Domain& domain = picture.domain;
  const Vec2 cells{static_cast<float>(domain.nx), static_cast<float>(domain.ny)};
  const float heightInPixels = tile.whole.height * pixelRatio;
  const auto placed = [&](gl::Program& program) -> gl::Program& {
    return withWindow(program.use(), tile).set("cells", cells).set("cellSize", heightInPixels / cells.y);
  };
  if (particles_.count() > 0) {
    const float meanGap = heightInPixels * std::sqrt(cells.x / cells.y / static_cast<float>(particles_.count()));
    particles_.draw(placed(particleProgram_)
                        .set("colormap", particleColors_)
                        .set("sprayColor", view_.look == Look::honey ? Vec3{0.98F, 0.66F, 0.12F} : Vec3{0.72F, 0.9F, 1})
                        .set("streakRadius", 0.9F * pixelRatio)
                        .set("usualRadius",
                             std::clamp((picture.liquid.width > 0 ? 0.09F : 0.13F) * meanGap, 0.6F, 4 * pixelRatio)));
  }
  if (picture.arrows.width > 0) {
    placed(arrowProgram_)
        .setTexture("velocity", textureOf(picture.arrows, arrows_))
        .set("spacing", picture.arrowSpacing)
        .set("fullSpeed", std::max(picture.fullSpeed, 1e-12F))
        .drawQuads(picture.arrows.width * picture.arrows.height);
  }
}

}  // namespace eddy
