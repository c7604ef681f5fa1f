#include "render/renderer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace eddy {
namespace {

void uploadImage(const Image& image, gl::Texture& texture) {
  if (!image.values.empty()) texture.assign(image.width, image.height, gl::floats(image.channels), image.values.data());
}

GLuint textureOf(const Image& image, const gl::Texture& uploaded) {
  return image.handle != 0 ? image.handle : uploaded.name();
}

void directToScreen(const Rect& area, const Screen& screen) {
  const auto pixels = [&](float length) { return static_cast<int>(std::lround(length * screen.pixelRatio)); };
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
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

void Renderer::clear() {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClearColor(kBackdrop.red, kBackdrop.green, kBackdrop.blue, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Renderer::upload(const Frame& frame) {
  const Picture& picture = frame.picture;
  view_ = frame.scene->read(viewTable());
  if (view_.field != ViewedField::smoke) {
    view_.shading = false;
    view_.bloom = 0;
  }
  uploadImage(picture.field, field_);
  uploadImage(picture.arrows, arrows_);
  if (std::exchange(uploadedSolids_, picture.solids) != picture.solids && picture.solids)
    uploadImage(*picture.solids, solids_);
  uploadColormap(frame.scale.map);
  particles_.assign(picture.particles);
  const Domain& domain = picture.domain;
  bloom_.begin(domain.width() / domain.height(), domain.periodicX(), domain.periodicY());
  if (view_.bloom > 0) {
    withColors(lightProgram_.use(), frame).drawQuads();
    bloom_.spread();
  }
}

void Renderer::uploadColormap(Colormap map) {
  if (map == uploadedMap_) return;
  uploadedMap_ = map;
  // An odd count puts an entry at the very middle of a signed map.
  constexpr int kEntries = 241;
  std::array<std::array<std::uint8_t, 4>, kEntries> entries{};
  for (int entry = 0; entry < kEntries; ++entry)
    entries[entry] = colorAt(map, static_cast<float>(entry) / (kEntries - 1)).bytes();
  colormap_.assign(kEntries, 1, gl::kBytes, entries.data());
}

gl::Program& Renderer::withColors(gl::Program& program, const Frame& frame) const {
  return program.setTexture("field", textureOf(frame.picture.field, field_))
      .set("colormap", colormap_)
      .set("range", Vec2{frame.scale.low, frame.scale.high})
      .set("gamma", frame.scale.gamma)
      .set("colored", frame.picture.field.channels > 1);
}

void Renderer::draw(const Frame& frame, const Viewport& viewport, const Screen& screen) {
  const Picture& picture = frame.picture;
  const Domain& domain = picture.domain;
  directToScreen(viewport.visible, screen);
  withWindow(withColors(fieldProgram_.use(), frame), viewport)
      .set("glow", bloom_.glow())
      .set("bloom", view_.bloom)
      .set("solids", picture.solids ? solids_ : colormap_)
      .set("hasSolids", picture.solids != nullptr)
      .set("squareCells", view_.squareCells)
      .set("shading", view_.shading)
      .set("periodic", Vec2{domain.periodicX() ? 1.0F : 0.0F, domain.periodicY() ? 1.0F : 0.0F})
      .drawQuads();
  for (int row = 0; row < view_.tiles; ++row) {
    for (int column = 0; column < view_.tiles; ++column) {
      Viewport tile = viewport;
      tile.whole.x += static_cast<float>(column) * tile.whole.width;
      tile.whole.y -= static_cast<float>(row) * tile.whole.height;
      drawMarks(picture, tile, screen.pixelRatio);
    }
  }
}

void Renderer::drawMarks(const Picture& picture, const Viewport& tile, float pixelRatio) {
  const Domain& domain = picture.domain;
  const Vec2 cells{static_cast<float>(domain.nx), static_cast<float>(domain.ny)};
  const float heightInPixels = tile.whole.height * pixelRatio;
  const auto placed = [&](gl::Program& program) -> gl::Program& {
    return withWindow(program.use(), tile).set("cells", cells).set("cellSize", heightInPixels / cells.y);
  };
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  if (particles_.count() > 0) {
    const float meanGap = heightInPixels * std::sqrt(cells.x / cells.y / static_cast<float>(particles_.count()));
    particles_.draw(placed(particleProgram_).set("radius", std::clamp(0.13F * meanGap, 0.6F, 4 * pixelRatio)));
  }
  if (picture.arrows.width > 0) {
    placed(arrowProgram_)
        .setTexture("velocity", textureOf(picture.arrows, arrows_))
        .set("spacing", picture.arrowSpacing)
        .set("fullSpeed", std::max(picture.fullSpeed, 1e-12F))
        .drawQuads(picture.arrows.width * picture.arrows.height);
  }
  glDisable(GL_BLEND);
}

}  // namespace eddy
