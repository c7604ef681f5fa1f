// Formulas run only on the CPU, so what a scene puts into the fluid reaches the shaders as small textures.
#pragma once

#include <span>

#include "gpu/device.hpp"
#include "gpu/slab.hpp"
#include "numerics/obstacles.hpp"
#include "scene/scene.hpp"

namespace eddy::gpu {

// What one item does to one slab in a step; see slab_stamp.frag.
class Stamp {
 public:
  Stamp();

  static bool affects(const Item& item, const Slab& slab);
  void assemble(const Item& item, const Domain& domain, const Slab& slab, double time, float dt);
  // Replaces one channel of the whole slab.
  void assemble(std::span<const float> values, int channel, const Slab& slab);
  void apply(Device& device, Slabs& slabs, Slab& slab, float fade = 1) const;

 private:
  void upload(std::span<const float> weights, std::span<const Float4> additions);

  gl::Texture weights_;
  gl::Texture additions_;
  // The first column and row, then the width and height.
  Int4 window_{};
  Float4 channels_{};
};

void uploadInflows(Slabs& slabs, const Scene& scene, int dyeDetail, double time);
void uploadSolids(Slabs& slabs, const Obstacles<2>& obstacles);

}  // namespace eddy::gpu
