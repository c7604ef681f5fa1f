#pragma once

#include <GLES3/gl3.h>

#include <cstdint>
#include <span>

#include "core/vector.hpp"

namespace eddy::gl {

struct Format {
  GLint internal;
  GLenum layout;
  GLenum type;

  bool operator==(const Format&) const = default;
};

// WebGL2 can always sample these, but filtering them and drawing into them are extensions.
constexpr Format floats(int channels) {
  if (channels == 1) return {GL_R32F, GL_RED, GL_FLOAT};
  if (channels == 2) return {GL_RG32F, GL_RG, GL_FLOAT};
  return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
}
constexpr Format kBytes{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
// Bytes with finer steps near black, which a faint glow needs.
constexpr Format kGammaBytes{GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};

class Texture {
 public:
  explicit Texture(GLint filter = GL_NEAREST);
  ~Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  // Keeps its storage if the size and format are unchanged. Without pixels, new storage starts as zeros.
  void assign(int width, int height, Format format, const void* pixels = nullptr);
  void setSampling(GLint filter, bool repeatX, bool repeatY) const;

  [[nodiscard]] GLuint name() const { return name_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }

 private:
  GLuint name_ = 0;
  int width_ = 0;
  int height_ = 0;
  Format format_{};
};

// A texture that can be drawn into.
class Target : public Texture {
 public:
  explicit Target(GLint filter = GL_NEAREST);
  ~Target();

  // Directs drawing to the whole of it.
  void bind() const;

 private:
  GLuint framebuffer_ = 0;
  mutable bool isAttached_ = false;
};

// Four bytes for each cell of a box, read with linear filtering.
class VolumeTexture {
 public:
  VolumeTexture();
  ~VolumeTexture() { glDeleteTextures(1, &name_); }
  VolumeTexture(const VolumeTexture&) = delete;
  VolumeTexture& operator=(const VolumeTexture&) = delete;

  // WebGL2 promises only 256 cells a side. A longer side than the GPU takes loses some of its layers.
  void assign(Index<3> size, std::span<const std::uint32_t> cells);
  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
  int longestSide_ = 0;
  Index<3> size_;
};

}  // namespace eddy::gl
