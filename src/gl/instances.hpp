#pragma once

#include <GLES3/gl3.h>

#include <span>

#include "gl/program.hpp"

namespace eddy::gl {

// One vector for each instance of a draw, as attribute 0.
class Instances {
 public:
  explicit Instances(int floatsEach) : floatsEach_(floatsEach) {
    glGenVertexArrays(1, &layout_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, floatsEach, GL_FLOAT, GL_FALSE, 0, nullptr);
    glVertexAttribDivisor(0, 1);
    glBindVertexArray(0);
  }
  ~Instances() {
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &layout_);
  }
  Instances(const Instances&) = delete;
  Instances& operator=(const Instances&) = delete;

  void assign(std::span<const float> values) {
    count_ = static_cast<int>(values.size()) / floatsEach_;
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
  int floatsEach_;
  int count_ = 0;
  GLuint layout_ = 0;
  GLuint buffer_ = 0;
};

}  // namespace eddy::gl
