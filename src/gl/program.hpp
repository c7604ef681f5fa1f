#pragma once

#include <initializer_list>
#include <string_view>

#include "core/geometry.hpp"
#include "core/simd.hpp"
#include "gl/texture.hpp"

namespace eddy::gl {

// A pair of shaders. Use it, set its uniforms, then draw: program.use().set(...).set(...).drawQuads().
class Program {
 public:
  // Each stage is these files of shaders/, joined in order.
  using Files = std::initializer_list<std::string_view>;

  Program(Files vertex, Files fragment);
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  Program& use();
  Program& set(const char* uniform, int value);
  Program& set(const char* uniform, bool value) { return set(uniform, value ? 1 : 0); }
  Program& set(const char* uniform, float value);
  Program& set(const char* uniform, Vec2 value);
  Program& set(const char* uniform, Vec3 value);
  Program& set(const char* uniform, Float4 value);
  Program& set(const char* uniform, const Texture& texture) { return setTexture(uniform, texture.name()); }
  Program& set(const char* uniform, const VolumeTexture& texture) {
    return setTexture(uniform, texture.name(), GL_TEXTURE_3D);
  }
  Program& setTexture(const char* uniform, GLuint texture, GLenum kind = GL_TEXTURE_2D);

  // The vertex shader makes its own corners from gl_VertexID.
  void drawQuads(int instances = 1) { drawStrips(4, instances); }
  void drawStrips(int vertices, int instances);

 private:
  GLuint name_;
  int nextUnit_ = 0;
};

}  // namespace eddy::gl
