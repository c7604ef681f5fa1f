#pragma once

#include <GLES3/gl3.h>

#include <algorithm>
#include <span>

#include "gl/program.hpp"

namespace eddy::gl {

// Some floats for each instance of a draw, as attributes of up to four each.
class Instances {
 public:
  explicit Instances(int floatsEach) {
    glGenVertexArrays(1, &layout_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    for (int first = 0; first < floatsEach; first += 4) {
      glEnableVertexAttribArray(first / 4);
      const auto* offset = reinterpret_cast<const void*>(first * sizeof(float));  // NOLINT(performance-no-int-to-ptr)
      glVertexAttribPointer(first / 4, std::min(floatsEach - first, 4), GL_FLOAT, GL_FALSE,
                            floatsEach * static_cast<int>(sizeof(float)), offset);
      glVertexAttribDivisor(first / 4, 1);
    }
    glBindVertexArray(0);
  }
  ~Instances() {
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &layout_);
  }
  Instances(const Instances&) = delete;
  Instances& operator=(const Instances&) = delete;

  template <class Instance>
  void assign(std::span<const Instance> values) {
    count_ = static_cast<int>(values.size());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(values.size_bytes()), values.data(), GL_STREAM_DRAW);
  }

  [[nodiscard]] int count() const { return count_; }

  void draw(Program& program) const {
    glBindVertexArray(layout_);
    program.drawQuads(count_);
    glBindVertexArray(0);
  }

 private:
  int count_ = 0;
  GLuint layout_ = 0;
  GLuint buffer_ = 0;
};

}  // namespace eddy::gl
