#pragma once

#include <functional>

#include "engines/picture.hpp"
#include "gl/instances.hpp"
#include "gl/stage.hpp"
#include "render/bloom.hpp"
#include "settings/view.hpp"

namespace eddy {

// Draws the volcano: sky, terrain, lava, and last the smoke, from back to front and without writing depth.
class LandscapeRenderer {
 public:
  void upload(const Landscape& landscape);
  // The size is in pixels. `directToScreen` is called for the last pass.
  void draw(const Landscape& landscape, const CameraSettings& camera, const gl::Texture& blackBody, Vec2 size,
            const std::function<void()>& directToScreen);

 private:
  void sortSmoke(const std::vector<Sprite>& smoke, const Vec3& forward);

  gl::Program sky_{{"cover"}, {"bicubic", "world", "sky"}};
  gl::Program terrain_{{"world", "terrain_place"}, {"bicubic", "world", "terrain"}};
  gl::Program lava_{{"world", "lava_place"}, {"world", "lava"}};
  gl::Program puff_{{"world", "puff_place"}, {"world", "puff"}};
  gl::Program fire_{{"cover"}, {"fire_extract"}};
  gl::Program finish_{{"cover"}, {"with_glow"}};
  gl::Texture ground_;
  gl::Instances lavaSprites_{sizeof(Sprite) / sizeof(float)};
  gl::Instances smokeSprites_{sizeof(Sprite) / sizeof(float)};
  gl::Stage stage_;
  Bloom bloom_;
  std::vector<Sprite> sorted_;
};

}  // namespace eddy
