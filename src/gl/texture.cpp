#include "gl/texture.hpp"

namespace eddy::gl {
namespace {

// Changes go through a unit that no program samples, so they never disturb one that is being set up.
void bindToChange(GLuint texture) {
  constexpr GLenum kSpareUnit = GL_TEXTURE15;
  glActiveTexture(kSpareUnit);
  glBindTexture(GL_TEXTURE_2D, texture);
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

}  // namespace eddy::gl
