#include "render/bloom.hpp"

#include <algorithm>
#include <cmath>

namespace eddy {

void Bloom::begin(float aspect, bool repeatX, bool repeatY) {
  // The size is fixed, so the glow looks the same on any grid and any screen.
  float height = 192 / std::sqrt(aspect);
  for (gl::Target& level : levels_) {
    level.assign(std::max(1, static_cast<int>(height * aspect)), std::max(1, static_cast<int>(height)),
                 gl::kGammaBytes);
    level.setSampling(GL_LINEAR, repeatX, repeatY);
    height /= 2;
  }
  levels_.front().bind();
}

void Bloom::spread() {
  const auto blur = [&](std::size_t from, std::size_t to) {
    levels_[to].bind();
    blur_.use().set("source", levels_[from]).drawQuads();
  };
  for (std::size_t level = 1; level < levels_.size(); ++level) blur(level - 1, level);
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  for (std::size_t level = levels_.size() - 1; level > 0; --level) blur(level, level - 1);
  glDisable(GL_BLEND);
}

}  // namespace eddy
