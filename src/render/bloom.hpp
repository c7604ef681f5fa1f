#pragma once

#include <array>

#include "gl/program.hpp"

namespace eddy {

// Spreads light into a soft glow by blurring it down a chain of ever coarser textures and blending back up.
class Bloom {
 public:
  // Directs drawing to the texture that takes the light.
  void begin(float aspect, bool repeatX, bool repeatY);
  void spread();
  [[nodiscard]] const gl::Texture& glow() const { return levels_.front(); }

 private:
  gl::Program blur_{{"cover"}, {"bloom_blur"}};
  std::array<gl::Target, 5> levels_;
};

}  // namespace eddy
