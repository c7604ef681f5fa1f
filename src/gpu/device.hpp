#pragma once

#include <string>

#include "gl/program.hpp"
#include "scene/scene.hpp"

namespace eddy::gpu {

bool canFilterFloats();

// Why this GPU cannot run a scene that asks for it; empty if it can.
std::string whyNotOnGpu(const Scene& scene);

// What outlives any one run: the compiled shaders, and the textures that frames refer to.
struct Device {
  gl::Program stamp{{"cover"}, {"slab", "slab_stamp"}};
  gl::Program brush{{"cover"}, {"slab", "slab_brush"}};
  gl::Program advect{{"cover"}, {"slab", "slab_sampling", "slab_advect"}};
  gl::Program derive{{"cover"}, {"slab", "slab_derivatives", "slab_derive"}};
  gl::Program forces{{"cover"}, {"slab", "slab_forces"}};
  gl::Program diffuse{{"cover"}, {"slab", "slab_poisson", "slab_diffuse"}};
  gl::Program rescale{{"cover"}, {"slab", "slab_rescale"}};
  gl::Program relax{{"cover"}, {"slab", "slab_poisson", "slab_pressure_row", "slab_relax"}};
  gl::Program restriction{{"cover"}, {"slab", "slab_poisson", "slab_pressure_row", "slab_restrict"}};
  gl::Program prolongation{{"cover"}, {"slab", "slab_poisson", "slab_pressure_row", "slab_prolong"}};
  gl::Program gradient{{"cover"}, {"slab", "slab_gradient"}};
  gl::Program extract{{"cover"}, {"slab_extract"}};
  gl::Program sum{{"cover"}, {"slab_sum"}};
  gl::Target field;
  gl::Target arrows;
};

}  // namespace eddy::gpu
