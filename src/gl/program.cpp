#include "gl/program.hpp"

#include <array>
#include <string>

#include "core/errors.hpp"
#include "embedded/shader_files.hpp"

namespace eddy::gl {
namespace {

void attach(GLuint program, GLenum stage, Program::Files files) {
  std::string source = "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n";
  for (const std::string_view file : files) source += contentsOf(shaderFiles(), file);
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  // It lives on until the program is deleted.
  glDeleteShader(shader);
}

}  // namespace

Program::Program(Files vertex, Files fragment) : name_(glCreateProgram()) {
  attach(name_, GL_VERTEX_SHADER, vertex);
  attach(name_, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(name_);
  GLint linked = 0;
  glGetProgramiv(name_, GL_LINK_STATUS, &linked);
  if (linked != 0) return;
  std::array<char, 1024> log{};
  glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
  glDeleteProgram(name_);
  throw RunError("The shader " + std::string(*(fragment.end() - 1)) + " did not build. " + log.data());
}

Program::~Program() { glDeleteProgram(name_); }

Program& Program::use() {
  glUseProgram(name_);
  nextUnit_ = 0;
  return *this;
}

Program& Program::set(const char* uniform, int value) {
  glUniform1i(glGetUniformLocation(name_, uniform), value);
  return *this;
}

Program& Program::set(const char* uniform, float value) {
  glUniform1f(glGetUniformLocation(name_, uniform), value);
  return *this;
}

Program& Program::set(const char* uniform, Vec2 value) {
  glUniform2f(glGetUniformLocation(name_, uniform), value.x, value.y);
  return *this;
}

Program& Program::set(const char* uniform, Vec3 value) {
  glUniform3f(glGetUniformLocation(name_, uniform), value[0], value[1], value[2]);
  return *this;
}

Program& Program::set(const char* uniform, Float4 value) {
  glUniform4f(glGetUniformLocation(name_, uniform), value[0], value[1], value[2], value[3]);
  return *this;
}

Program& Program::setTexture(const char* uniform, GLuint texture, GLenum kind) {
  glActiveTexture(GL_TEXTURE0 + nextUnit_);
  glBindTexture(kind, texture);
  return set(uniform, nextUnit_++);
}

void Program::drawStrips(int vertices, int instances) {
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, vertices, instances);
  nextUnit_ = 0;
}

}  // namespace eddy::gl
