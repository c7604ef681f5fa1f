#pragma once

#include <optional>

#include "gl/instances.hpp"
#include "render/bloom.hpp"
#include "render/landscape_renderer.hpp"
#include "render/viewport.hpp"
#include "render/volume_renderer.hpp"
#include "session/frame.hpp"

namespace eddy {

// The canvas or a texture, in device pixels.
struct Screen {
  int width = 0;
  int height = 0;
  float pixelRatio = 1;
  const gl::Target* target = nullptr;
};

// Draws frames. It holds nothing that the next `upload` cannot restore, so a lost context only needs a new one.
class Renderer {
 public:
  Renderer();

  // Each pane goes in its viewport. A frame that is not new must be the one last drawn.
  void draw(const Frame& frame, bool isNew, std::span<const Viewport> viewports, const Screen& screen,
            const CameraSettings& camera, Color backdrop);
  // Of 3D flows on the canvas. A picture that goes to a texture is always drawn in full.
  Detail detail;

 private:
  void upload(const Pane& pane);
  void drawPane(const Pane& pane, const Viewport& viewport, const Screen& screen, const CameraSettings& camera);
  void drawBox(std::size_t index, const Pane& pane, bool isNew, const Viewport& viewport, const Screen& screen,
               const CameraSettings& camera);
  void drawLines(const Pane& pane, const Viewport& viewport, float pixelRatio);
  void drawMarks(const Picture& picture, const Viewport& tile, float pixelRatio);
  gl::Program& withColors(gl::Program& program, const Pane& pane) const;

  gl::Program fieldProgram_{{"cover"}, {"bicubic", "smoke_color", "solid_outline", "field"}};
  gl::Program liquidProgram_{{"cover"}, {"bicubic", "liquid"}};
  gl::Program solidsProgram_{{"cover"}, {"bicubic", "solid_outline", "solids"}};
  gl::Program linesProgram_{{"cover"}, {"bicubic", "lines"}};
  gl::Program lightProgram_{{"cover"}, {"smoke_color", "bloom_extract"}};
  gl::Program arrowProgram_{{"placement", "arrow_place"}, {"arrow"}};
  gl::Program particleProgram_{{"placement", "particle_place"}, {"particle"}};
  gl::Texture field_;
  gl::Texture arrows_;
  gl::Texture stream_;
  gl::Texture liquid_;
  gl::Texture dye_;
  gl::Texture solids_;
  std::shared_ptr<const Image> uploadedSolids_;
  gl::Texture colormap_{GL_LINEAR};
  std::optional<Colormap> uploadedMap_;
  gl::Texture particleColors_{GL_LINEAR};
  gl::Instances particles_{sizeof(Dot) / sizeof(float)};
  Bloom bloom_;
  // Each is built when it is first needed.
  std::optional<VolumeRenderer> volume_;
  std::optional<LandscapeRenderer> landscape_;
  ViewSettings view_{};
  bool showsSmoke_ = false;
};

}  // namespace eddy
