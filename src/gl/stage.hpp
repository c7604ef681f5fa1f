#pragma once

#include <algorithm>
#include <array>

#include "gl/texture.hpp"

namespace eddy::gl {

// Somewhere to draw in 3D. Solid things go in multisampled, for smooth edges; soft things, which are many and have no
// edges, go in afterwards at one sample a pixel.
class Stage {
 public:
  Stage() {
    glGenFramebuffers(1, &multisampled_);
    glGenRenderbuffers(buffers_.size(), buffers_.data());
  }
  ~Stage() {
    glDeleteRenderbuffers(buffers_.size(), buffers_.data());
    glDeleteFramebuffers(1, &multisampled_);
  }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  void beginSolids(int width, int height) {
    if (width != picture_.width() || height != picture_.height()) {
      picture_.assign(width, height, kBytes);
      picture_.bind();
      attach(buffers_[0], 0, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
      glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
      attach(buffers_[1], kSamples, GL_RGBA8, GL_COLOR_ATTACHMENT0);
      attach(buffers_[2], kSamples, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT);
  }

  void beginSoftThings() const {
    const int width = picture_.width();
    const int height = picture_.height();
    picture_.bind();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, multisampled_);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
  }

  [[nodiscard]] const Texture& picture() const { return picture_; }

 private:
  // Every WebGL2 has at least this many.
  static constexpr int kSamples = 4;

  void attach(GLuint buffer, int samples, GLenum format, GLenum attachment) const {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, picture_.width(), picture_.height());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  }

  Target picture_{GL_LINEAR};
  GLuint multisampled_ = 0;
  std::array<GLuint, 3> buffers_{};
};

}  // namespace eddy::gl
