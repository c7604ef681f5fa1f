// Dear ImGui reads the GL's state in each frame, to put it back afterwards. Some reads wait until the GPU has done all
// that it was given, which would hold up the page. Eddy sets that state before each use, so any answer will do.
// Libraries.cmake has it call this in place of glGetIntegerv.
#include <GLES3/gl3.h>

#include <algorithm>

extern "C" void answerImGuiAtOnce(GLenum name, GLint* values) {
  switch (name) {
    case GL_BLEND_EQUATION_RGB:
    case GL_BLEND_EQUATION_ALPHA: *values = GL_FUNC_ADD; break;
    case GL_BLEND_SRC_RGB:
    case GL_BLEND_SRC_ALPHA:
    case GL_BLEND_DST_RGB:
    case GL_BLEND_DST_ALPHA:
    case GL_CURRENT_PROGRAM: *values = 0; break;
    case GL_SCISSOR_BOX:
    case GL_VIEWPORT: std::fill_n(values, 4, 0); break;
    default: glGetIntegerv(name, values);
  }
}
