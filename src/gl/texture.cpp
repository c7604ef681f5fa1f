#include "gl/texture.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace eddy::gl {
namespace {

// Changes go through a unit that no program samples, so they never disturb one that is being set up.
void bindToChange(GLuint texture, GLenum kind = GL_TEXTURE_2D) {
  constexpr GLenum kSpareUnit = GL_TEXTURE15;
  glActiveTexture(kSpareUnit);
  glBindTexture(kind, texture);
}

}  // namespace

Texture::Texture(GLint filter) {
  glGenTextures(1, &name_);
  setSampling(filter, false, false);
}

Texture::~Texture() { glDeleteTextures(1, &name_); }

void Texture::assign(int width, int height, Format format, const void* pixels) {
  const bool fits = width == width_ && height == height_ && format == format_;
  if (fits && pixels == nullptr) return;
  bindToChange(name_);
  if (fits) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, format.layout, format.type, pixels);
  } else {
    glTexImage2D(GL_TEXTURE_2D, 0, format.internal, width, height, 0, format.layout, format.type, pixels);
  }
  width_ = width;
  height_ = height;
  format_ = format;
}

void Texture::setSampling(GLint filter, bool repeatX, bool repeatY) const {
  bindToChange(name_);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, repeatX ? GL_REPEAT : GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, repeatY ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

Target::Target(GLint filter) : Texture(filter) { glGenFramebuffers(1, &framebuffer_); }

Target::~Target() { glDeleteFramebuffers(1, &framebuffer_); }

void Target::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  if (!isAttached_) glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name(), 0);
  isAttached_ = true;
  glViewport(0, 0, width(), height());
}

VolumeTexture::VolumeTexture() {
  glGenTextures(1, &name_);
  glGetIntegerv(GL_MAX_3D_TEXTURE_SIZE, &longestSide_);
  assign({1, 1, 1}, std::array{std::uint32_t{0}});
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTexParameteri(GL_TEXTURE_3D, filter, GL_LINEAR);
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
    glTexParameteri(GL_TEXTURE_3D, wrap, GL_CLAMP_TO_EDGE);
}

void VolumeTexture::assign(Index<3> size, std::span<const std::uint32_t> cells) {
  const auto [width, height, depth] =
      perAxis<3>([&](int axis) { return std::min(size[axis], std::max(longestSide_, 1)); });
  std::vector<std::uint32_t> kept;
  for (int n = 0; width * height * depth < std::ssize(cells) && n < width * height * depth; ++n) {
    const int row = n / width / height * size.z / depth * size.y + n / width % height * size.y / height;
    kept.push_back(cells[row * size.x + n % width * size.x / width]);
  }
  const std::uint32_t* pixels = kept.empty() ? cells.data() : kept.data();
  bindToChange(name_, GL_TEXTURE_3D);
  if (const Index<3> change = size - std::exchange(size_, size); dot(change, change) == 0) {
    glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, width, height, depth, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  } else {
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, width, height, depth, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  }
}

}  // namespace eddy::gl
